package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Role;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * has_table_privilege and its kin. Every role is a superuser, so the answer is true if the role, the object and the
 * privilege exist. A role or an object comes as a name or as an OID.
 */
public final class PrivilegeFunctions {
    private static final List<String> ON_COLUMNS = List.of("SELECT", "INSERT", "UPDATE", "REFERENCES");
    private static final List<String> ON_TABLES =
            List.of("SELECT", "INSERT", "UPDATE", "REFERENCES", "DELETE", "TRUNCATE", "TRIGGER", "MAINTAIN");

    private PrivilegeFunctions() {}

    @Builtin(
            value = {"has_table_privilege(text, text)", "has_table_privilege(oid, text)"},
            volatility = STABLE)
    public static @Nullable Boolean onTable(Context context, Object object, String privileges) {
        return on(context, Types.REGCLASS, object, privileges, ON_TABLES);
    }

    @Builtin(
            value = {
                "has_table_privilege(name, text, text)",
                "has_table_privilege(name, oid, text)",
                "has_table_privilege(oid, text, text)",
                "has_table_privilege(oid, oid, text)"
            },
            volatility = STABLE)
    public static @Nullable Boolean roleOnTable(Context context, Object role, Object object, String privileges) {
        return ofRole(context, role, onTable(context, object, privileges));
    }

    @Builtin(
            value = {"has_any_column_privilege(text, text)", "has_any_column_privilege(oid, text)"},
            volatility = STABLE)
    public static @Nullable Boolean onAnyColumn(Context context, Object object, String privileges) {
        return on(context, Types.REGCLASS, object, privileges, ON_COLUMNS);
    }

    @Builtin(
            value = {
                "has_any_column_privilege(name, text, text)",
                "has_any_column_privilege(name, oid, text)",
                "has_any_column_privilege(oid, text, text)",
                "has_any_column_privilege(oid, oid, text)"
            },
            volatility = STABLE)
    public static @Nullable Boolean roleOnAnyColumn(Context context, Object role, Object object, String privileges) {
        return ofRole(context, role, onAnyColumn(context, object, privileges));
    }

    @Builtin(
            value = {"has_sequence_privilege(text, text)", "has_sequence_privilege(oid, text)"},
            volatility = STABLE)
    public static @Nullable Boolean onSequence(Context context, Object object, String privileges) {
        return on(context, Types.REGCLASS, object, privileges, List.of("USAGE", "SELECT", "UPDATE"));
    }

    @Builtin(
            value = {
                "has_sequence_privilege(name, text, text)",
                "has_sequence_privilege(name, oid, text)",
                "has_sequence_privilege(oid, text, text)",
                "has_sequence_privilege(oid, oid, text)"
            },
            volatility = STABLE)
    public static @Nullable Boolean roleOnSequence(Context context, Object role, Object object, String privileges) {
        return ofRole(context, role, onSequence(context, object, privileges));
    }

    @Builtin(
            value = {"has_function_privilege(text, text)", "has_function_privilege(oid, text)"},
            volatility = STABLE)
    public static @Nullable Boolean onFunction(Context context, Object object, String privileges) {
        return on(context, Types.REGPROCEDURE, object, privileges, List.of("EXECUTE"));
    }

    @Builtin(
            value = {
                "has_function_privilege(name, text, text)",
                "has_function_privilege(name, oid, text)",
                "has_function_privilege(oid, text, text)",
                "has_function_privilege(oid, oid, text)"
            },
            volatility = STABLE)
    public static @Nullable Boolean roleOnFunction(Context context, Object role, Object object, String privileges) {
        return ofRole(context, role, onFunction(context, object, privileges));
    }

    @Builtin(
            value = {"has_type_privilege(text, text)", "has_type_privilege(oid, text)"},
            volatility = STABLE)
    public static @Nullable Boolean onType(Context context, Object object, String privileges) {
        return on(context, Types.REGTYPE, object, privileges, List.of("USAGE"));
    }

    @Builtin(
            value = {
                "has_type_privilege(name, text, text)",
                "has_type_privilege(name, oid, text)",
                "has_type_privilege(oid, text, text)",
                "has_type_privilege(oid, oid, text)"
            },
            volatility = STABLE)
    public static @Nullable Boolean roleOnType(Context context, Object role, Object object, String privileges) {
        return ofRole(context, role, onType(context, object, privileges));
    }

    @Builtin(
            value = {"has_schema_privilege(text, text)", "has_schema_privilege(oid, text)"},
            volatility = STABLE)
    public static @Nullable Boolean onSchema(Context context, Object object, String privileges) {
        Object oid = object instanceof byte[] name
                ? Long.valueOf(ObjectNames.schema(context, Utf8.decode(name)).oid())
                : object;
        return on(context, Types.REGNAMESPACE, oid, privileges, List.of("CREATE", "USAGE"));
    }

    @Builtin(
            value = {
                "has_schema_privilege(name, text, text)",
                "has_schema_privilege(name, oid, text)",
                "has_schema_privilege(oid, text, text)",
                "has_schema_privilege(oid, oid, text)"
            },
            volatility = STABLE)
    public static @Nullable Boolean roleOnSchema(Context context, Object role, Object object, String privileges) {
        return ofRole(context, role, onSchema(context, object, privileges));
    }

    @Builtin(
            value = {"has_database_privilege(text, text)", "has_database_privilege(oid, text)"},
            volatility = STABLE)
    public static @Nullable Boolean onDatabase(Context context, Object object, String privileges) {
        int oid = object instanceof byte[] name
                ? ObjectNames.database(context, Utf8.decode(name)).oid()
                : ((Long) object).intValue();
        check(privileges, List.of("CREATE", "CONNECT", "TEMPORARY", "TEMP"));
        return context.sessionCatalog().cluster().shared().object(oid) instanceof Database ? true : null;
    }

    @Builtin(
            value = {
                "has_database_privilege(name, text, text)",
                "has_database_privilege(name, oid, text)",
                "has_database_privilege(oid, text, text)",
                "has_database_privilege(oid, oid, text)"
            },
            volatility = STABLE)
    public static @Nullable Boolean roleOnDatabase(Context context, Object role, Object object, String privileges) {
        return ofRole(context, role, onDatabase(context, object, privileges));
    }

    @Builtin(
            value = {
                "has_column_privilege(text, text, text)",
                "has_column_privilege(text, int2, text)",
                "has_column_privilege(oid, text, text)",
                "has_column_privilege(oid, int2, text)"
            },
            volatility = STABLE)
    public static @Nullable Boolean onColumn(Context context, Object table, Object column, String privileges) {
        check(privileges, ON_COLUMNS);
        RelationEntry entry = RelationEntry.find(context, oid(context, Types.REGCLASS, table));
        List<Column> columns = entry == null ? List.of() : entry.columns();
        if (entry != null && column instanceof byte[] text) {
            String name = Utf8.decode(text);
            if (columns.stream().noneMatch(each -> each.name().equals(name))) {
                throw new DatabaseException(
                        SqlState.UNDEFINED_COLUMN,
                        "column \"" + name + "\" of relation \"" + entry.name() + "\" does not exist");
            }
            return true;
        }
        return column instanceof Long number
                        && number > 0
                        && number <= columns.size()
                        && !columns.get(number.intValue() - 1).dropped()
                ? true
                : null;
    }

    @Builtin(
            value = {
                "has_column_privilege(name, text, text, text)",
                "has_column_privilege(name, text, int2, text)",
                "has_column_privilege(name, oid, text, text)",
                "has_column_privilege(name, oid, int2, text)",
                "has_column_privilege(oid, text, text, text)",
                "has_column_privilege(oid, text, int2, text)",
                "has_column_privilege(oid, oid, text, text)",
                "has_column_privilege(oid, oid, int2, text)"
            },
            volatility = STABLE)
    public static @Nullable Boolean roleOnColumn(
            Context context, Object role, Object table, Object column, String privileges) {
        return ofRole(context, role, onColumn(context, table, column, privileges));
    }

    @Builtin(
            value = {"pg_has_role(name, text)", "pg_has_role(oid, text)"},
            volatility = STABLE)
    public static @Nullable Boolean onRole(Context context, Object other, String privileges) {
        check(privileges.toUpperCase(Locale.ROOT).replace(" WITH ADMIN OPTION", ""), List.of("MEMBER", "USAGE", "SET"));
        ofRole(context, other, true);
        return true;
    }

    @Builtin(
            value = {
                "pg_has_role(name, name, text)",
                "pg_has_role(name, oid, text)",
                "pg_has_role(oid, name, text)",
                "pg_has_role(oid, oid, text)"
            },
            volatility = STABLE)
    public static @Nullable Boolean roleOnRole(Context context, Object role, Object other, String privileges) {
        return ofRole(context, role, onRole(context, other, privileges));
    }

    private static @Nullable Boolean ofRole(Context context, Object role, @Nullable Boolean answer) {
        int oid = role instanceof byte[] name
                ? ObjectNames.role(context, Utf8.decode(name)).oid()
                : ((Long) role).intValue();
        return answer == null
                ? null
                : context.sessionCatalog().cluster().shared().object(oid) instanceof Role;
    }

    private static int oid(Context context, Type aliasType, Object object) {
        return object instanceof byte[] name
                ? ObjectNames.oid(context, aliasType, Utf8.decode(name))
                : ((Long) object).intValue();
    }

    private static @Nullable Boolean on(
            Context context, Type aliasType, Object object, String privileges, List<String> known) {
        int oid = oid(context, aliasType, object);
        check(privileges, known);
        return ObjectNames.name(context, aliasType, oid) == null ? null : true;
    }

    private static void check(String privileges, List<String> known) {
        for (String privilege : privileges.split(",", -1)) {
            if (!known.contains(privilege.strip().toUpperCase(Locale.ROOT).replace(" WITH GRANT OPTION", ""))) {
                throw new DatabaseException(
                        SqlState.INVALID_PARAMETER_VALUE, "unrecognized privilege type: \"" + privilege.strip() + "\"");
            }
        }
    }

    /** What a NULL list of privileges stands for. The letter is the kind of object. */
    @Builtin(value = "acldefault(char, oid) -> aclitem[] #3943", volatility = STABLE)
    public static ArrayValue defaults(Context context, long letter, int ownerOid) {
        String owner = Keywords.quoteIdentifier(ObjectNames.roleName(context, ownerOid));
        List<String> grants = switch ((char) letter) {
            case 'c' -> List.of();
            case 'r' -> List.of(owner + "=arwdDxtm");
            case 's' -> List.of(owner + "=rwU");
            case 'd' -> List.of("=Tc", owner + "=CTc");
            case 'f' -> List.of("=X", owner + "=X");
            case 'l', 'T' -> List.of("=U", owner + "=U");
            case 'L' -> List.of(owner + "=rw");
            case 'n' -> List.of(owner + "=UC");
            case 'p' -> List.of(owner + "=sA");
            case 't' -> List.of(owner + "=C");
            case 'F', 'S' -> List.of(owner + "=U");
            default ->
                throw new DatabaseException(
                        SqlState.INVALID_PARAMETER_VALUE, "unrecognized object type abbreviation: " + (char) letter);
        };
        return ArrayValue.of(
                Types.ACLITEM, grants.stream().map(grant -> grant + "/" + owner).toList());
    }
}
