package gajah.sql.command.type;

import gajah.sql.analyze.Collating;
import gajah.sql.analyze.SizedType;
import gajah.sql.analyze.SupportFunction;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.UserCast;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.command.common.Attributes;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.InternalFunctions;
import gajah.sql.command.common.Names;
import gajah.sql.command.routine.Routines;
import gajah.sql.command.routine.UserOperators;
import gajah.sql.context.Context;
import gajah.sql.routine.Cast;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.BaseType;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.NameType;
import gajah.sql.type.RangeType;
import gajah.sql.type.ShellType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.TypeIdentity;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CREATE TYPE of shells, base types and ranges. */
public final class DefinedTypes {
    private static final List<String> FUNCTIONS =
            List.of("input", "output", "receive", "send", "typmod_in", "typmod_out");

    /** Some only tell PostgreSQL how to lay values out, which follows here from the input function. */
    private static final List<String> OTHER_BASE_ATTRIBUTES = List.of(
            "category",
            "preferred",
            "default",
            "like",
            "internallength",
            "passedbyvalue",
            "alignment",
            "storage",
            "analyze",
            "analyse",
            "element",
            "delimiter",
            "subscript",
            "collatable");

    private static final List<String> RANGE_ATTRIBUTES =
            List.of("subtype", "subtype_opclass", "collation", "canonical", "subtype_diff", "multirange_type_name");

    private final Context context;
    private final Names names;
    private final UserTypes types;

    public DefinedTypes(Context context) {
        this.context = context;
        names = new Names(context);
        types = new UserTypes(context);
    }

    private void put(int schemaOid, Type type) {
        context.sessionCatalog().put(new UserType(schemaOid, type, UserType.Rules.NONE));
    }

    public void create(Definition.Define create) {
        if (create.kind() == Definition.Define.Kind.RANGE_TYPE) {
            createRange(create);
        } else if (create.attributes().isEmpty()) {
            names.createShell(create.name());
        } else {
            createBase(create);
        }
    }

    private void createBase(Definition.Define create) {
        int schemaOid = names.creationSchema(create.name());
        Type existing = context.catalog().type(schemaOid, create.name().name());
        if (existing == null) {
            throw Errors.missing(
                            SqlState.DUPLICATE_OBJECT, "type", create.name().name())
                    .hint(
                            "Create the type as a shell type, then create its I/O functions, then do a full CREATE TYPE.");
        }
        TypeIdentity identity = types.newIdentity(schemaOid, create.name().name());
        List<String> known = new ArrayList<>(FUNCTIONS);
        known.addAll(OTHER_BASE_ATTRIBUTES);
        Attributes attributes = new Attributes(context, "type", create.attributes(), known);
        // LIKE must name a type, but the input function decides the representation.
        Type unused = attributes.type("like");
        for (String role : List.of("input", "output")) {
            if (attributes.name(role) == null) {
                throw Errors.invalidObject("type " + role + " function must be specified");
            }
        }
        UserRoutine input = function(attributes, "input", Types.CSTRING, existing);
        Type representation = InternalFunctions.typeReadBy(context, input);
        List<Integer> functionOids = functionOids(attributes, existing, input, representation);
        Errors.refuseIf(
                attributes.text("element", "subscript") != null || attributes.isOn("collatable"),
                "a base type with subscripts or collations");
        Errors.refuseIf(
                !Objects.requireNonNullElse(attributes.text("delimiter"), ",").equals(","), "a base type's delimiter");
        String category = Objects.requireNonNullElse(attributes.text("category"), "U");
        if (category.isEmpty() || category.charAt(0) < ' ' || category.charAt(0) > '~') {
            throw DataErrors.invalidParameter(
                    "invalid type category " + Errors.quote(category) + ": must be simple ASCII");
        }
        Type type = new BaseType(
                identity,
                representation,
                new BaseType.Traits(category.charAt(0), attributes.isOn("preferred"), functionOids));
        String value = attributes.text("default");
        StoredExpression literal =
                value == null ? null : new StoredExpression("'" + value.replace("'", "''") + "'", List.of(), List.of());
        context.sessionCatalog().put(new UserType(schemaOid, type, UserType.Rules.NONE.withDefault(literal)));
    }

    /** In the order of {@link #FUNCTIONS}, with 0 for one that the type lacks. */
    private List<Integer> functionOids(
            Attributes attributes, Type shell, @Nullable UserRoutine input, Type representation) {
        Routine output = supportFunction(attributes, "output", shell, Types.CSTRING);
        Errors.refuseIf(
                !InternalFunctions.writes(context, output, representation),
                "an output function that is not that of the input function's type");
        return Stream.of(
                        input,
                        output,
                        supportFunction(attributes, "receive", Types.INTERNAL, shell),
                        supportFunction(attributes, "send", shell, Types.BYTEA),
                        supportFunction(attributes, "typmod_in", Types.arrayOf(Types.CSTRING), Types.INT4),
                        supportFunction(attributes, "typmod_out", Types.INT4, Types.CSTRING))
                .map(function -> function == null ? 0 : function.oid())
                .toList();
    }

    private @Nullable UserRoutine function(Attributes attributes, String role, Type parameter, Type result) {
        return supportFunction(attributes, role, parameter, result) instanceof UserRoutine own ? own : null;
    }

    /** One that reads a value may also take an OID and a typmod. */
    private @Nullable Routine supportFunction(Attributes attributes, String role, Type parameter, Type result) {
        QualifiedName name = attributes.name(role);
        if (name == null) {
            return null;
        }
        List<Type> longer = List.of(parameter, Types.OID, Types.INT4);
        boolean takesTypmod = context.catalog().routines(names.schemasFor(name), name.name()).stream()
                .anyMatch(routine -> routine.parameterTypes().equals(longer));
        Routine function = SupportFunction.exact(context, name, takesTypmod ? longer : List.of(parameter));
        if (function.resultType().oid() != result.oid()) {
            throw Errors.invalidObject("type " + role + " function " + name + " must return type " + result);
        }
        if (function.volatility() == Volatility.VOLATILE) {
            context.notice(
                    Context.Severity.WARNING,
                    Errors.invalidObject("type " + role + " function " + name + " should not be volatile"));
        }
        UserOperators.lockReferences(names, List.of(), List.of(function));
        return function;
    }

    private void createRange(Definition.Define create) {
        int schemaOid = names.creationSchema(create.name());
        TypeIdentity identity = types.newIdentity(schemaOid, create.name().name());
        Attributes attributes = Attributes.strict(context, "type", create.attributes(), RANGE_ATTRIBUTES);
        Type subtype = subtype(attributes);
        QualifiedName multirangeName = Objects.requireNonNullElse(
                attributes.name("multirange_type_name"), QualifiedName.of(multirangeName(identity.name()), 0));
        int multirangeSchemaOid =
                attributes.name("multirange_type_name") == null ? schemaOid : names.creationSchema(multirangeName);
        RangeType range = new RangeType(
                identity,
                types.newIdentity(multirangeSchemaOid, multirangeName.name()),
                subtype,
                new RangeType.Traits(canonical(attributes, identity, subtype), difference(attributes, subtype.bare())));
        Type multirange = range.multirange();
        put(schemaOid, range);
        put(multirangeSchemaOid, multirange);
        Type bound = subtype.bare();
        construct(schemaOid, range, "range_constructor2", bound, bound);
        construct(schemaOid, range, "range_constructor3", bound, bound, Types.TEXT);
        construct(multirangeSchemaOid, multirange, "multirange_constructor0");
        int single = construct(multirangeSchemaOid, multirange, "multirange_constructor1", range);
        construct(multirangeSchemaOid, multirange, "multirange_constructor2", Types.arrayOf(range));
        context.sessionCatalog()
                .put(new UserCast(
                        names.newOid(),
                        range.oid(),
                        multirange.oid(),
                        single,
                        Cast.Context.EXPLICIT,
                        List.of(range.oid(), multirange.oid(), single)));
    }

    private Type subtype(Attributes attributes) {
        Type subtype = attributes.type("subtype");
        if (subtype == null) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "type attribute \"subtype\" is required");
        }
        if (subtype.category() == TypeCategory.PSEUDO) {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "range subtype cannot be " + subtype);
        }
        if (!subtype.isOrdered()) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_OBJECT,
                    "data type " + subtype + " has no default operator class for access method \"btree\"");
        }
        String operatorClass = attributes.text("subtype_opclass");
        Errors.refuseIf(
                operatorClass != null
                        && !List.of(
                                        subtype.baseType().name() + "_ops",
                                        "text_ops",
                                        "text_pattern_ops",
                                        "array_ops",
                                        "record_ops",
                                        "enum_ops")
                                .contains(operatorClass),
                "a range type with an operator class other than the default");
        QualifiedName collation = attributes.name("collation");
        if (collation != null && !subtype.isCollatable()) {
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE, "range collation specified but subtype does not support collation");
        }
        return names.lockType(
                Collating.declared(context, new SizedType(subtype), collation).type());
    }

    /** Only the built-in ones can be given, since a routine in SQL cannot take a shell. */
    private int canonical(Attributes attributes, TypeIdentity identity, Type subtype) {
        if (attributes.name("canonical") == null) {
            return 0;
        }
        if (!(context.catalog().type(identity.oid()) instanceof ShellType shell)) {
            throw Errors.invalidObject("cannot specify a canonical function without a pre-created shell type");
        }
        UserRoutine function = function(attributes, "canonical", shell, shell);
        String wanted = (subtype == Types.DATE ? "date" : subtype.name()) + "range_canonical";
        Errors.refuseIf(
                function == null || !function.body().equals(wanted),
                "a canonical function other than a built-in range's");
        return Objects.requireNonNull(function).oid();
    }

    private int difference(Attributes attributes, Type subtype) {
        QualifiedName name = attributes.name("subtype_diff");
        if (name == null) {
            return 0;
        }
        Routine function = SupportFunction.exact(context, name, List.of(subtype, subtype));
        if (function.resultType() != Types.FLOAT8 || function.volatility() != Volatility.IMMUTABLE) {
            throw Errors.invalidObject("range subtype diff function " + name
                    + (function.resultType() != Types.FLOAT8
                            ? " must return type double precision"
                            : " must be immutable"));
        }
        UserOperators.lockReferences(names, List.of(), List.of(function));
        return function.oid();
    }

    private static String multirangeName(String range) {
        int at = range.indexOf("range");
        byte[] name = Utf8.encode(at < 0 ? range : range.substring(0, at) + "multi" + range.substring(at));
        String suffix = at < 0 ? "_multirange" : "";
        return Utf8.decode(name, 0, Utf8.clip(name, 0, name.length, NameType.MAX_BYTES - suffix.length())) + suffix;
    }

    private int construct(int schemaOid, Type result, String body, Type... inputs) {
        List<UserRoutine.Parameter> parameters = new ArrayList<>();
        for (Type input : inputs) {
            parameters.add(new UserRoutine.Parameter(
                    "",
                    body.equals("multirange_constructor2") ? UserRoutine.Mode.VARIADIC : UserRoutine.Mode.IN,
                    input,
                    null));
        }
        return new Routines(context)
                .define(
                        schemaOid,
                        result.name(),
                        List.of(inputs),
                        false,
                        oid -> new UserRoutine(
                                oid,
                                schemaOid,
                                result.name(),
                                Routine.Kind.FUNCTION,
                                List.copyOf(parameters),
                                result,
                                false,
                                result instanceof MultirangeType,
                                Volatility.IMMUTABLE,
                                InstalledExtension.LANGUAGE,
                                body,
                                new UserRoutine.Traits(false, false, 1, 1000, "safe", List.of(), List.of(), null)))
                .oid();
    }
}
