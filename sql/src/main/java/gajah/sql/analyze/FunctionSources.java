package gajah.sql.analyze;

import gajah.sql.catalog.Schema;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions and system views in FROM. */
final class FunctionSources {
    private FunctionSources() {}

    static FromClause.Item systemView(Scope scope, Routine view, FromItem.@Nullable Alias alias) {
        Expr.Call call = new Expr.Call(view, List.of(), view.resultType(), Type.NO_TYPMOD, Expr.Call.Form.FUNCTION);
        List<ResultColumn> columns = outputs(scope.analysis, call);
        int id = scope.analysis.newId();
        return new FromClause.Item(
                new Source.FunctionRows(id, call, Selects.typesOf(columns), false),
                Range.of(scope, view.name(), id, columns)
                        .inSchema(Schema.PG_CATALOG_OID)
                        .aliased(alias));
    }

    static FromClause.Item analyze(Scope scope, FromItem.Functions item) {
        Analysis analysis = scope.analysis;
        List<FromItem.Functions.Call> calls = splitUnnest(item.calls());
        FromItem.Alias alias = item.alias();
        List<Source.FunctionRows> sources = new ArrayList<>();
        List<ResultColumn> columns = new ArrayList<>();
        boolean numbered = item.ordinality() || calls.size() > 1;
        for (FromItem.Functions.Call written : calls) {
            Expr call = call(scope, written);
            String name =
                    calls.size() == 1 && alias != null ? alias.name() : Written.columnName(analysis, written.call());
            List<ResultColumn> own = call instanceof Expr.Call routine && hasNamedOutputs(routine.routine())
                    ? outputs(analysis, routine)
                    : List.of(new ResultColumn(name, call.type(), call.typmod(), 0, 0));
            columns.addAll(own);
            List<Type> types = new ArrayList<>(Selects.typesOf(own));
            if (numbered) {
                types.add(Types.INT8);
            }
            sources.add(new Source.FunctionRows(analysis.newId(), call, List.copyOf(types), numbered));
        }
        if (item.ordinality()) {
            columns.add(new ResultColumn("ordinality", Types.INT8));
        }
        Source.Leaf source =
                sources.size() == 1 ? sources.getFirst() : zip(analysis, sources, columns, item.ordinality());
        Range range = Range.of(
                        scope, Written.columnName(analysis, calls.getFirst().call()), source.id(), columns)
                .aliased(alias);
        return new FromClause.Item(source, columns.size() == 1 ? range.asScalar() : range);
    }

    private static boolean hasNamedOutputs(Routine routine) {
        if (routine instanceof UserRoutine user && routine.outputs().size() == 1) {
            for (UserRoutine.Parameter parameter : user.parameters()) {
                if (parameter.mode().isOutput()) {
                    return !parameter.name().isEmpty();
                }
            }
        }
        return !routine.outputs().isEmpty();
    }

    static List<ResultColumn> outputs(Analysis analysis, Expr.Call call) {
        List<ResultColumn> columns = new ArrayList<>();
        for (Type type : Calls.outputTypes(analysis, call)) {
            columns.add(new ResultColumn(
                    call.routine().outputs().get(columns.size()).name(), type));
        }
        return columns;
    }

    /** {@code unnest(a, b)} in FROM means {@code ROWS FROM (unnest(a), unnest(b))}. */
    private static List<FromItem.Functions.Call> splitUnnest(List<FromItem.Functions.Call> calls) {
        List<FromItem.Functions.Call> split = new ArrayList<>();
        for (FromItem.Functions.Call item : calls) {
            if (item.call() instanceof Expression.FunctionCall call
                    && call.name().toString().equals("unnest")
                    && call.arguments().size() > 1
                    && call.isPlain()
                    && !call.variadic()
                    && item.columns().isEmpty()) {
                for (Expression array : call.arguments()) {
                    Expression single = Expression.FunctionCall.plain(
                            QualifiedName.system("unnest", call.position()), List.of(array));
                    split.add(new FromItem.Functions.Call(single, List.of()));
                }
            } else {
                split.add(item);
            }
        }
        return split;
    }

    private static Expr call(Scope scope, FromItem.Functions.Call written) {
        Analysis analysis = scope.analysis;
        int position = written.call().position();
        scope.clause = Clause.FROM_FUNCTION;
        Expr call = analysis.coercion.resolved(
                written.call() instanceof Expression.FunctionCall function
                        ? Calls.analyze(scope, function)
                        : Expressions.analyze(scope, written.call()));
        scope.clause = Clause.FROM_SUBQUERY;
        for (Expr inner : call instanceof Expr.Call routine ? routine.arguments() : List.of(call)) {
            Expressions.refuseSets(analysis, inner, "set-returning functions must appear at top level of FROM");
        }
        boolean anonymous = call.type() == Types.RECORD && !Composites.hasColumns(call);
        if (anonymous) {
            throw (written.columns().isEmpty()
                            ? new DatabaseException(
                                    SqlState.SYNTAX_ERROR,
                                    "a column definition list is required for functions returning \"record\"")
                            : DatabaseException.unsupported("a column definition list"))
                    .at(position);
        }
        if (!written.columns().isEmpty()) {
            throw new DatabaseException(
                            SqlState.SYNTAX_ERROR,
                            Composites.hasColumns(call)
                                    ? "a column definition list is redundant for a function with OUT parameters"
                                    : "a column definition list is only allowed for functions returning \"record\"")
                    .at(position);
        }
        return call;
    }

    /** Puts the functions' rows side by side: a full join on their row numbers, in the order of those. */
    private static Source.Leaf zip(
            Analysis analysis, List<Source.FunctionRows> sources, List<ResultColumn> columns, boolean ordinality) {
        List<Expr> targets = new ArrayList<>();
        List<Expr> numbers = new ArrayList<>();
        Source joined = sources.getFirst();
        for (Source.FunctionRows source : sources) {
            int last = source.types().size() - 1;
            for (int i = 0; i < last; i++) {
                targets.add(new Expr.ColumnRef(source.id(), i, source.types().get(i), Type.NO_TYPMOD));
            }
            Expr number = new Expr.ColumnRef(source.id(), last, Types.INT8, Type.NO_TYPMOD);
            if (!numbers.isEmpty()) {
                joined = new Source.Join(
                        Source.Join.Kind.FULL,
                        joined,
                        source,
                        Operators.apply(analysis, "=", firstOf(numbers), number, 0));
            }
            numbers.add(number);
        }
        if (ordinality) {
            targets.add(firstOf(numbers));
        }
        QueryTree.Select select =
                QueryTree.Select.of(analysis.newId(), joined, List.copyOf(targets), List.copyOf(columns));
        return new Source.Derived(
                analysis.newId(), select.withOrder(List.of(new SortKey(firstOf(numbers), false, false))));
    }

    private static Expr firstOf(List<Expr> numbers) {
        return new Expr.Coalesce(List.copyOf(numbers), Types.INT8, Type.NO_TYPMOD);
    }
}
