package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.UserOperator;
import gajah.sql.catalog.UserType;
import gajah.sql.command.common.Names;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Cast;
import gajah.sql.routine.Routine;
import gajah.sql.search.Language;
import gajah.sql.setting.NameList;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Between the names of objects and their OIDs: the input and output of the reg* types, and what is visible. */
public final class ObjectNames {
    private ObjectNames() {}

    /** The input of a reg* type. */
    public static int oid(Context context, Type aliasType, String text) {
        return switch (aliasType.name()) {
            case "regclass" -> relation(context, usable(context, text));
            case "regtype" ->
                Analyzer.type(context, Parser.parseTypeName(text)).type().oid();
            case "regproc" -> RoutineNames.oid(context, text, false, false);
            case "regprocedure" -> RoutineNames.oid(context, text, false, true);
            case "regoper" -> RoutineNames.oid(context, text, true, false);
            case "regoperator" -> RoutineNames.oid(context, text, true, true);
            case "regnamespace" -> schema(context, simpleName(text)).oid();
            case "regrole" -> role(context, simpleName(text)).oid();
            case "regconfig", "regdictionary" -> Language.oidOf(parse(text), aliasType == Types.REGDICTIONARY);
            default -> Collations.oid(context, usable(context, text));
        };
    }

    /** The output of a reg* type; null if nothing has the OID. */
    public static @Nullable String name(Context context, Type aliasType, int oid) {
        return context.sessionCatalog().pinned(() -> {
            return switch (aliasType.name()) {
                case "regclass" -> {
                    RelationEntry entry = RelationEntry.find(context, oid);
                    yield entry == null ? null : relationName(context, entry);
                }
                case "regtype" -> {
                    Type type = context.catalog().type(oid);
                    yield type == null ? null : typeName(context, type);
                }
                case "regproc" -> {
                    Routine routine = RoutineViews.find(context, oid);
                    yield routine == null ? null : RoutineNames.uniqueName(context, routine);
                }
                case "regprocedure" -> {
                    Routine routine = RoutineViews.find(context, oid);
                    yield routine == null
                            ? null
                            : RoutineNames.name(context, routine) + RoutineNames.parameterTypes(context, routine);
                }
                case "regoper" -> RoutineNames.operatorName(context, oid, false);
                case "regoperator" -> RoutineNames.operatorName(context, oid, true);
                case "regnamespace" ->
                    context.catalog().object(oid) instanceof Schema schema
                            ? Keywords.quoteIdentifier(schema.name())
                            : null;
                case "regrole" ->
                    context.sessionCatalog().cluster().shared().object(oid) instanceof Role role
                            ? Keywords.quoteIdentifier(role.name())
                            : null;
                case "regconfig", "regdictionary" -> Language.nameOf(oid, aliasType == Types.REGDICTIONARY);
                default -> Collations.name(context, oid);
            };
        });
    }

    static Schema schema(Context context, String name) {
        Schema schema = context.schema(name);
        if (schema == null) {
            throw new DatabaseException(SqlState.INVALID_SCHEMA_NAME, "schema \"" + name + "\" does not exist");
        }
        return schema;
    }

    static Role role(Context context, String name) {
        Role role = context.sessionCatalog().cluster().shared().role(name);
        if (role == null) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "role \"" + name + "\" does not exist");
        }
        return role;
    }

    static Database database(Context context, String name) {
        Database database = context.sessionCatalog().cluster().shared().database(name);
        if (database == null) {
            throw new DatabaseException(SqlState.INVALID_CATALOG_NAME, "database \"" + name + "\" does not exist");
        }
        return database;
    }

    @Builtin(
            value = {"regclass(text) -> regclass #1079", "regclass(varchar) -> regclass"},
            cast = Cast.Context.IMPLICIT,
            volatility = STABLE)
    public static int regclass(Context context, String text) {
        QualifiedName name = usable(context, text);
        if (name.schema() != null) {
            // Unlike the type's input, the cast says so when it is the schema that is missing.
            schema(context, name.schema());
        }
        return relation(context, name);
    }

    private static int relation(Context context, QualifiedName name) {
        int oid = name.schema() != null && context.schema(name.schema()) == null ? 0 : find(context, name);
        if (oid == 0) {
            throw new DatabaseException(SqlState.UNDEFINED_TABLE, "relation \"" + name + "\" does not exist");
        }
        return oid;
    }

    @Builtin(
            value = {
                "to_regclass(text) -> regclass #3495",
                "to_regtype(text) -> regtype #3493",
                "to_regproc(text) -> regproc #3494",
                "to_regprocedure(text) -> regprocedure #3479",
                "to_regoper(text) -> regoper #3492",
                "to_regoperator(text) -> regoperator #3476",
                "to_regnamespace(text) -> regnamespace #4086",
                "to_regrole(text) -> regrole #4093",
                "to_regcollation(text) -> regcollation #4195"
            },
            volatility = STABLE)
    public static @Nullable Long oidIfAny(Context context, CallTypes types, String text) {
        return ifNamed(() -> (Long) types.result().parseBoxed(text, Type.NO_TYPMOD, context));
    }

    @Builtin(value = "to_regtypemod #6317", volatility = STABLE)
    public static @Nullable Integer typmodIfAny(Context context, String text) {
        return ifNamed(() -> Analyzer.type(context, Parser.parseTypeName(text)).typmod());
    }

    /** Null if the lookup fails because its name denotes nothing, or more than one thing. */
    private static <T> @Nullable T ifNamed(Supplier<T> lookup) {
        try {
            return lookup.get();
        } catch (DatabaseException e) {
            if (Stream.of(
                            SqlState.UNDEFINED_TABLE,
                            SqlState.UNDEFINED_OBJECT,
                            SqlState.UNDEFINED_FUNCTION,
                            SqlState.AMBIGUOUS_FUNCTION,
                            SqlState.INVALID_SCHEMA_NAME,
                            SqlState.INVALID_NAME,
                            SqlState.INVALID_TEXT_REPRESENTATION)
                    .anyMatch(e::is)) {
                return null;
            }
            throw e;
        }
    }

    @Builtin(value = "pg_table_is_visible(oid) #2079", volatility = STABLE)
    public static @Nullable Boolean isRelationVisible(Context context, int oid) {
        RelationEntry entry = RelationEntry.find(context, oid);
        return entry == null ? null : find(context, entry.name()) == oid;
    }

    @Builtin(value = "pg_type_is_visible(oid) #2080", volatility = STABLE)
    public static @Nullable Boolean isTypeVisible(Context context, int oid) {
        Type type = context.catalog().type(oid);
        return type == null ? null : isVisible(context, type);
    }

    private static boolean isVisible(Context context, Type type) {
        Type visible = context.catalog().type(context.searchPath(), type.name());
        return visible != null && visible.oid() == type.oid();
    }

    @Builtin(value = "pg_operator_is_visible(oid) #2082", volatility = STABLE)
    public static @Nullable Boolean isOperatorVisible(Context context, int oid) {
        if (context.catalog().object(oid) instanceof UserOperator defined) {
            return RoutineNames.isOnPath(context, defined);
        }
        return RoutineNames.operatorName(context, oid, false) == null ? null : true;
    }

    @Builtin(value = "pg_opclass_is_visible(oid) #2083", volatility = STABLE)
    public static @Nullable Boolean isOperatorClassVisible(Context context, int oid) {
        return TypeFacts.of(context).operatorClasses().stream().anyMatch(entry -> entry.oid() == oid) ? true : null;
    }

    @Builtin(value = "pg_opfamily_is_visible(oid) #3829", volatility = STABLE)
    public static @Nullable Boolean isOperatorFamilyVisible(Context context, int oid) {
        return TypeFacts.of(context).operatorClasses().stream().anyMatch(entry -> entry.familyOid() == oid)
                ? true
                : null;
    }

    @Builtin(value = "format_type(oid, int4) #1081", volatility = STABLE)
    public static String formatType(Context context, int oid, @Nullable Integer typmod) {
        return context.sessionCatalog().pinned(() -> {
            Type type = context.catalog().type(oid);
            return type == null ? (oid == 0 ? "-" : "???") : typeName(context, type, typmod);
        });
    }

    static String typeName(Context context, Type type) {
        return typeName(context, type, null);
    }

    private static String typeName(Context context, Type type, @Nullable Integer typmod) {
        Type element = type.elementType();
        if (element != null && type.isPlainArray()) {
            return typeName(context, element, typmod) + "[]";
        }
        if (type.oid() >= Catalog.FIRST_USER_OID) {
            return qualified(
                            context, isVisible(context, type), context.catalog().schemaOf(type), type.name())
                    + (typmod == null
                            ? ""
                            : type.displayName(typmod)
                                    .substring(type.displayName().length()));
        }
        if (typmod == null) {
            return type.displayName();
        }
        // "character" or "bit" alone would read back with a length of 1.
        boolean unbounded = typmod < 0 && (type.oid() == Types.BPCHAR.oid() || type.oid() == Types.BIT.oid());
        return unbounded ? Keywords.quoteIdentifier(type.name()) : type.displayName(typmod);
    }

    @Builtin(value = "pg_get_userbyid(oid) -> name #1642", volatility = STABLE)
    public static String roleName(Context context, int oid) {
        return context.sessionCatalog().cluster().shared().object(oid) instanceof Role role
                ? role.name()
                : "unknown (OID=" + Integer.toUnsignedString(oid) + ")";
    }

    static String relationName(Context context, RelationEntry entry) {
        return qualified(context, find(context, entry.name()) == entry.oid(), entry.schemaOid(), entry.name());
    }

    static String qualified(Context context, boolean visible, int schemaOid, String name) {
        if (visible) {
            return Keywords.quoteIdentifier(name);
        }
        String schema = context.catalog().schemaName(schemaOid);
        boolean ownTemporary = schema.equals(Schema.temporaryName(context.sessionId()));
        return Keywords.quoteIdentifier(ownTemporary ? Schema.TEMPORARY_ALIAS : schema) + "."
                + Keywords.quoteIdentifier(name);
    }

    /** The OID of the first relation of that name along the search path; 0 if there is none. */
    static int find(Context context, String name) {
        return find(context, QualifiedName.of(name, 0));
    }

    private static int find(Context context, QualifiedName name) {
        Names names = new Names(context);
        Routine view = names.systemView(name);
        if (view != null) {
            return view.oid();
        }
        Relation relation = names.find(name);
        if (relation != null) {
            return relation.oid();
        }
        for (int schemaOid : name.schema() == null
                ? context.searchPath()
                : new int[] {schema(context, name.schema()).oid()}) {
            if (context.catalog().definer(schemaOid, name.name()) instanceof UserType defined
                    && defined.type() instanceof CompositeType) {
                return defined.relationOid();
            }
        }
        return 0;
    }

    /** Fails if the name is in a schema that the session may not use. */
    static QualifiedName usable(Context context, String text) {
        QualifiedName name = parse(text);
        new Names(context).requireUsage(name);
        return name;
    }

    static QualifiedName parse(String text) {
        return Names.qualified(parts(text, Integer.MAX_VALUE));
    }

    private static String simpleName(String text) {
        return parts(text, 1).getFirst();
    }

    private static List<String> parts(String text, int most) {
        List<String> parts = NameList.split(text, '.');
        if (parts == null || parts.isEmpty() || parts.size() > most) {
            throw new DatabaseException(SqlState.INVALID_NAME, "invalid name syntax");
        }
        return parts;
    }
}
