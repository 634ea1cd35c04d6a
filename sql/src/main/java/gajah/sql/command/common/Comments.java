package gajah.sql.command.common;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Comment;
import gajah.sql.catalog.Constraints;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.UserType;
import gajah.sql.catalog.store.SessionCatalog;
import gajah.sql.context.Context;
import gajah.sql.type.CompositeType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps the comments of objects, and of their pieces, in step with them. */
public final class Comments {
    public record Subject(int holderOid, int oid, int column) {
        public Subject(CatalogObject whole) {
            this(whole.oid(), whole.oid(), 0);
        }
    }

    private Comments() {}

    /** For a whole object of this database, which the caller has locked. */
    public static void set(Context context, CatalogObject object, @Nullable String text) {
        set(context, context.databaseOid(), new Subject(object), text);
    }

    public static void set(Context context, int databaseOid, Subject subject, @Nullable String text) {
        SessionCatalog catalog = context.sessionCatalog();
        Comment old = catalog.cluster().catalog(databaseOid).comment(subject.oid(), subject.column());
        if (text != null && !text.isEmpty()) {
            int oid = old == null ? new Names(context).newOid() : old.oid();
            catalog.change(new Difference.Put(
                    databaseOid, new Comment(oid, subject.holderOid(), subject.oid(), subject.column(), text)));
        } else if (old != null) {
            catalog.change(new Difference.Remove(databaseOid, old.oid()));
        }
    }

    /** The OID that the columns of a table, a view or a composite type go by. */
    public static int relationOid(CatalogObject holder) {
        return holder instanceof UserType defined ? defined.relationOid() : holder.oid();
    }

    /** Drops the comments on pieces that the object has lost. */
    public static void removeOrphans(Context context, int holderOid) {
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
                || (holder instanceof Tabular owner && oid == owner.rowType().oid())
                || Constraints.of(holder).containsValue(oid)
                || (holder instanceof Table table && table.index(oid) != null)
                || (holder instanceof Tabular relation
                        && relation.triggers().stream().anyMatch(trigger -> trigger.oid() == oid));
    }

    /** For an object that is no part of another. An empty text removes its comment. */
    public static void replace(Context context, int oid, @Nullable String text) {
        if (context.catalog().comment(oid, 0) instanceof Comment old) {
            context.sessionCatalog().remove(old.oid());
        }
        if (text != null && !text.isEmpty()) {
            context.sessionCatalog().put(new Comment(new Names(context).newOid(), oid, oid, 0, text));
        }
    }
}
