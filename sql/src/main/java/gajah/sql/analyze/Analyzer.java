package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.query.CommonTable;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Variables;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.TokenStream;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Indirection;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.background.EngineThread;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The entry points of analysis. A statement is a {@link Query} or a {@link Modification}. */
public final class Analyzer {
    private Analyzer() {}

    /**
     * A client's statement.
     *
     * @param declaredTypes of the first parameters; the type unknown asks for it to be inferred
     * @param shareLiterals whether literals become parameters where that is safe; only for a statement with no $n
     */
    public static AnalyzedStatement statement(
            Context context, Statement statement, List<Type> declaredTypes, boolean shareLiterals) {
        if (!shareLiterals) {
            return statement(context, statement, Inputs.parameters(declaredTypes));
        }
        Inputs inputs = Inputs.literals(declaredTypes);
        AnalyzedStatement shared = statement(context, statement, inputs);
        return inputs.isPartlyShared() ? statement(context, statement, declaredTypes, false) : shared;
    }

    /** A routine's statement. */
    public static AnalyzedStatement statement(Context context, Statement statement, Variables variables) {
        return statement(context, statement, Inputs.of(variables));
    }

    private static AnalyzedStatement statement(Context context, Statement statement, Inputs inputs) {
        Scope scope = newScope(context, inputs);
        scope.analysis.leavesCallersStack = !EngineThread.isCurrent();
        try {
            return result(scope, Writes.statement(scope, statement));
        } catch (StackOverflowError e) {
            if (!scope.analysis.leavesCallersStack) {
                throw TokenStream.tooDeep();
            }
        } catch (DatabaseException error) {
            if (!(scope.analysis.isDeep && scope.analysis.leavesCallersStack)) {
                throw error;
            }
        }
        inputs.reset();
        return context.onDeepStack(() -> statement(context, statement, inputs));
    }

    /** An INSERT of the rows of a {@code RowSource} passed as parameter 0, which has the types of these columns. */
    public static AnalyzedStatement insertSupplied(Context context, Tabular table, List<Integer> columns) {
        Scope scope = newScope(context, Inputs.none());
        return result(scope, Writes.insertSupplied(scope, table, columns));
    }

    private static AnalyzedStatement result(Scope scope, QueryTree query) {
        Analysis analysis = scope.analysis;
        return new AnalyzedStatement(
                query,
                analysis.inputs.parameterTypes(),
                analysis.inputs.sharedLiterals(),
                analysis.resolver.locks(),
                analysis.writeCommand,
                analysis.resolver.lookups(),
                scope.rewritten,
                analysis.isDeep);
    }

    /** A lone expression, in which a literal of unknown type is text. */
    public static AnalyzedExpression expression(Context context, Expression expression, Variables variables) {
        Scope scope = newScope(context, Inputs.of(variables));
        return result(scope.analysis, scope.analysis.coercion.resolved(lone(scope, expression, Clause.SELECT_LIST)));
    }

    public static AnalyzedExpression expression(
            Context context, Expression expression, Variables variables, SizedType target, Conversion conversion) {
        Scope scope = newScope(context, Inputs.of(variables));
        Expr value = lone(scope, expression, Clause.SELECT_LIST);
        return result(
                scope.analysis,
                scope.analysis.coercion.convert(
                        value, target.type(), target.typmod(), conversion, Written.start(expression)));
    }

    /** An argument of EXECUTE, converted to its parameter's type. */
    public static Expr executeArgument(Context context, Expression expression, SizedType target) {
        Scope scope = newScope(context, Inputs.of(Variables.NONE));
        Expr value = lone(scope, expression, Clause.EXECUTE_PARAMETER);
        Expr converted = scope.analysis.coercion.convert(
                value, target.type(), target.typmod(), Conversion.ASSIGNMENT, Written.start(expression));
        return result(scope.analysis, converted).expr();
    }

    /** Converts a value that has been analyzed already, such as a parameter; fails with 42846 if it cannot be. */
    public static Expr convert(Context context, Expr value, SizedType target, Conversion conversion) {
        return new Analysis(context, Inputs.none())
                .coercion.convert(value, target.type(), target.typmod(), conversion, 0);
    }

    /** A column's default, converted to its type. */
    public static AnalyzedExpression columnDefault(
            Context context, Expression expression, String column, SizedType type) {
        Scope scope = definitionScope(context, null);
        Expr value = lone(scope, expression, Clause.DEFAULT);
        if (!type.type().isPolymorphic() || value.type() != Types.UNKNOWN) {
            value = scope.analysis.coercion.assign(value, column, type.type(), type.typmod(), "default expression");
        }
        return result(scope.analysis, value);
    }

    /** A CHECK condition, which reads the table's columns as source 0. The table need not be in the catalog yet. */
    public static AnalyzedExpression check(Context context, Expression expression, Table table) {
        Scope scope = definitionScope(context, table);
        return result(
                scope.analysis,
                scope.analysis.coercion.require(lone(scope, expression, Clause.CHECK), Types.BOOL, "CHECK"));
    }

    /** ALTER COLUMN's USING, or with no expression the column itself, over source 0 and converted to the type. */
    public static AnalyzedExpression columnConversion(
            Context context, @Nullable Expression using, Table table, int column, SizedType type) {
        Scope scope = definitionScope(context, table);
        Column old = table.columns().get(column);
        Expr value = using == null
                ? new Expr.ColumnRef(0, column, old.type(), old.typmod())
                : lone(scope, using, Clause.TRANSFORM);
        Expr converted = scope.analysis.coercion.attempt(value, type.type(), type.typmod(), Conversion.ASSIGNMENT);
        if (converted == null) {
            throw new DatabaseException(
                            SqlState.DATATYPE_MISMATCH,
                            (using == null ? "" : "result of USING clause for ") + "column \"" + old.name()
                                    + "\" cannot be cast automatically to type " + type.type())
                    .hint(
                            using == null
                                    ? "You might need to specify \"USING " + Keywords.quoteIdentifier(old.name()) + "::"
                                            + new SqlNames(context, false).type(type.type(), type.typmod()) + "\"."
                                    : "You might need to add an explicit cast.");
        }
        scope.analysis.resolver.demands.check(context.access());
        return result(scope.analysis, converted);
    }

    /** A key of an index, over source 0. It is immutable. */
    public static AnalyzedExpression indexExpression(Context context, Expression expression, Table table) {
        Scope scope = definitionScope(context, table);
        Expr value = scope.analysis.coercion.resolved(lone(scope, expression, Clause.INDEX_EXPRESSION));
        return immutable(scope, value, "functions in index expression must be marked IMMUTABLE");
    }

    /** A column or expression of CREATE STATISTICS, over source 0. */
    public static AnalyzedExpression statisticsKey(Context context, Expression expression, Table table) {
        Scope scope = definitionScope(context, table);
        return result(
                scope.analysis, scope.analysis.coercion.resolved(lone(scope, expression, Clause.INDEX_EXPRESSION)));
    }

    /** The routine of the operator that takes these types. */
    public static Routine operator(Context context, QualifiedName name, List<Type> operands) {
        return Operators.resolve(new Analysis(context, Inputs.none()), name, operands)
                .routine();
    }

    public static AnalyzedExpression indexPredicate(Context context, Expression expression, Table table) {
        Scope scope = definitionScope(context, table);
        Expr condition =
                scope.analysis.coercion.require(lone(scope, expression, Clause.INDEX_PREDICATE), Types.BOOL, "WHERE");
        return immutable(scope, condition, "functions in index predicate must be marked IMMUTABLE");
    }

    static AnalyzedExpression rowFilter(Context context, Expression expression, Table table) {
        Scope scope = definitionScope(context, table);
        Expr condition = lone(scope, expression, Clause.ROW_FILTER);
        return result(scope.analysis, scope.analysis.coercion.require(condition, Types.BOOL, "PUBLICATION WHERE"));
    }

    /** The expression of a generated column, over source 0 and converted to the column's type. */
    public static AnalyzedExpression generated(Context context, Expression expression, Table table, int column) {
        Scope scope = definitionScope(context, table);
        Expr value = lone(scope, expression, Clause.GENERATED);
        Exprs.walk(value, node -> {
            if (node instanceof Expr.Call call && call.form() == Expr.Call.Form.WHOLE_ROW) {
                throw new DatabaseException(
                        SqlState.INVALID_OBJECT_DEFINITION,
                        "cannot use whole-row variable in column generation expression");
            }
            if (node instanceof Expr.ColumnRef read
                    && read.column() >= 0
                    && (read.column() == column
                            || table.columns().get(read.column()).isGenerated())) {
                throw new DatabaseException(
                                SqlState.INVALID_OBJECT_DEFINITION,
                                "cannot use generated column \""
                                        + table.columns().get(read.column()).name()
                                        + "\" in column generation expression")
                        .at(scope.analysis.position(read));
            }
            return true;
        });
        if (!Mutability.isImmutable(value)) {
            throw new DatabaseException(SqlState.INVALID_OBJECT_DEFINITION, "generation expression is not immutable");
        }
        Column target = table.columns().get(column);
        return result(
                scope.analysis,
                scope.analysis.coercion.assign(
                        value, target.name(), target.type(), target.typmod(), "default expression"));
    }

    private static AnalyzedExpression immutable(Scope scope, Expr expr, String refusal) {
        if (!Mutability.isImmutable(expr)) {
            throw new DatabaseException(SqlState.INVALID_OBJECT_DEFINITION, refusal);
        }
        for (Expr.ColumnRef column : Exprs.outerReferences(expr)) {
            if (column.column() < 0) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED, "index creation on system columns is not supported");
            }
        }
        return result(scope.analysis, expr);
    }

    /** A domain's CHECK, which reads VALUE as parameter 0. The type is the one that the domain is declared over. */
    public static AnalyzedExpression domainCheck(Context context, Expression expression, SizedType underlying) {
        Scope scope = definitionScope(context, null);
        Range.Field value = new Range.Field("value", new Expr.Parameter(0, underlying.type(), underlying.typmod()));
        scope.visible = List.of(new Scope.Visible(Range.over(scope, null, List.of(value))));
        return result(
                scope.analysis,
                scope.analysis.coercion.require(lone(scope, expression, Clause.CHECK), Types.BOOL, "CHECK"));
    }

    /** A trigger's WHEN, which reads OLD as source 0 and NEW as source 1. */
    public static AnalyzedExpression triggerCondition(Context context, Expression expression, Tabular relation) {
        Scope scope = definitionScope(context, null);
        Range oldRow =
                scope.add(Range.of(scope, relation, scope.analysis.newId()).renamed("old"));
        Range newRow =
                scope.add(Range.of(scope, relation, scope.analysis.newId()).renamed("new"));
        scope.visible = List.of(new Scope.Visible(oldRow), new Scope.Visible(newRow));
        return result(
                scope.analysis,
                scope.analysis.coercion.require(lone(scope, expression, Clause.TRIGGER_WHEN), Types.BOOL, "WHEN"));
    }

    /** A variable's whole new value after {@code name[1].b := value}, where {@code before} reads the variable. */
    public static AnalyzedExpression assignment(
            Context context,
            String name,
            Expr before,
            List<Indirection> written,
            Expression value,
            Variables variables) {
        Scope scope = newScope(context, Inputs.of(variables));
        Coercion coercion = scope.analysis.coercion;
        scope.clause = Clause.SELECT_LIST;
        Path path = Path.of(scope, name, new SizedType(before.type(), before.typmod()), written, 0);
        Expr part = coercion.convert(
                lone(scope, value, Clause.SELECT_LIST),
                path.leaf().type(),
                path.leaf().typmod(),
                Conversion.VARIABLE,
                0);
        return result(scope.analysis, coercion.implicit(path.store(scope.analysis, before, part), before.type()));
    }

    /** The query of a view that is being defined. */
    public static AnalyzedView view(Context context, Query query) {
        Scope scope = definitionScope(context, null);
        scope.analysis.keepsNotation = true;
        QueryTree.Select select = Selects.analyze(scope, query, List.of());
        for (CommonTable table : select.with()) {
            if (table.query() instanceof QueryTree.Write) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED, "views must not contain data-modifying statements in WITH");
            }
        }
        scope.analysis.resolver.demands.checkSchemas(context.access());
        AnalyzedView view = new AnalyzedView(scope.analysis, select, QueryPrinter.namesOf(select));
        // Better refused now than stored in a form that fails at each use.
        try {
            Views.analyze(definitionScope(context, null).analysis, view.sql(context), List.of());
        } catch (DatabaseException e) {
            throw e.code().startsWith("42") && !e.is(SqlState.INVALID_OBJECT_DEFINITION)
                    ? DatabaseException.unsupported("storing this query as a view")
                            .detail(e.getMessage())
                    : e;
        }
        return view;
    }

    /** The stored query of a view or materialized view, under the names that its columns have now. */
    public static AnalyzedView view(Context context, Tabular view) {
        Analysis analysis = definitionScope(context, null).analysis;
        analysis.keepsNotation = true;
        QueryTree.Select select =
                Views.analyze(analysis, Objects.requireNonNull(view.query()).sql(), List.of());
        return new AnalyzedView(
                analysis, select, view.columns().stream().map(Column::name).toList());
    }

    /** A stored query that defines no relation. */
    public static AnalyzedView view(Context context, StoredQuery query) {
        Analysis analysis = definitionScope(context, null).analysis;
        return new AnalyzedView(analysis, Views.analyze(analysis, query.sql(), List.of()), List.of());
    }

    /** A built-in operator between the parameter with this index and the next, which both have the type. */
    public static Expr operation(Context context, String operator, Type type, int firstParameter) {
        Scope scope = newScope(context, Inputs.parameters(Collections.nCopies(firstParameter + 2, type)));
        Expression left = new Expression.Parameter(firstParameter + 1, 0);
        Expression right = new Expression.Parameter(firstParameter + 2, 0);
        return lone(scope, new Expression.Operator(QualifiedName.system(operator, 0), left, right, 0), Clause.CHECK);
    }

    /** Also resolves {@code table.column%TYPE}. */
    public static SizedType type(Context context, TypeName name) {
        Resolver resolver = new Resolver(context);
        SizedType type = TypeNames.resolve(resolver, name);
        resolver.demands.checkSchemas(context.access());
        return type;
    }

    private static Scope newScope(Context context, Inputs inputs) {
        return new Scope(new Analysis(context, inputs), null);
    }

    private static Scope definitionScope(Context context, @Nullable Table table) {
        Scope scope = newScope(context, Inputs.none());
        scope.analysis.isDefinition = true;
        if (table != null) {
            scope.visible = List.of(new Scope.Visible(scope.add(Range.of(scope, table, scope.analysis.newId()))));
        }
        return scope;
    }

    private static Expr lone(Scope scope, Expression expression, Clause clause) {
        try {
            return scope.expression(expression, clause);
        } catch (StackOverflowError e) {
            throw TokenStream.tooDeep();
        }
    }

    private static AnalyzedExpression result(Analysis analysis, Expr expr) {
        Set<Integer> columns = new TreeSet<>();
        for (Expr.ColumnRef column : Exprs.outerReferences(expr)) {
            if (column.column() >= 0) {
                columns.add(column.column());
            }
        }
        boolean simple = !Exprs.contains(expr, Analyzer::needsPlan);
        return new AnalyzedExpression(
                expr,
                simple,
                List.copyOf(columns),
                analysis.resolver.dependencies(),
                analysis.isDefinition ? analysis.resolver.lookups() : analysis.resolver.authorizedLookups());
    }

    /** A stable user routine reads through its caller's view, which only a statement takes. */
    private static boolean needsPlan(Expr expr) {
        if (expr instanceof Expr.Call call) {
            Routine routine = call.routine();
            return routine.returnsSet()
                    || (routine instanceof UserRoutine && routine.volatility() == Volatility.STABLE);
        }
        return expr instanceof Expr.WindowCall
                || expr instanceof Expr.Grouping
                || expr instanceof Expr.Subquery
                || expr instanceof Expr.Quantified
                || expr instanceof Expr.Aggregate;
    }

    /** The name that a select list would give the expression. */
    public static String columnName(Context context, Expression expression) {
        return Written.columnName(new Analysis(context, Inputs.none()), expression);
    }
}
