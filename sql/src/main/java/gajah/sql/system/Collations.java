package gajah.sql.system;

import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.UserCollation;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.SystemView;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.table.SortKeyVersion;
import gajah.sql.type.BuiltinCollations;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The catalog of collations, and their names. */
public final class Collations {
    private static final int OF_ANY_ENCODING = -1;

    private Collations() {}

    public static List<Collation> builtin(Context context) {
        return CatalogCache.constant(context, "collations", BuiltinCollations::all);
    }

    @SystemView("pg_collation(oid oid, collname name, collnamespace oid, collowner oid, collprovider char,"
            + " collisdeterministic bool, collencoding int4, collcollate text, collctype text, colllocale text,"
            + " collicurules text, collversion text) #3456")
    public static RowSource collations(Context context) {
        String icuVersion = SortKeyVersion.recorded(context.instance().storage());
        return ViewRows.cached(context, "pg_collation", rows -> {
            builtin(context)
                    .forEach(collation -> add(rows, collation, Schema.PG_CATALOG_OID, Role.SUPERUSER_OID, icuVersion));
            for (UserCollation defined : context.catalog().all(UserCollation.class)) {
                add(
                        rows,
                        defined.collation(),
                        defined.schemaOid(),
                        context.catalog().ownerOid(defined.oid()),
                        icuVersion);
            }
        });
    }

    private static void add(
            ViewRows rows, Collation collation, int schemaOid, int ownerOid, @Nullable String icuVersion) {
        Collation.Definition definition = collation.definition();
        char provider = definition.provider();
        boolean utf8 = provider == Collation.BUILTIN
                || (provider == Collation.LIBC && collation.cases() != Collation.Cases.ASCII);
        rows.add(
                collation.oid(),
                collation.name(),
                schemaOid,
                ownerOid,
                provider,
                definition.deterministic(),
                utf8 ? ServerViews.UTF8_ENCODING : OF_ANY_ENCODING);
        if (provider == Collation.LIBC) {
            rows.set("collcollate", definition.locale(), definition.locale());
        } else if (!collation.equals(Collation.DEFAULT)) {
            rows.set("colllocale", definition.locale(), definition.rules());
        }
        rows.set("collversion", collation.ordersByCodePoint() ? ownVersion(collation) : icuVersion);
    }

    private static @Nullable String ownVersion(Collation collation) {
        return collation.definition().provider() == Collation.BUILTIN ? "1" : null;
    }

    @Builtin(value = "pg_collation_actual_version(oid) #3448", volatility = Volatility.STABLE)
    public static @Nullable String actualVersion(Context context, int oid) {
        Collation collation = find(context, oid);
        return collation == null
                ? null
                : collation.ordersByCodePoint()
                        ? ownVersion(collation)
                        : collation.icu().version();
    }

    /** 0 for a type that has no collation. */
    public static int oidOf(Type declared) {
        if (declared.collation() instanceof Collation collation) {
            return collation.oid();
        }
        Type type = declared.baseType();
        Type element = type.elementType();
        if (element != null) {
            return oidOf(element);
        }
        if (type == Types.NAME) {
            return Collation.C.oid();
        }
        return type.isCollatable() || type == Types.PG_NODE_TREE ? Collation.DEFAULT.oid() : 0;
    }

    public static @Nullable Collation find(Context context, int oid) {
        if (context.catalog().object(oid) instanceof UserCollation defined) {
            return defined.collation();
        }
        return oid == Collation.DEFAULT.oid()
                ? Collation.DEFAULT
                : builtin(context).stream()
                        .filter(collation -> collation.oid() == oid)
                        .findAny()
                        .orElse(null);
    }

    /** As SQL; null if nothing has the OID. */
    static @Nullable String name(Context context, int oid) {
        Collation collation = find(context, oid);
        return collation == null ? null : UserCollation.sqlName(context.catalog(), context.searchPath(), collation);
    }

    static int oid(Context context, QualifiedName name) {
        Schema schema = name.schema() == null ? null : context.schema(name.schema());
        int[] schemas =
                name.schema() == null ? context.searchPath() : schema == null ? new int[0] : new int[] {schema.oid()};
        Collation collation = UserCollation.find(context.catalog(), schemas, name.name());
        if (collation == null) {
            throw UserCollation.missing(name);
        }
        return collation.oid();
    }

    @Builtin(value = "pg_collation_is_visible(oid) #3815", volatility = Volatility.STABLE)
    public static @Nullable Boolean isVisible(Context context, int oid) {
        Collation collation = find(context, oid);
        return collation == null
                ? null
                : collation.equals(UserCollation.find(context.catalog(), context.searchPath(), collation.name()));
    }

    @Builtin(value = "pg_collation_for(any) #3162", volatility = Volatility.STABLE)
    public static @Nullable String nameFor(Context context, CallTypes types, @Nullable Object value) {
        Type type = types.argument(0);
        if (type != Types.UNKNOWN && !type.isCollatable()) {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "collations are not supported by type " + type);
        }
        return oidOf(type) == 0 ? null : name(context, oidOf(type));
    }
}
