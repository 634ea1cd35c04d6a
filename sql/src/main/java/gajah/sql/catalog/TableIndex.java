package gajah.sql.catalog;

/** An index as a relation of its own. */
public record TableIndex(Table table, Index index) implements Relation {
    @Override
    public int oid() {
        return index.oid();
    }

    @Override
    public int schemaOid() {
        return table.schemaOid();
    }

    @Override
    public String name() {
        return index.name();
    }
}
