package gajah.sql.command;

import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.context.Context;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** RENAME TO and SET SCHEMA of an exclusively locked relation. */
final class Renames {
    private final Context context;
    private final Names names;

    Renames(Context context) {
        this.context = context;
        names = new Names(context);
    }

    void rename(Relation relation, String name) {
        names.claimRelationName(relation.schemaOid(), name, false);
        if (relation instanceof TableIndex(Table table, Index index) && index.purpose() != Index.Purpose.INDEX) {
            new TableEditor(context, table).requireFreeConstraintName(name);
        }
        new StoredExpressions(context)
                .renaming(List.of(relation.oid()), () -> put(relation, relation.schemaOid(), name));
    }

    /** A table takes its indexes and its sequences along. */
    void move(Relation relation, String schemaName) {
        if (relation instanceof TableIndex) {
            throw new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE,
                            "cannot change schema of index " + Errors.quote(relation.name()))
                    .hint("Change the schema of the table instead.");
        }
        if (relation instanceof Sequence sequence && sequence.ownerTableOid() != 0) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "cannot move an owned sequence into another schema");
        }
        int schemaOid = names.creationSchema(schemaName, relation.name());
        if (context.catalog().isTemporary(schemaOid) || context.catalog().isTemporary(relation.schemaOid())) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "cannot move objects into or out of temporary schemas");
        }
        if (schemaOid == relation.schemaOid()) {
            return;
        }
        List<Relation> moved = new ArrayList<>(List.of(relation));
        if (relation instanceof Table table) {
            table.indexes().forEach(index -> moved.add(new TableIndex(table, index)));
            moved.addAll(new Sequences(context).lockOwnedBy(table));
        }
        for (Relation each : moved) {
            if (!names.tryClaimRelationName(schemaOid, each.name())) {
                throw new DatabaseException(
                        SqlState.DUPLICATE_TABLE,
                        "relation " + Errors.quote(each.name()) + " already exists in schema "
                                + Errors.quote(schemaName));
            }
        }
        new StoredExpressions(context)
                .renaming(moved.stream().map(Relation::oid).toList(), () -> {
                    for (Relation each : moved) {
                        if (!(each instanceof TableIndex)) {
                            put(each, schemaOid, each.name());
                        }
                    }
                });
    }

    private void put(Relation relation, int schemaOid, String name) {
        CatalogObject renamed = switch (relation) {
            case Tabular table -> table.withName(schemaOid, name);
            case Sequence sequence -> sequence.withName(schemaOid, name);
            case TableIndex(Table table, Index index) -> table.withIndex(index.withName(name));
        };
        context.sessionCatalog().put(renamed);
    }
}
