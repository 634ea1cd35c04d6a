package gajah.sql.analyze;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.type.Collation;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Calls of functions and aggregates: picks the routine, and puts its arguments in order. */
final class Calls {
    /** Stands around a named argument, with its place among those written; or around a default, with -1. */
    static final String NOTED_ARGUMENT = "noted_argument";

    private static final int MAX_ARGUMENTS = 100;

    private final Scope scope;
    private final Analysis analysis;
    private final Expression.FunctionCall call;
    private final List<Expr> arguments = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private boolean callsProcedure;

    private Calls(Scope scope, Expression.FunctionCall call) {
        this.scope = scope;
        this.call = call;
        analysis = scope.analysis;
    }

    /** A routine with several output columns comes back as it is, for the caller to make a source of. */
    static Expr analyze(Scope scope, Expression.FunctionCall call) {
        return new Calls(scope, call).analyze();
    }

    /** CALL, as a query for the procedure's OID and then an argument for each of its parameters. */
    static QueryTree procedure(Scope scope, Expression.FunctionCall call) {
        scope.clause = Clause.CALL_ARGUMENT;
        Calls calls = new Calls(scope, call);
        calls.callsProcedure = true;
        if (!(calls.analyze() instanceof Expr.Call resolved)
                || resolved.routine().kind() != Routine.Kind.PROCEDURE) {
            throw calls.notProcedure();
        }
        List<Expr> targets = new ArrayList<>(resolved.arguments());
        List<UserRoutine.Parameter> declared = Objects.requireNonNull(scope.analysis
                        .context
                        .catalog()
                        .routine(resolved.routine().oid()))
                .parameters();
        for (int i = 0; i < declared.size(); i++) {
            if (!declared.get(i).mode().isInput()) {
                targets.set(i, Literals.nullOf(targets.get(i).type()));
            }
        }
        targets.addFirst(new Expr.Constant(
                Types.OID, Type.NO_TYPMOD, (long) resolved.routine().oid()));
        List<ResultColumn> columns = new ArrayList<>();
        for (Expr target : targets) {
            columns.add(new ResultColumn("?column?", target.type()));
        }
        return QueryTree.Select.of(scope.analysis.newId(), null, List.copyOf(targets), List.copyOf(columns));
    }

    /** A call that syntax stands for. The arguments have the right types already. */
    static Expr.Call builtin(
            Analysis analysis, String name, List<Expr> arguments, Type type, int typmod, Expr.Call.Form form) {
        Routine routine = analysis.resolver.builtins().functions(name).getFirst();
        return new Expr.Call(routine, List.copyOf(arguments), type, typmod, form);
    }

    /** The types of the output columns of a call. */
    static List<Type> outputTypes(Analysis analysis, Expr.Call call) {
        List<Type> declared = call.routine().parameterTypes();
        int fixed = Math.min(declared.size(), call.arguments().size());
        List<Type> actual = Collating.bare(Overloads.typesOf(call.arguments().subList(0, fixed)));
        Polymorphism bound = Objects.requireNonNull(Polymorphism.bind(analysis.coercion, actual, declared));
        List<Type> types = new ArrayList<>();
        for (Routine.Output output : call.routine().outputs()) {
            types.add(bound.resolve(output.type()));
        }
        return types;
    }

    private Expr analyze() {
        if (call.name().name().equals("merge_action")
                && call.arguments().isEmpty()
                && "pg_catalog".equals(call.name().schema())) {
            return Merges.action(scope, call.position());
        }
        if (OrderedSets.isHypothetical(analysis, call)) {
            scope.sharesLiterals = false;
            return OrderedSets.hypothetical(scope, call);
        }
        // With DISTINCT the arguments are compared with the sort keys, and no two shared literals are equal.
        scope.sharesLiterals &= !call.distinct() && !call.withinGroup();
        readArguments();
        SqlJsonCalls.complete(analysis, call.name(), arguments);
        List<Type> types = Collating.bare(Overloads.typesOf(arguments));
        List<Routine> routines = new ArrayList<>(analysis.resolver.routines(call.name()));
        routines.replaceAll(
                routine -> callsProcedure && routine instanceof UserRoutine user ? user.asCalled() : routine);
        List<Candidate> candidates = Candidate.of(routines, types.size(), names, !call.variadic());
        Candidate chosen = Overloads.exact(candidates, types);
        if (chosen == null) {
            Type castTarget = castTarget();
            if (castTarget != null) {
                Aggregates.refuseClauses(call);
                return analysis.coercion.convert(
                        arguments.getFirst(), castTarget, Type.NO_TYPMOD, Conversion.EXPLICIT, call.position());
            }
            List<Candidate> best = Overloads.best(analysis.coercion, candidates, types);
            Range.Field field = best.isEmpty() ? fieldOfArgument() : null;
            if (field != null) {
                return field.value();
            }
            if (best.size() != 1) {
                throw best.isEmpty() ? missing() : ambiguous();
            }
            chosen = best.getFirst();
        }
        if (chosen.ambiguous()) {
            throw ambiguous();
        }
        return build(chosen);
    }

    private void readArguments() {
        for (Expression argument : call.arguments()) {
            Expression value = argument;
            if (argument instanceof Expression.NamedArgument named) {
                if (names.contains(named.name())) {
                    throw new DatabaseException(
                                    SqlState.SYNTAX_ERROR, "argument name \"" + named.name() + "\" used more than once")
                            .at(named.position());
                }
                names.add(named.name());
                value = named.value();
            } else if (!names.isEmpty()) {
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "positional argument cannot follow named argument")
                        .at(Written.start(argument));
            }
            Expr expr = Expressions.analyze(scope, value);
            // Drivers send a void parameter in the place of a function's output.
            if (!(value == argument && value instanceof Expression.Parameter && expr.type() == Types.VOID)) {
                arguments.add(expr);
            }
        }
        for (SortItem item : call.withinGroup() ? call.orderBy() : List.<SortItem>of()) {
            arguments.add(Expressions.analyze(scope, item.expression()));
        }
        if (arguments.size() > MAX_ARGUMENTS) {
            throw new DatabaseException(
                            SqlState.TOO_MANY_ARGUMENTS,
                            "cannot pass more than " + MAX_ARGUMENTS + " arguments to a function")
                    .at(call.position());
        }
    }

    /** {@code name(row)} may mean {@code (row).name}. */
    private Range.@Nullable Field fieldOfArgument() {
        boolean possible = arguments.size() == 1
                && names.isEmpty()
                && call.isPlain()
                && call.name().schema() == null;
        List<Range.Field> fields = possible ? Fields.of(analysis, arguments.getFirst()) : null;
        return fields == null
                ? null
                : Range.over(scope, null, fields).find(call.name().name(), call.position());
    }

    /** {@code (value).name} may mean {@code name(value)}. Null if there is no such function. */
    static @Nullable Expr asField(Scope scope, String name, Expression value, int position) {
        QualifiedName function = QualifiedName.of(name, position);
        List<Candidate> candidates = Candidate.of(scope.analysis.resolver.routines(function), 1, List.of(), true);
        if (candidates.isEmpty()
                || Overloads.best(
                                scope.analysis.coercion,
                                candidates,
                                List.of(Expressions.analyze(scope, value).type()))
                        .isEmpty()) {
            return null;
        }
        return Composites.call(scope, Expression.FunctionCall.plain(function, List.of(value)));
    }

    /** The type, if this is a cast written as a call of the type's name. */
    private @Nullable Type castTarget() {
        if (arguments.size() != 1 || !names.isEmpty()) {
            return null;
        }
        Type type = analysis.resolver.type(call.name());
        Type source = arguments.getFirst().type();
        return type != null
                        && !(type instanceof CompositeType)
                        // Like a function, a temporary type is called only by its qualified name.
                        && (call.name().schema() != null
                                || !analysis.context
                                        .catalog()
                                        .isTemporary(analysis.context.catalog().schemaOf(type)))
                        && (source == Types.UNKNOWN || analysis.coercion.isTrivial(source, type))
                ? type
                : null;
    }

    private Expr build(Candidate chosen) {
        Routine routine = chosen.routine();
        requireSuitableKind(routine);

        analysis.resolver.dependOn(routine);
        analysis.resolver.foundIn(routine.schemaOid(), call.name());
        List<Expr> values = new ArrayList<>();
        List<Type> declared = new ArrayList<>();
        arrange(chosen, values, declared);
        Polymorphism bound = Polymorphism.bind(analysis.coercion, Collating.bare(Overloads.typesOf(values)), declared);
        if (bound == null) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH, "arguments declared \"anyelement\" are not all alike");
        }
        List<Type> parameters = bound.resolve(declared);
        Collation collation = Collating.common(
                Overloads.typesOf(call.withinGroup() ? values.subList(values.size() - 1, values.size()) : values));
        if (Collating.sensitive(analysis, routine, parameters, collation) instanceof Routine collated
                && collation != null) {
            routine = collated;
            parameters = Collating.parameters(parameters, collation);
        }
        for (int i = 0; i < values.size(); i++) {
            values.set(i, analysis.coercion.implicit(values.get(i), parameters.get(i)));
        }
        if (analysis.keepsNotation && !chosen.gathers() && routine instanceof UserRoutine && call.isPlain()) {
            markArguments(chosen, values);
        }
        if (routine.isVariadic()) {
            routine = gather(chosen, values);
        }
        Type type = Collating.result(bound.resolve(routine.resultType()), collation);
        return expression(routine, values, type);
    }

    /** A call of a window function, an aggregate or a plain function. */
    private Expr expression(Routine routine, List<Expr> values, Type type) {
        if (call.over() != null) {
            return scope.windows().call(call, call.over(), routine, List.copyOf(values), type);
        }
        if (routine.kind() == Routine.Kind.AGGREGATE) {
            if (!names.isEmpty()) {
                throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "aggregates cannot use named arguments")
                        .at(call.position());
            }
            return Aggregates.analyze(scope, call, routine, List.copyOf(values), type);
        }
        Aggregates.refuseClauses(call);
        if (routine.returnsSet()) {
            scope.clause.checkSetCall(call.position());
            analysis.sawSetCall = true;
        }
        return new Expr.Call(
                routine,
                List.copyOf(values),
                type,
                Type.NO_TYPMOD,
                Composites.isNamedRow(routine, values)
                        ? Expr.Call.Form.ROW
                        : SpelledCalls.isSpelled(call) ? Expr.Call.Form.SPELLED : Expr.Call.Form.FUNCTION);
    }

    private void requireSuitableKind(Routine routine) {
        if (callsProcedure && routine.kind() != Routine.Kind.PROCEDURE) {
            throw notProcedure();
        }
        if (routine.kind() == Routine.Kind.PROCEDURE && !callsProcedure) {
            throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, signature() + " is a procedure")
                    .hint("To call a procedure, use CALL.")
                    .at(call.position());
        }
        if (routine.kind() == Routine.Kind.WINDOW && call.over() == null) {
            throw new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE, "window function " + call.name() + " requires an OVER clause")
                    .at(call.position());
        }
        checkWithinGroup(routine);
    }

    /** A default may change later, so it must not be stored as if it had been written. */
    private void markArguments(Candidate chosen, List<Expr> values) {
        for (int i = 0; i < values.size(); i++) {
            int place = chosen.parameters().indexOf(i);
            if (place < 0 || place >= arguments.size() - names.size()) {
                Expr value = values.get(i);
                values.set(
                        i,
                        builtin(
                                analysis,
                                NOTED_ARGUMENT,
                                List.of(value, Literals.int4(place)),
                                value.type(),
                                value.typmod(),
                                Expr.Call.Form.FUNCTION));
            }
        }
    }

    private void checkWithinGroup(Routine routine) {
        if (OrderedSets.isOrderedSet(routine)) {
            if (!call.withinGroup()) {
                throw new DatabaseException(
                                SqlState.WRONG_OBJECT_TYPE,
                                "WITHIN GROUP is required for ordered-set aggregate " + call.name())
                        .at(call.position());
            }
            OrderedSets.refuseOver(call);
            if (call.orderBy().size() != 1) {
                throw missing();
            }
        } else if (call.withinGroup()) {
            throw new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE,
                            routine.kind() == Routine.Kind.AGGREGATE
                                    ? call.name() + " is not an ordered-set aggregate, so it cannot have WITHIN GROUP"
                                    : "WITHIN GROUP specified, but " + call.name() + " is not an aggregate function")
                    .at(call.position());
        }
    }

    /** Lists the arguments in the order of the parameters, with defaults for those left out. */
    private void arrange(Candidate chosen, List<Expr> values, List<Type> declared) {
        if (chosen.gathers()) {
            values.addAll(arguments);
            declared.addAll(chosen.types());
            return;
        }
        declared.addAll(chosen.routine().parameterTypes());
        List<String> defaults = chosen.routine().parameterDefaults();
        for (int parameter = 0; parameter < declared.size(); parameter++) {
            int argument = chosen.parameters().indexOf(parameter);
            if (argument >= 0) {
                values.add(arguments.get(argument));
                continue;
            }
            Expr value = analysis.stored(defaults.get(parameter - declared.size() + defaults.size()), null);
            Type type = declared.get(parameter);
            values.add(
                    type.isPolymorphic()
                            ? value
                            : analysis.coercion.convert(value, type, Type.NO_TYPMOD, Conversion.ASSIGNMENT, 0));
        }
    }

    /** Returns the routine to call with the values as they then are. */
    private Routine gather(Candidate chosen, List<Expr> values) {
        List<Type> parameters = chosen.routine().parameterTypes();
        List<Expr> rest = values.subList(parameters.size() - 1, values.size());
        if (parameters.getLast() != Types.ANY) {
            if (chosen.gathers()) {
                Expr array = new Expr.ArrayOf(
                        List.copyOf(rest), Types.arrayOf(rest.getFirst().type()));
                rest.clear();
                values.add(array);
            }
        } else if (call.variadic()) {
            values.set(values.size() - 1, Coercion.toBase(values.getLast()));
            if (values.getLast().type().elementType() == null) {
                throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "VARIADIC argument must be an array")
                        .at(analysis.position(values.getLast()));
            }
            return ((BuiltinRoutine) chosen.routine()).spreading();
        }
        return chosen.routine();
    }

    private DatabaseException notProcedure() {
        return new DatabaseException(SqlState.WRONG_OBJECT_TYPE, signature() + " is not a procedure")
                .hint("To call a function, use SELECT.")
                .at(call.position());
    }

    private DatabaseException missing() {
        if (!callsProcedure && TypeNames.isFunctionOfMissingType(call.name().name())) {
            return DatabaseException.unsupported("function " + call.name()).at(call.position());
        }
        return new DatabaseException(
                        SqlState.UNDEFINED_FUNCTION,
                        (callsProcedure ? "procedure " : "function ") + signature() + " does not exist")
                .hint(
                        "No function matches the given name and argument types. You might need to add explicit type casts.")
                .at(call.position());
    }

    private DatabaseException ambiguous() {
        return new DatabaseException(SqlState.AMBIGUOUS_FUNCTION, "function " + signature() + " is not unique")
                .hint("Could not choose a best candidate function. You might need to add explicit type casts.")
                .at(call.position());
    }

    private String signature() {
        StringJoiner text = new StringJoiner(", ", call.name() + "(", ")");
        int positional = arguments.size() - names.size();
        for (int i = 0; i < arguments.size(); i++) {
            text.add((i < positional ? "" : names.get(i - positional) + " => ")
                    + arguments.get(i).type());
        }
        return text.toString();
    }
}
