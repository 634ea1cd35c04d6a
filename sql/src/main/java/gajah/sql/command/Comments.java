package gajah.sql.command;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Comment;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.context.Context;
import gajah.sql.type.CompositeType;
import java.util.Objects;

/** COMMENT ON. */
final class Comments {
    private Comments() {}

    /** Drops the comments on pieces that the object has lost. */
    static void removeOrphans(Context context, int holderOid) {
        CatalogObject holder = Objects.requireNonNull(context.catalog().object(holderOid));
        for (CatalogObject dependent : context.catalog().dependents(holderOid)) {
            if (dependent instanceof Comment comment && !hasSubject(holder, comment)) {
                context.sessionCatalog().remove(comment.oid());
            }
        }
    }

    private static boolean hasSubject(CatalogObject holder, Comment comment) {
        int oid = comment.subjectOid();
        if (comment.column() > 0) {
            return !(Catalog.typeOf(holder) instanceof CompositeType row
                    && row.attributes().get(comment.column() - 1).dropped());
        }
        return oid == holder.oid()
                || Constraints.of(holder).containsValue(oid)
                || (holder instanceof Table table && table.index(oid) != null)
                || (holder instanceof Tabular relation
                        && relation.triggers().stream().anyMatch(trigger -> trigger.oid() == oid));
    }
}
