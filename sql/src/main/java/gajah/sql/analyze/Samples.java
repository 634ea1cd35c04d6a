package gajah.sql.analyze;

import gajah.sql.function.SampleFunctions;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** TABLESAMPLE. The table is joined to one row that has the arguments, so that they are computed once for each scan. */
final class Samples {
    private Samples() {}

    /** Only what LATERAL could see may be visible. */
    static FromClause.Item analyze(Scope scope, FromClause.Item table, FromItem.Sampled sampled) {
        Analysis analysis = scope.analysis;
        Range range = table.names().getFirst().range();
        if (range.table() == null) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "TABLESAMPLE clause can only be applied to tables and materialized views")
                    .at(sampled.relation().name().position());
        }
        QualifiedName method = sampled.method();
        if (!analysis.resolver.allowsBuiltin(method)
                || !List.of("system", "bernoulli").contains(method.name())) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "tablesample method " + method + " does not exist")
                    .at(method.position());
        }
        if (sampled.arguments().size() != 1) {
            throw new DatabaseException(
                            SqlState.INVALID_TABLESAMPLE_ARGUMENT,
                            "tablesample method " + method + " requires 1 argument, not "
                                    + sampled.arguments().size())
                    .at(method.position());
        }
        List<Expr> arguments = List.of(
                argument(scope, "pg_sample_percent", sampled.arguments().getFirst(), Types.FLOAT4),
                sampled.seed() == null
                        ? call(analysis, "pg_sample_seed", Types.FLOAT8, List.of())
                        : argument(scope, "pg_sample_seed", sampled.seed(), Types.FLOAT8));
        List<ResultColumn> columns =
                List.of(new ResultColumn("percent", Types.FLOAT4), new ResultColumn("seed", Types.FLOAT8));
        Source.Derived row =
                new Source.Derived(analysis.newId(), QueryTree.Select.of(analysis.newId(), null, arguments, columns));
        List<Expr> operands = Subqueries.columnsOf(row);
        operands.addFirst(
                Objects.requireNonNull(range.find(SystemColumn.CTID.label(), 0)).value());
        Expr chosen = call(analysis, "pg_sample_" + method.name(), Types.BOOL, operands);
        return new FromClause.Item(new Source.Join(Source.Join.Kind.INNER, row, table.source(), chosen), table.names());
    }

    private static Expr argument(Scope scope, String check, Expression written, Type type) {
        Expr value =
                scope.analysis.coercion.require(scope.expression(written, Clause.FROM_FUNCTION), type, "TABLESAMPLE");
        return call(scope.analysis, check, type, List.of(value));
    }

    private static Expr call(Analysis analysis, String name, Type type, List<Expr> arguments) {
        Routine routine = analysis.resolver
                .builtins()
                .function(name, Overloads.typesOf(arguments).toArray(new Type[0]));
        return new Expr.Call(
                Objects.requireNonNull(routine), List.copyOf(arguments), type, Type.NO_TYPMOD, Expr.Call.Form.FUNCTION);
    }

    /** The clause that the join stands for, whose table is on its right; null for any other join. */
    static @Nullable String print(Source.Join join, Function<Expr, String> printer) {
        if (!(join.condition() instanceof Expr.Call chosen && join.left() instanceof Source.Derived row)
                || !(chosen.routine() instanceof BuiltinRoutine)
                || !List.of(SampleFunctions.BY_PAGE, SampleFunctions.BY_ROW)
                        .contains(chosen.routine().name())
                || !(row.query().targets().getFirst() instanceof Expr.Call percent
                        && row.query().targets().getLast() instanceof Expr.Call seed)) {
            return null;
        }
        return " TABLESAMPLE " + chosen.routine().name().substring("pg_sample_".length()) + " ("
                + printer.apply(percent.arguments().getFirst()) + ")"
                + (seed.arguments().isEmpty()
                        ? ""
                        : " REPEATABLE (" + printer.apply(seed.arguments().getFirst()) + ")");
    }
}
