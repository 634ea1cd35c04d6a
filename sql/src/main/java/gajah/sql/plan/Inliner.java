package gajah.sql.plan;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Lookups;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.TypedParameters;
import gajah.sql.query.Variables;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.ParsedStatement;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Query;
import gajah.sql.type.TypeCategory;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a call of a SQL function whose body selects one plain expression by that expression, so that indexes can
 * serve it.
 */
final class Inliner {
    /** Bodies that call each other twice would otherwise grow without bound. */
    private static final int MAX_CALLS = 500;

    /** What the bodies looked up. A plan holds only while these do. */
    final List<Lookups> lookups = new ArrayList<>();

    private final Planning planning;
    private final Set<Routine> open = new HashSet<>();
    private int calls;

    Inliner(Planning planning) {
        this.planning = planning;
    }

    /** The call itself if it must stay one. The folder is applied to the body. */
    Expr inline(Expr.Call call, UserRoutine routine, UnaryOperator<Expr> folder) {
        if (!routine.language().equals("sql")
                || routine.kind() != Routine.Kind.FUNCTION
                || routine.traits().securityDefiner()
                || !routine.traits().settings().isEmpty()
                || call.type().baseType().isIn(TypeCategory.PSEUDO, TypeCategory.COMPOSITE)
                || calls++ > MAX_CALLS
                || !open.add(routine)) {
            return call;
        }
        try {
            AnalyzedExpression body = body(call, routine);
            if (body == null || !keepsMeaning(body, routine, call.arguments().size())) {
                return call;
            }
            lookups.add(body.lookups());
            return folder.apply(withArguments(withOwnIds(body.expr(), Map.of()), call.arguments()));
        } finally {
            open.remove(routine);
        }
    }

    /** Null also if it has a fault, which is then reported when the function runs. */
    private @Nullable AnalyzedExpression body(Expr.Call call, UserRoutine routine) {
        try {
            List<ParsedStatement> statements = Parser.parseScript(routine.body());
            Expression lone = statements.size() == 1 && statements.getFirst().statement() instanceof Query query
                    ? query.loneExpression()
                    : null;
            if (lone == null) {
                return null;
            }
            Variables parameters = new TypedParameters(
                    call.arguments().stream().map(Expr::type).toList(), routine.parameterNames(), routine.name());
            AnalyzedExpression body = Analyzer.expression(planning.context, lone, parameters);
            body.lookups().authorize(planning.context);
            return body.expr().type() == call.type() ? body : null;
        } catch (DatabaseException e) {
            if (e.isFatal() || e.is(SqlState.QUERY_CANCELED)) {
                throw e;
            }
            return null;
        }
    }

    private static boolean keepsMeaning(AnalyzedExpression body, UserRoutine routine, int arguments) {
        Volatility actual = Exprs.volatility(body.expr());
        boolean honest = routine.volatility() == Volatility.VOLATILE
                || actual == Volatility.IMMUTABLE
                || actual == routine.volatility();
        return body.simple()
                && honest
                && (!routine.isStrict()
                        || IntStream.range(0, arguments)
                                .allMatch(index ->
                                        Expressions.isNullWith(body.expr(), node -> isParameter(node, index))));
    }

    private static boolean isParameter(Expr expr, int index) {
        return expr instanceof Expr.Parameter parameter && parameter.index() == index;
    }

    /** The ids of its bound values may be those of the caller's. */
    private Expr withOwnIds(Expr expr, Map<Integer, Integer> outer) {
        Map<Integer, Integer> ids = new HashMap<>(outer);
        int id = planning.newSource();
        switch (expr) {
            case Expr.Let e -> ids.put(e.id(), id);
            case Expr.ArrayMap e -> ids.put(e.id(), id);
            case Expr.ArrayTest e -> ids.put(e.id(), id);
            default -> {}
        }
        return switch (Exprs.mapChildren(expr, child -> withOwnIds(child, ids))) {
            case Expr.Let e -> new Expr.Let(id, e.value(), e.body(), e.origin());
            case Expr.ArrayMap e -> new Expr.ArrayMap(id, e.array(), e.conversion(), e.type(), e.typmod());
            case Expr.ArrayTest e -> new Expr.ArrayTest(id, e.array(), e.test(), e.all(), e.type());
            case Expr.Bound e -> new Expr.Bound(Objects.requireNonNull(ids.get(e.id())), e.type(), e.typmod());
            case Expr other -> other;
        };
    }

    /**
     * An argument that costs something is computed at most once. As in PostgreSQL, a volatile one is computed only if
     * the body gets to it, unless some volatile argument is used twice.
     */
    private Expr withArguments(Expr body, List<Expr> arguments) {
        int[] uses = new int[arguments.size()];
        Exprs.walkLevel(body, node -> {
            if (node instanceof Expr.Parameter parameter) {
                uses[parameter.index()]++;
            }
        });
        boolean eager =
                IntStream.range(0, uses.length).anyMatch(i -> uses[i] > 1 && Expressions.isVolatile(arguments.get(i)));
        List<Expr> values = new ArrayList<>(arguments);
        for (int i = 0; i < uses.length; i++) {
            Expr value = values.get(i);
            boolean free = value instanceof Expr.ColumnRef
                    || value instanceof Expr.Constant
                    || value instanceof Expr.Parameter;
            if (!free && (uses[i] > 1 || eager)) {
                values.set(i, new Expr.Bound(planning.newSource(), value.type(), value.typmod()));
            }
        }
        Expr result = substitute(body, values);
        for (int i = uses.length - 1; i >= 0; i--) {
            if (values.get(i) != arguments.get(i)) {
                result = new Expr.Let(((Expr.Bound) values.get(i)).id(), arguments.get(i), result);
            }
        }
        return result;
    }

    private static Expr substitute(Expr expr, List<Expr> values) {
        return expr instanceof Expr.Parameter parameter
                ? values.get(parameter.index())
                : Exprs.mapChildren(expr, child -> substitute(child, values));
    }
}
