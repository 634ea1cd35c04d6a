package gajah.sql.largeobject;

import gajah.sql.catalog.Role;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.context.Prepared;
import gajah.sql.query.Expr;
import gajah.sql.query.Variables;
import gajah.sql.syntax.Parser;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.transaction.ReadView;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One session's statements on the two tables. They run with every right, so they name nothing that a path could change.
 */
final class Statements {
    private static final String OBJECTS = " pg_catalog." + LargeObjectTables.OBJECTS;
    private static final String PAGES = " pg_catalog." + LargeObjectTables.PAGES;
    private static final String OF_OBJECT = " WHERE loid OPERATOR(pg_catalog.=) $1";
    private static final String FROM_PAGE = OF_OBJECT + " AND pageno OPERATOR(pg_catalog.>=) $2";
    private static final Type ACL = Types.arrayOf(Types.INT4);

    /** The first parameter, if there is any, is the object's OID. */
    enum Query implements Variables {
        ALL_OBJECTS("SELECT loid, owner, acl FROM" + OBJECTS),
        FIND("SELECT loid, owner, acl FROM" + OBJECTS + OF_OBJECT),
        LOCK("SELECT loid, owner, acl FROM" + OBJECTS + OF_OBJECT + " FOR UPDATE"),
        CREATE("INSERT INTO" + OBJECTS + " VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", Types.OID, ACL),
        PROTECT("UPDATE" + OBJECTS + " SET owner = $2, acl = $3" + OF_OBJECT, Types.OID, ACL),
        REMOVE("DELETE FROM" + OBJECTS + OF_OBJECT),
        ALL_PAGES("SELECT loid, pageno, data FROM" + PAGES),
        READ_PAGES(
                "SELECT loid, pageno, data FROM" + PAGES + FROM_PAGE
                        + " AND pageno OPERATOR(pg_catalog.<=) $3 ORDER BY pageno",
                Types.INT4,
                Types.INT4),
        LAST_PAGE("SELECT loid, pageno, data FROM" + PAGES + OF_OBJECT + " ORDER BY pageno DESC LIMIT 1"),
        ADD_PAGE("INSERT INTO" + PAGES + " VALUES ($1, $2, $3)", Types.INT4, Types.BYTEA),
        REPLACE_PAGE(
                "UPDATE" + PAGES + " SET data = $3" + OF_OBJECT + " AND pageno OPERATOR(pg_catalog.=) $2",
                Types.INT4,
                Types.BYTEA),
        REMOVE_PAGES("DELETE FROM" + PAGES + FROM_PAGE, Types.INT4);

        private final String sql;

        @SuppressWarnings("ImmutableEnumChecker") // never written
        private final Type[] laterParameters;

        Query(String sql, Type... laterParameters) {
            this.sql = sql;
            this.laterParameters = laterParameters;
        }

        @Override
        public Expr numbered(int number) {
            return new Expr.Parameter(
                    number - 1, number == 1 ? Types.OID : laterParameters[number - 2], Type.NO_TYPMOD);
        }
    }

    private final Context context;
    private final Map<Query, Prepared> prepared = new EnumMap<>(Query.class);

    Statements(Context context) {
        this.context = context;
    }

    /** With a view it reads what that sees, and otherwise what a new statement would. */
    Cursor open(Query query, @Nullable ReadView view, int oid, @Nullable Object... more) {
        Values parameters = new Values(1 + more.length);
        parameters.setLong(0, Integer.toUnsignedLong(oid));
        for (int n = 0; n < more.length; n++) {
            parameters.setJava(n + 1, more[n]);
        }
        return context.access().as(Role.SUPERUSER_OID, () -> {
            Prepared statement = prepared.computeIfAbsent(
                    query,
                    absent -> context.prepare(
                            Parser.parseScript(query.sql).getFirst().statement(), query.sql, query));
            return view == null
                    ? statement.open(parameters, false)
                    : context.withView(view, () -> statement.open(parameters, true));
        });
    }

    /** Returns how many rows it changed. */
    long run(Query query, int oid, @Nullable Object... more) {
        try (Cursor cursor = open(query, null, oid, more)) {
            return cursor.drain();
        }
    }
}
