package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rows as values: constructors, whole rows of FROM items, the results of functions with several outputs, and fields. */
final class Composites {
    private Composites() {}

    /** The fields of a row constructor, in which {@code name.*} stands for several. */
    static List<Expr> fields(Scope scope, Expression.RowConstructor row) {
        List<Expr> fields = new ArrayList<>();
        for (Expression field : row.fields()) {
            if (field instanceof Expression.Star star) {
                fields.addAll(valuesOf(scope, ColumnReferences.expand(scope, star), star));
            } else {
                fields.add(Expressions.analyze(scope, field));
            }
        }
        return fields;
    }

    static List<Expr> valuesOf(Scope scope, List<Range.Field> fields, Expression written) {
        List<Expr> values = new ArrayList<>();
        for (Range.Field field : fields) {
            values.add(scope.analysis.written(ColumnReferences.valueOf(scope, field, written.position()), written));
        }
        return values;
    }

    static Expr row(Analysis analysis, List<Expr> fields) {
        List<Expr> typed = new ArrayList<>(fields);
        typed.replaceAll(analysis.coercion::resolved);
        return Calls.builtin(analysis, "make_row", typed, Types.RECORD, Type.NO_TYPMOD, Expr.Call.Form.ROW);
    }

    /** Where an outer join found no match, the row is NULL, not a row of NULLs. */
    static Expr wholeRow(Scope scope, Range range, Expression written) {
        List<Expr> values = valuesOf(scope, range.fields(), written);
        if (range.scalar()) {
            return values.getFirst();
        }
        Expr row = row(scope.analysis, values);
        BitSet nullable = range.scope().nullableSources;
        if (range.source() == Range.NO_SOURCE
                ? nullable.isEmpty() && range.scope().clause != Clause.RETURNING
                : !nullable.get(range.source())) {
            return row;
        }
        if (range.table() == null) {
            throw DatabaseException.unsupported("a reference to a whole row that may be absent")
                    .at(written.position());
        }
        Expr address = new Expr.ColumnRef(range.source(), SystemColumn.CTID.number(), Types.TID, Type.NO_TYPMOD);
        Expr.Case.When present =
                new Expr.Case.When(new Expr.Test(address, Expr.Test.Outcome.NULL, true, Types.BOOL), row);
        return new Expr.Case(List.of(present), Literals.nullOf(Types.RECORD), Types.RECORD, Type.NO_TYPMOD);
    }

    static boolean hasColumns(Expr expr) {
        return expr instanceof Expr.Call call && call.routine().outputs().size() > 1;
    }

    static Expr call(Scope scope, Expression.FunctionCall written) {
        Expr call = Calls.analyze(scope, written);
        return hasColumns(call)
                ? fromOutputs(scope, (Expr.Call) call, written, outputs -> row(scope.analysis, outputs))
                : call;
    }

    /** Such a function runs only as a source of rows, so a value made of its outputs is a subquery. */
    private static Expr fromOutputs(Scope scope, Expr.Call call, Expression written, Function<List<Expr>, Expr> pick) {
        Analysis analysis = scope.analysis;
        scope.clause.checkSubquery(written.position());
        for (Expr argument : call.arguments()) {
            Expressions.refuseSets(analysis, argument, "set-returning functions must appear at top level of FROM");
        }
        // A subquery that reads no column would run once, not for each row.
        if (!scope.visible.isEmpty()
                && Exprs.volatility(call) == Volatility.VOLATILE
                && Exprs.outerReferences(call).isEmpty()) {
            throw DatabaseException.unsupported(
                            "repeating a volatile function with several output columns outside FROM")
                    .at(written.position());
        }
        Source.FunctionRows rows =
                new Source.FunctionRows(analysis.newId(), call, List.copyOf(Calls.outputTypes(analysis, call)), false);
        List<Expr> outputs = new ArrayList<>();
        for (Type type : rows.types()) {
            outputs.add(new Expr.ColumnRef(rows.id(), outputs.size(), type, Type.NO_TYPMOD));
        }
        Expr value = pick.apply(outputs);
        if (!call.routine().returnsSet()) {
            return Subqueries.scalar(analysis, rows, value);
        }
        if (value.type().arrayType() == null) {
            throw DatabaseException.unsupported(
                            "selecting a field of type " + value.type() + " from a set outside FROM")
                    .at(written.position());
        }
        Expr all = new Expr.Subquery(
                Expr.Subquery.Kind.ARRAY,
                Subqueries.selectOne(analysis, rows, value),
                Types.arrayOf(value.type()),
                Type.NO_TYPMOD);
        return Calls.builtin(analysis, "unnest", List.of(all), value.type(), Type.NO_TYPMOD, Expr.Call.Form.FUNCTION);
    }

    static Expr field(Scope scope, Expression.FieldSelection selection) {
        String name = selection.field();
        if (name == null) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "row expansion via \"*\" is not supported here")
                    .at(selection.position());
        }
        int position = Written.start(selection);
        Range.Field field = Range.over(scope, null, expand(scope, selection)).find(name, position);
        if (field == null) {
            throw new DatabaseException(
                            SqlState.UNDEFINED_COLUMN, "could not identify column \"" + name + "\" in record data type")
                    .at(position);
        }
        return field.value();
    }

    /** All the fields of the value that a selection is made from. */
    static List<Range.Field> expand(Scope scope, Expression.FieldSelection selection) {
        Expression written = selection.value();
        List<Range.Field> fields = new ArrayList<>();
        Range range = ColumnReferences.wholeRowOf(scope, written);
        if (range != null) {
            for (Expr value : valuesOf(scope, range.fields(), written)) {
                fields.add(new Range.Field(range.fields().get(fields.size()).column(), value));
            }
            return fields;
        }
        Expr value = written instanceof Expression.FunctionCall call
                ? Calls.analyze(scope, call)
                : Expressions.analyze(scope, written);
        if (value instanceof Expr.Call call && hasColumns(call)) {
            List<ResultColumn> columns = FunctionSources.outputs(scope.analysis, call);
            for (int i = 0; i < columns.size(); i++) {
                int index = i;
                ResultColumn output = columns.get(i);
                if (selection.field() == null || selection.field().equals(output.name())) {
                    fields.add(
                            new Range.Field(output, fromOutputs(scope, call, written, outputs -> outputs.get(index))));
                }
            }
        } else if (value instanceof Expr.Call call && call.form() == Expr.Call.Form.ROW) {
            for (Expr member : call.arguments()) {
                fields.add(new Range.Field(new ResultColumn("f" + (fields.size() + 1), member.type()), member));
            }
        } else {
            throw notComposite(value.type(), selection.field()).at(Written.start(selection));
        }
        return fields;
    }

    private static DatabaseException notComposite(Type type, @Nullable String field) {
        if (type == Types.RECORD) {
            return DatabaseException.unsupported("selecting a field of a computed row");
        }
        return new DatabaseException(
                SqlState.WRONG_OBJECT_TYPE,
                field == null
                        ? "type " + type + " is not composite"
                        : "column notation ." + field + " applied to type " + type + ", which is not a composite type");
    }
}
