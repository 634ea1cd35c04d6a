package gajah.sql.command.routine;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SupportFunction;
import gajah.sql.catalog.UserOperator;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.command.common.Attributes;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Removal;
import gajah.sql.command.common.Rewrites;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP OPERATOR. */
public final class UserOperators {
    private static final List<String> ATTRIBUTES = List.of(
            "leftarg",
            "rightarg",
            "function",
            "procedure",
            "commutator",
            "negator",
            "restrict",
            "join",
            "hashes",
            "merges",
            "sort1",
            "sort2",
            "ltcmp",
            "gtcmp");

    private static final List<String> HINTS = List.of("commutator", "negator", "restrict", "join", "hashes", "merges");

    private final Context context;
    private final Names names;

    public UserOperators(Context context) {
        this.context = context;
        names = new Names(context);
    }

    /** Keeps out a DROP of those that users made, and returns their OIDs. */
    public static List<Integer> lockReferences(Names names, List<Type> types, List<Routine> routines) {
        List<Integer> oids = new ArrayList<>();
        for (Type type : types) {
            if (UserType.userOid(names.lockType(type)) != 0) {
                oids.add(UserType.userOid(type));
            }
        }
        for (Routine routine : routines) {
            names.requireExecute(routine);
            if (routine instanceof UserRoutine) {
                names.lockReferenced(routine.oid());
                oids.add(routine.oid());
            }
        }
        return List.copyOf(oids);
    }

    public void create(Definition.CreateOperator create) {
        int schemaOid = names.creationSchema(create.name());
        String symbol = create.name().name();
        Attributes attributes = new Attributes(context, "operator", create.attributes(), ATTRIBUTES);
        QualifiedName function = attributes.name("function", "procedure");
        Type left = attributes.type("leftarg");
        Type right = attributes.type("rightarg");
        if (function == null || right == null) {
            throw new DatabaseException(
                    SqlState.INVALID_FUNCTION_DEFINITION,
                    function == null
                            ? "operator function must be specified"
                            : left == null
                                    ? "operator argument types must be specified"
                                    : "operator right argument type must be specified");
        }
        List<Type> operands = left == null ? List.of(right) : List.of(left, right);
        Routine routine = SupportFunction.exact(context, function, operands);
        Errors.refuseIf(
                routine.returnsSet() || routine.outputs().size() > 1,
                "an operator that returns a set or several columns");
        names.reserve(schemaOid, symbol);
        if (find(new int[] {schemaOid}, symbol, operands) != null) {
            throw new DatabaseException(SqlState.DUPLICATE_FUNCTION, "operator " + symbol + " already exists");
        }
        context.sessionCatalog()
                .put(new UserOperator(
                        names.newOid(),
                        schemaOid,
                        symbol,
                        routine.oid(),
                        lockReferences(names, List.of(), List.of(routine)),
                        hints(symbol, routine, Map.of(), create.attributes())));
    }

    private Map<String, String> hints(
            String symbol, Routine routine, Map<String, String> old, List<Definition.Attribute> written) {
        Map<String, String> hints = new HashMap<>(old);
        for (Definition.Attribute attribute : written) {
            String name = attribute.name();
            if (!HINTS.contains(name)) {
                continue;
            }
            Attributes one = new Attributes(context, "operator", List.of(attribute), HINTS);
            boolean estimates = name.equals("restrict") || name.equals("join");
            String value = name.equals("hashes") || name.equals("merges")
                    ? (one.isOn(name) ? "true" : "none")
                    : Objects.requireNonNull(one.text(name));
            if (!estimates && old.containsKey(name) && !value.equals(old.get(name))) {
                throw Errors.invalidFunction(
                        "operator attribute " + Errors.quote(name) + " cannot be changed if it has already been set");
            }
            if (value.equals("none")) {
                hints.remove(name);
                continue;
            }
            if (estimates && context.instance().service(Builtins.class).function(value) == null) {
                throw new DatabaseException(SqlState.UNDEFINED_FUNCTION, "function " + value + " does not exist");
            }
            if (routine.parameterTypes().size() != 2 && !name.equals("negator") && !name.equals("restrict")) {
                throw Errors.invalidFunction("only binary operators can have " + name);
            }
            if (routine.resultType() != Types.BOOL && !name.equals("commutator")) {
                throw Errors.invalidFunction("only boolean operators can have " + name);
            }
            if (name.equals("negator") && value.equals(symbol)) {
                throw Errors.invalidFunction("operator cannot be its own negator");
            }
            if (name.equals("negator") || name.equals("commutator")) {
                requireUnpaired(symbol, name, value, routine.parameterTypes());
            }
            hints.put(name, value);
        }
        return Map.copyOf(hints);
    }

    private void requireUnpaired(String symbol, String role, String partner, List<Type> operands) {
        List<Type> theirs = role.equals("commutator") ? operands.reversed() : operands;
        UserOperator other = find(context.searchPath(), partner, theirs);
        // Naming it as a partner shows in its own entry too.
        if (other != null && !other.hints().containsKey(role)) {
            context.access().requireOwner(other);
        }
        if (other != null
                ? !other.hints().getOrDefault(role, symbol).equals(symbol)
                : context.instance().service(Builtins.class).operator(partner, theirs.toArray(Type[]::new)) != null) {
            throw Errors.invalidFunction(
                    role + " operator " + partner + " is already the " + role + " of another operator");
        }
    }

    public void alter(UserOperator operator, List<Definition.Attribute> attributes) {
        Attributes.strict(context, "operator", attributes, HINTS);
        put(
                operator,
                operator.schemaOid(),
                hints(operator.name(), context.routine(operator.routineOid()), operator.hints(), attributes));
    }

    public void move(UserOperator operator, int schemaOid) {
        names.reserve(schemaOid, operator.name());
        UserOperator namesake = find(
                new int[] {schemaOid},
                operator.name(),
                context.routine(operator.routineOid()).parameterTypes());
        if (namesake != null && namesake.oid() != operator.oid()) {
            throw new DatabaseException(SqlState.DUPLICATE_FUNCTION, "operator " + operator.name() + " already exists");
        }
        Rewrites.around(context, List.of(operator.oid()), () -> put(operator, schemaOid, operator.hints()));
    }

    private void put(UserOperator operator, int schemaOid, Map<String, String> hints) {
        context.sessionCatalog()
                .put(new UserOperator(
                        operator.oid(),
                        schemaOid,
                        operator.name(),
                        operator.routineOid(),
                        operator.routineReference(),
                        hints));
    }

    public void drop(Definition.DropOperator drop) {
        List<Integer> oids = new ArrayList<>();
        for (Definition.OperatorSignature signature : drop.operators()) {
            try {
                oids.add(lock(signature).oid());
            } catch (DatabaseException e) {
                if (!e.is(SqlState.UNDEFINED_FUNCTION)
                        && !e.is(SqlState.UNDEFINED_OBJECT)
                        && !e.is(SqlState.INVALID_SCHEMA_NAME)) {
                    throw e;
                }
                boolean absent = drop.ifExists() && e.is(SqlState.UNDEFINED_FUNCTION);
                Errors.failOrSkip(
                        context,
                        drop.ifExists(),
                        absent ? Errors.notice("operator " + signature.name() + " does not exist") : e);
            }
        }
        Removal.drop(context, oids, drop.cascade());
    }

    public UserOperator lock(Definition.OperatorSignature signature) {
        QualifiedName name = signature.name();
        if (signature.right() == null) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "postfix operators are not supported");
        }
        Type left = signature.left() == null
                ? null
                : Analyzer.type(context, signature.left()).type();
        Type right = Analyzer.type(context, signature.right()).type();
        List<Type> operands = left == null ? List.of(right) : List.of(left, right);
        if (name.schema() != null && context.schema(name.schema()) == null) {
            throw Errors.missingSchema(name.schema());
        }
        UserOperator operator = find(names.schemasFor(name), name.name(), operands);
        if (operator != null && names.lock(operator.oid(), LockMode.ACCESS_EXCLUSIVE)) {
            return operator;
        }
        String shown = (left == null ? "" : left + " ") + name + " " + right;
        if (context.instance().service(Builtins.class).operator(name.name(), operands.toArray(Type[]::new)) != null) {
            throw Errors.requiredBySystem("drop", "operator " + shown);
        }
        throw new DatabaseException(SqlState.UNDEFINED_FUNCTION, "operator does not exist: " + shown);
    }

    @Nullable
    UserOperator find(int[] schemas, String symbol, List<Type> operands) {
        for (int schemaOid : schemas) {
            for (UserOperator operator : context.catalog().operators()) {
                if (operator.schemaOid() == schemaOid
                        && operator.name().equals(symbol)
                        && context.routine(operator.routineOid())
                                .parameterTypes()
                                .equals(operands)) {
                    return operator;
                }
            }
        }
        return null;
    }

    /** The OID of the operator, a built-in one or a user's, which is then locked against DROP. */
    public int lockReferenced(QualifiedName name, List<Type> operands) {
        if (find(names.schemasFor(name), name.name(), operands) instanceof UserOperator own) {
            names.lockReferenced(own.oid());
            return own.oid();
        }
        return Analyzer.operator(context, name, operands).oid();
    }
}
