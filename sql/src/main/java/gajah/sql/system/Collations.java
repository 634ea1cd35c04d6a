package gajah.sql.system;

import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.SystemView;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The collations that may be named. All of them order by code point. */
public final class Collations {
    record Collation(
            int oid, String name, char provider, @Nullable String locale) {}

    private static final int DEFAULT_OID = 100;
    private static final int C_OID = 950;

    static final List<Collation> ALL = List.of(
            new Collation(DEFAULT_OID, "default", 'd', null),
            new Collation(811, "pg_c_utf8", 'b', "C.UTF-8"),
            new Collation(C_OID, "C", 'c', "C"),
            new Collation(951, "POSIX", 'c', "POSIX"),
            new Collation(962, "ucs_basic", 'b', "C"));

    private Collations() {}

    @SystemView("pg_collation(oid oid, collname name, collnamespace oid, collowner oid, collprovider char,"
            + " collisdeterministic bool, collencoding int4, collcollate text, collctype text, colllocale text,"
            + " collicurules text, collversion text) #3456")
    public static RowSource collations(Context context) {
        return ViewRows.cached(context, "pg_collation", rows -> {
            for (Collation collation : ALL) {
                rows.add(
                        collation.oid(),
                        collation.name(),
                        Schema.PG_CATALOG_OID,
                        Role.SUPERUSER_OID,
                        collation.provider(),
                        true,
                        -1);
                if (collation.provider() == 'b') {
                    rows.set("collencoding", ServerViews.UTF8_ENCODING)
                            .set("colllocale", collation.locale())
                            .set("collversion", "1");
                } else {
                    rows.set("collcollate", collation.locale()).set("collctype", collation.locale());
                }
            }
        });
    }

    /** 0 for a type that has no collation. */
    static int oidOf(Type declared) {
        Type type = declared.baseType();
        Type element = type.elementType();
        if (element != null) {
            return oidOf(element);
        }
        if (type.oid() == Types.NAME.oid()) {
            return C_OID;
        }
        return type.category() == 'S' || type.oid() == Types.PG_NODE_TREE.oid() ? DEFAULT_OID : 0;
    }

    static @Nullable String name(int oid) {
        return ALL.stream()
                .filter(collation -> collation.oid() == oid)
                .map(Collation::name)
                .findAny()
                .orElse(null);
    }
}
