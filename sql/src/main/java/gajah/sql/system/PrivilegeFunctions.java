package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.catalog.Acl;
import gajah.sql.catalog.BuiltInObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.Protection;
import gajah.sql.catalog.Rights;
import gajah.sql.catalog.Securable;
import gajah.sql.command.access.Securables;
import gajah.sql.context.Context;
import gajah.sql.largeobject.LargeObjects;
import gajah.sql.query.SystemColumn;
import gajah.sql.routine.Builtin;
import gajah.sql.type.AclItem;
import gajah.sql.type.Privilege;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * has_table_privilege and its kin. A role or an object comes as a name, which must exist, or as an OID. The answer is
 * true if the role has any of the listed privileges, and NULL if no object has the OID.
 */
public final class PrivilegeFunctions {
    private static final String GRANT_OPTION = " WITH GRANT OPTION";

    /** Masks of the privileges asked for, and of those asked for with their grant option. */
    private record Wanted(int privileges, int options) {
        static Wanted parse(String text, ObjectClass kind) {
            int privileges = 0;
            int options = 0;
            for (String item : text.split(",", -1)) {
                String name = item.strip().toUpperCase(Locale.ROOT);
                boolean option = name.endsWith(GRANT_OPTION);
                Privilege privilege =
                        Privilege.named(option ? name.substring(0, name.length() - GRANT_OPTION.length()) : name);
                if (privilege == null || (privilege.bit() & kind.privileges()) == 0) {
                    throw unrecognized(item);
                }
                privileges |= option ? 0 : privilege.bit();
                options |= option ? privilege.bit() : 0;
            }
            return new Wanted(privileges, options);
        }

        boolean isHeld(Rights rights, Securable object) {
            return ((rights.privilegesOn(object) & privileges) | (rights.optionsOn(object) & options)) != 0;
        }

        boolean isHeld(Rights rights, Securable table, Acl column) {
            return isHeld(rights, table)
                    || ((column.privilegesOf(rights.inherited()) & privileges)
                                    | (column.optionsOf(rights.inherited(), table.ownerOid()) & options))
                            != 0;
        }
    }

    private PrivilegeFunctions() {}

    @Builtin(value = "has_table_privilege(text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean onTable(Context context, Object object, String privileges) {
        return roleOnTable(context, currentRole(context), object, privileges);
    }

    @Builtin(value = "has_table_privilege(name|oid, text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean roleOnTable(Context context, Object role, Object object, String privileges) {
        Rights rights = rights(context, role);
        return holds(rights, relation(context, object), privileges, ObjectClass.TABLE);
    }

    @Builtin(value = "has_any_column_privilege(text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean onAnyColumn(Context context, Object object, String privileges) {
        return roleOnAnyColumn(context, currentRole(context), object, privileges);
    }

    @Builtin(value = "has_any_column_privilege(name|oid, text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean roleOnAnyColumn(Context context, Object role, Object object, String privileges) {
        Rights rights = rights(context, role);
        Securable table = relation(context, object);
        Wanted wanted = Wanted.parse(privileges, ObjectClass.COLUMN);
        return table == null
                ? null
                : wanted.isHeld(rights, table)
                        || table.protection().columns().values().stream()
                                .anyMatch(acl -> wanted.isHeld(rights, table, acl));
    }

    @Builtin(value = "has_column_privilege(text|oid, text|int2, text)", volatility = STABLE)
    public static @Nullable Boolean onColumn(Context context, Object object, Object column, String privileges) {
        return roleOnColumn(context, currentRole(context), object, column, privileges);
    }

    @Builtin(value = "has_column_privilege(name|oid, text|oid, text|int2, text)", volatility = STABLE)
    public static @Nullable Boolean roleOnColumn(
            Context context, Object role, Object object, Object column, String privileges) {
        Rights rights = rights(context, role);
        Securable table = relation(context, object);
        Wanted wanted = Wanted.parse(privileges, ObjectClass.COLUMN);
        RelationEntry entry = table == null ? null : RelationEntry.find(context, table.oid());
        int number = entry == null ? 0 : columnNumber(entry, column);
        return table == null || number == 0
                ? null
                : wanted.isHeld(rights, table, table.protection().column(number));
    }

    @Builtin(value = "has_sequence_privilege(text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean onSequence(Context context, Object object, String privileges) {
        return roleOnSequence(context, currentRole(context), object, privileges);
    }

    @Builtin(value = "has_sequence_privilege(name|oid, text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean roleOnSequence(Context context, Object role, Object object, String privileges) {
        Rights rights = rights(context, role);
        Securable sequence = relation(context, object);
        Boolean answer = holds(rights, sequence, privileges, ObjectClass.SEQUENCE);
        if (sequence != null && sequence.objectClass() != ObjectClass.SEQUENCE) {
            throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, "\"" + sequence.name() + "\" is not a sequence");
        }
        return answer;
    }

    @Builtin(value = "has_function_privilege(text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean onFunction(Context context, Object object, String privileges) {
        return roleOnFunction(context, currentRole(context), object, privileges);
    }

    @Builtin(value = "has_function_privilege(name|oid, text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean roleOnFunction(Context context, Object role, Object object, String privileges) {
        return holds(context, role, object, privileges, ObjectClass.FUNCTION);
    }

    @Builtin(value = "has_type_privilege(text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean onType(Context context, Object object, String privileges) {
        return roleOnType(context, currentRole(context), object, privileges);
    }

    @Builtin(value = "has_type_privilege(name|oid, text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean roleOnType(Context context, Object role, Object object, String privileges) {
        return holds(context, role, object, privileges, ObjectClass.TYPE);
    }

    @Builtin(value = "has_schema_privilege(text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean onSchema(Context context, Object object, String privileges) {
        return roleOnSchema(context, currentRole(context), object, privileges);
    }

    @Builtin(value = "has_schema_privilege(name|oid, text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean roleOnSchema(Context context, Object role, Object object, String privileges) {
        return holds(context, role, object, privileges, ObjectClass.SCHEMA);
    }

    @Builtin(value = "has_database_privilege(text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean onDatabase(Context context, Object object, String privileges) {
        return roleOnDatabase(context, currentRole(context), object, privileges);
    }

    @Builtin(value = "has_database_privilege(name|oid, text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean roleOnDatabase(Context context, Object role, Object object, String privileges) {
        return holds(context, role, object, privileges, ObjectClass.DATABASE);
    }

    @Builtin(value = "has_language_privilege(text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean onLanguage(Context context, Object object, String privileges) {
        return roleOnLanguage(context, currentRole(context), object, privileges);
    }

    @Builtin(value = "has_language_privilege(name|oid, text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean roleOnLanguage(Context context, Object role, Object object, String privileges) {
        return holds(context, role, object, privileges, ObjectClass.LANGUAGE);
    }

    @Builtin(value = "has_tablespace_privilege(text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean onTablespace(Context context, Object object, String privileges) {
        return roleOnTablespace(context, currentRole(context), object, privileges);
    }

    @Builtin(value = "has_tablespace_privilege(name|oid, text|oid, text)", volatility = STABLE)
    public static @Nullable Boolean roleOnTablespace(Context context, Object role, Object object, String privileges) {
        return holds(context, role, object, privileges, ObjectClass.TABLESPACE);
    }

    @Builtin(value = "has_parameter_privilege(text, text)", volatility = STABLE)
    public static @Nullable Boolean onParameter(Context context, Object object, String privileges) {
        return roleOnParameter(context, currentRole(context), object, privileges);
    }

    @Builtin(value = "has_parameter_privilege(name|oid, text, text)", volatility = STABLE)
    public static @Nullable Boolean roleOnParameter(Context context, Object role, Object object, String privileges) {
        Rights rights = rights(context, role);
        return holds(
                rights,
                Securable.ofParameter(context.catalog(), Utf8.decode((byte[]) object)),
                privileges,
                ObjectClass.PARAMETER);
    }

    @Builtin(value = "pg_has_role(name|oid, text)", volatility = STABLE)
    public static @Nullable Boolean onRole(Context context, Object object, String privileges) {
        return roleOnRole(context, currentRole(context), object, privileges);
    }

    @Builtin(value = "pg_has_role(name|oid, name|oid, text)", volatility = STABLE)
    public static @Nullable Boolean roleOnRole(Context context, Object role, Object object, String privileges) {
        Rights rights = rights(context, role);
        int otherOid = oid(object, name -> ObjectNames.role(context, name).oid());
        boolean answer = false;
        for (String item : privileges.split(",", -1)) {
            String name = item.strip().toUpperCase(Locale.ROOT);
            String plain = name.replace(GRANT_OPTION, "").replace(" WITH ADMIN OPTION", "");
            boolean holds = switch (plain) {
                case "MEMBER" -> rights.isSuperuser() || rights.isMemberOf(otherOid);
                case "USAGE" -> rights.inherits(otherOid);
                case "SET" -> rights.canBecome(otherOid);
                default -> throw unrecognized(item);
            };
            answer |= plain.equals(name) ? holds : rights.administers(otherOid);
        }
        return answer;
    }

    @Builtin(
            value = {"row_security_active(oid) #3298", "row_security_active(text) #3299"},
            volatility = STABLE)
    public static boolean isRowSecurityActive(Context context, Object table) {
        return context.access().rights().isBoundByPolicies(oid(table, name -> ObjectNames.regclass(context, name)));
    }

    private static Rights rights(Context context, Object role) {
        return context.catalog()
                .rights(oid(
                        role,
                        name -> name.equals("public")
                                ? AclItem.PUBLIC
                                : ObjectNames.role(context, name).oid()));
    }

    private static Object currentRole(Context context) {
        return (long) context.access().roleOid();
    }

    private static int oid(Object object, ToIntFunction<String> lookUp) {
        return object instanceof byte[] name ? lookUp.applyAsInt(Utf8.decode(name)) : ((Long) object).intValue();
    }

    private static int lookUp(Context context, ObjectClass kind, String name) {
        return switch (kind) {
            case FUNCTION -> ObjectNames.oid(context, Types.REGPROCEDURE, name);
            case TYPE -> ObjectNames.oid(context, Types.REGTYPE, name);
            case SCHEMA -> ObjectNames.schema(context, name).oid();
            case DATABASE -> ObjectNames.database(context, name).oid();
            default -> builtIn(context, kind, name);
        };
    }

    static int builtIn(Context context, ObjectClass kind, String name) {
        BuiltInObject object = BuiltInObject.named(kind, name);
        if (object == null) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, kind.noun() + " \"" + name + "\" does not exist");
        }
        return object.in(context.catalog()).oid();
    }

    /** An index or a composite type has only its owner's privileges. */
    private static @Nullable Securable relation(Context context, Object object) {
        RelationEntry entry = RelationEntry.find(context, oid(object, name -> ObjectNames.regclass(context, name)));
        if (entry == null) {
            return null;
        }
        Securable relation = new Securables(context).withOid(entry.oid());
        return relation != null
                ? relation
                : new Securable(
                        ObjectClass.TABLE,
                        entry.kindName(),
                        entry.name(),
                        entry.schemaOid(),
                        Protection.of(entry.oid(), entry.ownerOid(context.catalog()), null));
    }

    /** 0 for a number that no column has. */
    private static int columnNumber(RelationEntry entry, Object column) {
        List<Column> columns = entry.columns();
        if (column instanceof Long number) {
            boolean exists = number > 0
                    ? number <= columns.size()
                            && !columns.get(number.intValue() - 1).dropped()
                    : entry.kind() != 'v' && number >= SystemColumn.TABLEOID.number();
            return exists ? number.intValue() : 0;
        }
        String name = Utf8.decode((byte[]) column);
        for (int position = 0; position < columns.size(); position++) {
            if (columns.get(position).name().equals(name)) {
                return columns.get(position).dropped() ? 0 : position + 1;
            }
        }
        for (SystemColumn system : SystemColumn.values()) {
            if (entry.kind() != 'v' && system.label().equals(name)) {
                return system.number();
            }
        }
        throw new DatabaseException(
                SqlState.UNDEFINED_COLUMN,
                "column \"" + name + "\" of relation \"" + entry.name() + "\" does not exist");
    }

    @Builtin(value = "has_largeobject_privilege(oid, text)", volatility = STABLE)
    public static @Nullable Boolean onLargeObject(Context context, int oid, String privileges) {
        return roleOnLargeObject(context, currentRole(context), oid, privileges);
    }

    @Builtin(value = "has_largeobject_privilege(name|oid, oid, text)", volatility = STABLE)
    public static @Nullable Boolean roleOnLargeObject(Context context, Object role, int oid, String privileges) {
        return holds(rights(context, role), LargeObjects.of(context).find(oid), privileges, ObjectClass.LARGE_OBJECT);
    }

    /** A superuser's answer does not wait for the object to be found. */
    private static @Nullable Boolean holds(
            Context context, Object role, Object nameOrOid, String privileges, ObjectClass kind) {
        Rights rights = rights(context, role);
        Securable object = new Securables(context).withOid(oid(nameOrOid, name -> lookUp(context, kind, name)));
        Boolean answer =
                holds(rights, object == null || object.objectClass() != kind ? null : object, privileges, kind);
        return rights.isSuperuser() ? Boolean.TRUE : answer;
    }

    private static @Nullable Boolean holds(
            Rights rights, @Nullable Securable object, String privileges, ObjectClass kind) {
        Wanted wanted = Wanted.parse(privileges, kind);
        return object == null ? null : wanted.isHeld(rights, object);
    }

    static DatabaseException unrecognized(String privilege) {
        return new DatabaseException(
                SqlState.INVALID_PARAMETER_VALUE, "unrecognized privilege type: \"" + privilege.strip() + "\"");
    }
}
