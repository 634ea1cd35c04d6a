package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.catalog.Comment;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.context.Context;
import gajah.sql.largeobject.LargeObjects;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import org.jspecify.annotations.Nullable;

/** The text of COMMENT ON. */
public final class CommentViews {
    private CommentViews() {}

    @SystemView("pg_description(objoid oid, classoid oid, objsubid int4, description text) #2609")
    public static RowSource descriptions(Context context) {
        return ViewRows.cached(context, "pg_description", rows -> {
            for (Comment comment : context.catalog().all(Comment.class)) {
                if (comment.subjectOid() == LargeObjects.CATALOG_OID) {
                    rows.add(Integer.toUnsignedLong(comment.column()), LargeObjects.CATALOG_OID, 0, comment.text());
                    continue;
                }
                rows.add(
                        comment.subjectOid(),
                        CatalogOids.of(context, comment.subjectOid()),
                        comment.column(),
                        comment.text());
            }
        });
    }

    @SystemView("pg_shdescription(objoid oid, classoid oid, description text) #2396")
    public static RowSource sharedDescriptions(Context context) {
        Rows rows = new Rows();
        for (Comment comment : context.sessionCatalog().cluster().shared().all(Comment.class)) {
            rows.add(comment.subjectOid(), sharedClass(context, comment), comment.text());
        }
        return rows;
    }

    @Builtin(value = "obj_description(oid) #1348", volatility = STABLE)
    public static @Nullable String object(Context context, int oid) {
        return column(context, oid, 0);
    }

    @Builtin(value = "obj_description(oid, name) #1215", volatility = STABLE)
    public static @Nullable String objectIn(Context context, int oid, String catalogName) {
        if (catalogName.equals("pg_largeobject")) {
            return column(context, LargeObjects.CATALOG_OID, oid);
        }
        String text = object(context, oid);
        Routine catalog = context.instance().service(Builtins.class).view(Schema.PG_CATALOG_OID, catalogName);
        return text != null && catalog != null && catalog.oid() == CatalogOids.of(context, oid) ? text : null;
    }

    @Builtin(value = "col_description(oid, int4) #1216", volatility = STABLE)
    public static @Nullable String column(Context context, int oid, int column) {
        Comment comment = context.catalog().comment(oid, column);
        return comment == null ? null : comment.text();
    }

    @Builtin(value = "shobj_description(oid, name) #1993", volatility = STABLE)
    public static @Nullable String sharedObject(Context context, int oid, String catalogName) {
        Comment comment = context.sessionCatalog().cluster().shared().comment(oid, 0);
        return comment != null
                        && catalogName.equals(
                                sharedClass(context, comment) == CatalogOids.DATABASE ? "pg_database" : "pg_authid")
                ? comment.text()
                : null;
    }

    private static int sharedClass(Context context, Comment comment) {
        return context.catalog().shared().object(comment.subjectOid()) instanceof Role
                ? CatalogOids.AUTHID
                : CatalogOids.DATABASE;
    }
}
