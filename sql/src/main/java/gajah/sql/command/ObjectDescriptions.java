package gajah.sql.command;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.View;
import gajah.sql.context.Context;
import gajah.sql.syntax.Keywords;
import java.util.Objects;

/** Objects' names as SQL and messages show them: quoted where needed, and qualified if the search path hides them. */
public final class ObjectDescriptions {
    private ObjectDescriptions() {}

    public static String relationName(Context context, Relation relation) {
        Catalog catalog = context.catalog();
        Relation visible =
                catalog.relation(catalog.searchPath(context.settings().searchPath()), relation.name());
        return name(catalog, visible != null && visible.oid() == relation.oid(), relation.schemaOid(), relation.name());
    }

    /** With its kind, as in {@code table orders}. The OID is that of an object or an index. */
    static String describe(Context context, int oid) {
        Catalog catalog = context.catalog();
        Relation relation = catalog.relation(oid);
        if (relation != null) {
            return kindOf(relation) + " " + relationName(context, relation);
        }
        CatalogObject object = Objects.requireNonNull(catalog.object(oid));
        if (object instanceof UserRoutine routine) {
            int[] path = catalog.searchPath(context.settings().searchPath());
            boolean visible = catalog.routines(path, routine.name()).contains(routine);
            return "function " + name(catalog, visible, routine.schemaOid(), routine.name())
                    + routine.describeParameters();
        }
        return (object instanceof Schema ? "schema " : "publication ") + object.name();
    }

    static String kindOf(Relation relation) {
        return switch (relation) {
            case Table table -> table.isMaterializedView() ? "materialized view" : "table";
            case View view -> "view";
            case TableIndex index -> "index";
            case Sequence sequence -> "sequence";
        };
    }

    private static String name(Catalog catalog, boolean visible, int schemaOid, String name) {
        String quoted = Keywords.quoteIdentifier(name);
        return visible ? quoted : Keywords.quoteIdentifier(catalog.schemaName(schemaOid)) + "." + quoted;
    }
}
