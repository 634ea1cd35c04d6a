package gajah.sql.catalog;

import gajah.sql.type.Type;
import java.util.List;

/**
 * A sequence's definition. Its value is in {@code SequenceValues}.
 *
 * @param valueId names the value there; a restart takes a new one, so that a rollback brings the old value back
 * @param ownerTableOid the table that it is dropped with, or 0
 * @param ownerColumn that table's column, from 0
 */
public record Sequence(
        int oid,
        int schemaOid,
        String name,
        int valueId,
        Type type,
        Range range,
        boolean logged,
        int ownerTableOid,
        int ownerColumn)
        implements CatalogObject, Relation {
    /** Which values it gives. */
    public record Range(long start, long increment, long min, long max, long cache, boolean cycles) {}

    @Override
    public List<Integer> references() {
        return ownerTableOid == 0 ? List.of(schemaOid) : List.of(schemaOid, ownerTableOid);
    }

    public Sequence withName(int newSchemaOid, String newName) {
        return new Sequence(oid, newSchemaOid, newName, valueId, type, range, logged, ownerTableOid, ownerColumn);
    }

    public Sequence withValueId(int newValueId) {
        return new Sequence(oid, schemaOid, name, newValueId, type, range, logged, ownerTableOid, ownerColumn);
    }

    public Sequence withOwner(int tableOid, int column) {
        return new Sequence(oid, schemaOid, name, valueId, type, range, logged, tableOid, column);
    }
}
