package gajah.sql.analyze;

import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.ColumnDefinition;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeIdentity;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Functions and system views in FROM. */
final class FunctionSources {
    private FunctionSources() {}

    static FromClause.Item systemView(Scope scope, Routine view, FromItem.@Nullable Alias alias) {
        Expr.Call call = new Expr.Call(view, List.of(), view.resultType(), Type.NO_TYPMOD, Expr.Call.Form.FUNCTION);
        List<ResultColumn> columns = new ArrayList<>();
        for (ResultColumn output : outputs(scope.analysis, call)) {
            columns.add(
                    new ResultColumn(output.name(), output.type(), output.typmod(), view.oid(), columns.size() + 1));
        }
        int id = scope.analysis.newId();
        if (Builtins.isCatalogTable(view)) {
            scope.analysis.origins.addCatalogTable(id, view.oid());
        }
        return new FromClause.Item(
                new Source.FunctionRows(id, call, Selects.typesOf(columns), false),
                Range.of(scope, view.name(), id, columns)
                        .inSchema(view.schemaOid())
                        .aliased(alias));
    }

    /** A sequence reads as one row. */
    static FromClause.Item sequence(Scope scope, Sequence sequence, FromItem.@Nullable Alias alias) {
        Analysis analysis = scope.analysis;
        analysis.resolver.dependOnRelation(sequence.oid());
        Expr oid = new Expr.Constant(Types.REGCLASS, Type.NO_TYPMOD, (long) sequence.oid());
        Expr.Call call = Calls.builtin(
                analysis, "sequence_row", List.of(oid), Types.RECORD, Type.NO_TYPMOD, Expr.Call.Form.FUNCTION);
        List<ResultColumn> columns = outputs(analysis, call);
        int id = analysis.newId();
        return new FromClause.Item(
                new Source.FunctionRows(id, call, Selects.typesOf(columns), false),
                Range.of(scope, sequence.name(), id, columns)
                        .inSchema(sequence.schemaOid())
                        .aliased(alias));
    }

    static FromClause.Item analyze(Scope scope, FromItem.Functions item) {
        Analysis analysis = scope.analysis;
        List<FromItem.Functions.Call> calls = splitUnnest(item.calls());
        FromItem.Alias alias = item.alias();
        List<Source.FunctionRows> sources = new ArrayList<>();
        List<Range.Field> fields = new ArrayList<>();
        boolean numbered = item.ordinality() || calls.size() > 1;
        for (FromItem.Functions.Call written : calls) {
            String name =
                    calls.size() == 1 && alias != null ? alias.name() : Written.columnName(analysis, written.call());
            sources.add(source(analysis, call(scope, written), name, numbered, fields));
        }
        Source.FunctionRows first = sources.getFirst();
        Source.Leaf source = sources.size() == 1 && !Types.isRow(first.types().getFirst()) ? first : null;
        List<Expr> numbers = new ArrayList<>();
        Source joined = numbered ? zip(analysis, sources, numbers) : first;
        if (item.ordinality()) {
            fields.add(new Range.Field("ordinality", firstOf(numbers)));
        }
        List<ResultColumn> columns = fields.stream().map(Range.Field::column).toList();
        if (source == null) {
            QueryTree.Select select = QueryTree.Select.of(
                    analysis.newId(),
                    joined,
                    fields.stream().map(Range.Field::value).toList(),
                    columns);
            source = new Source.Derived(
                    analysis.newId(),
                    sources.size() == 1
                            ? select
                            : select.withOrder(List.of(new SortKey(firstOf(numbers), false, false))));
        }
        analysis.origins.addFunctions(
                source.id(),
                new Origins.Functions(
                        sources.stream().map(Source.FunctionRows::call).toList(), item.ordinality()));
        Range range = Range.of(
                        scope, Written.columnName(analysis, calls.getFirst().call()), source.id(), columns)
                .aliased(alias);
        Type result = first.call().type().baseType();
        Type rowType = numbered || result.oid() == Types.RECORD.oid()
                ? Types.RECORD
                : result instanceof CompositeType ? result : null;
        return new FromClause.Item(source, range.withRowType(rowType));
    }

    /**
     * Adds the columns that the call gives to {@code fields}: its outputs, the fields of its result, or that result.
     */
    private static Source.FunctionRows source(
            Analysis analysis, Expr call, String name, boolean numbered, List<Range.Field> fields) {
        int id = analysis.newId();
        List<ResultColumn> own = call instanceof Expr.Call routine && hasNamedOutputs(routine.routine())
                ? outputs(analysis, routine)
                : List.of(new ResultColumn(name, call.type(), call.typmod(), 0, 0));
        List<Range.Field> ofRow =
                own.size() == 1 ? Fields.of(analysis, new Expr.ColumnRef(id, 0, call.type(), call.typmod())) : null;
        for (int i = 0; ofRow == null && i < own.size(); i++) {
            fields.add(new Range.Field(
                    own.get(i),
                    new Expr.ColumnRef(id, i, own.get(i).type(), own.get(i).typmod())));
        }
        if (ofRow != null) {
            fields.addAll(ofRow);
        }
        List<Type> types = new ArrayList<>(Selects.typesOf(own));
        if (numbered) {
            types.add(Types.INT8);
        }
        return new Source.FunctionRows(id, call, List.copyOf(types), numbered);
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

    private static List<ResultColumn> outputs(Analysis analysis, Expr.Call call) {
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

        scope.clause = Clause.FROM_FUNCTION;
        Expr call = analysis.coercion.resolved(
                written.call() instanceof Expression.FunctionCall function
                        ? Calls.analyze(scope, function)
                        : Expressions.analyze(scope, written.call()));
        scope.clause = Clause.FROM_SUBQUERY;
        for (Expr inner : call instanceof Expr.Call routine ? routine.arguments() : List.of(call)) {
            Expressions.refuseSets(analysis, inner, "set-returning functions must appear at top level of FROM");
        }
        return withDefinedColumns(analysis, call, written);
    }

    /** Only a function that returns records takes a column definition list, and it must have one. */
    private static Expr withDefinedColumns(Analysis analysis, Expr call, FromItem.Functions.Call written) {
        if (call instanceof Expr.Call routine
                && call.type() == Types.RECORD
                && !Composites.hasColumns(call)
                && !written.columns().isEmpty()) {
            return new Expr.Call(
                    routine.routine(),
                    routine.arguments(),
                    defined(analysis, written.columns()),
                    Type.NO_TYPMOD,
                    routine.form());
        }
        if (call.type() == Types.RECORD
                && !(call instanceof Expr.Call)
                && !written.columns().isEmpty()) {
            return Calls.builtin(
                    analysis,
                    "pg_defined_row",
                    List.of(call),
                    defined(analysis, written.columns()),
                    Type.NO_TYPMOD,
                    Expr.Call.Form.FUNCTION);
        }
        if (!written.columns().isEmpty()) {
            throw new DatabaseException(
                            SqlState.SYNTAX_ERROR,
                            Composites.hasColumns(call)
                                    ? "a column definition list is redundant for a function with OUT parameters"
                                    : call.type() instanceof CompositeType
                                            ? "a column definition list is redundant for a function returning a named composite type"
                                            : "a column definition list is only allowed for functions returning \"record\"")
                    .at(written.columns().getFirst().position());
        }
        if (call.type() == Types.RECORD && !Composites.hasColumns(call)) {
            throw new DatabaseException(
                            SqlState.SYNTAX_ERROR,
                            "a column definition list is required for functions returning \"record\"")
                    .at(written.call().position());
        }
        return call;
    }

    /** The type of a column definition list, which has no name of its own. */
    private static Type defined(Analysis analysis, List<ColumnDefinition> columns) {
        List<CompositeType.Attribute> attributes = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (ColumnDefinition column : columns) {
            if (!names.add(column.name())) {
                throw new DatabaseException(
                        SqlState.DUPLICATE_COLUMN, "column name \"" + column.name() + "\" specified more than once");
            }
            SizedType type = TypeNames.resolve(analysis.resolver, column.type());
            attributes.add(new CompositeType.Attribute(column.name(), type.type(), type.typmod(), false));
        }
        return new CompositeType(
                new TypeIdentity(Types.RECORD.oid(), Types.arrayOf(Types.RECORD).oid(), "record", "record"),
                attributes);
    }

    /** Puts the functions' rows side by side, by a full join on their row numbers, which it adds to {@code numbers}. */
    private static Source zip(Analysis analysis, List<Source.FunctionRows> sources, List<Expr> numbers) {
        Source joined = sources.getFirst();
        for (Source.FunctionRows source : sources) {
            Expr number = new Expr.ColumnRef(source.id(), source.types().size() - 1, Types.INT8, Type.NO_TYPMOD);
            if (!numbers.isEmpty()) {
                joined = new Source.Join(
                        Source.Join.Kind.FULL,
                        joined,
                        source,
                        Operators.apply(analysis, "=", firstOf(numbers), number, 0));
            }
            numbers.add(number);
        }
        return joined;
    }

    private static Expr firstOf(List<Expr> numbers) {
        return numbers.size() == 1
                ? numbers.getFirst()
                : new Expr.Coalesce(List.copyOf(numbers), Types.INT8, Type.NO_TYPMOD);
    }
}
