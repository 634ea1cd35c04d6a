package gajah.sql.analyze;

import gajah.sql.function.OutputRows;
import gajah.sql.query.Expr;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as values: constructors, whole rows of FROM items, and the results of functions with several outputs. */
final class Composites {
    private Composites() {}

    /** Whether the node builds a row, whose members are then at hand. */
    static boolean isConstructor(Expr expr) {
        return expr instanceof Expr.Call call
                && (call.form() == Expr.Call.Form.ROW || call.form() == Expr.Call.Form.WHOLE_ROW);
    }

    /** Stored text writes a row with named fields as a call, since ROW has no place for the names. */
    static boolean isNamedRow(Routine routine, List<Expr> arguments) {
        return routine instanceof BuiltinRoutine
                && routine.name().equals("make_named_row")
                && arguments.getFirst() instanceof Expr.Constant constant
                && constant.value() instanceof ArrayValue names
                && names.size() == arguments.size() - 1
                && !names.hasNulls();
    }

    static List<Expr> membersOf(Expr.Call constructor) {
        List<Expr> arguments = constructor.arguments();
        return namesOf(constructor) == null ? arguments : arguments.subList(1, arguments.size());
    }

    /** The names of the fields of an anonymous row that has them. */
    static @Nullable ArrayValue namesOf(Expr.Call constructor) {
        return constructor.routine().name().equals("make_named_row")
                ? (ArrayValue) ((Expr.Constant) constructor.arguments().getFirst()).value()
                : null;
    }

    /** The fields of a row constructor, in which {@code name.*} stands for several. */
    static List<Expr> fields(Scope scope, Expression.RowConstructor row) {
        List<Expr> fields = new ArrayList<>();
        for (Expression field : row.fields()) {
            List<Range.Field> expanded = Fields.expand(scope, field);
            if (expanded == null) {
                fields.add(Expressions.analyze(scope, field));
            } else {
                fields.addAll(valuesOf(scope, expanded, field));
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

    /** Literals stay untyped, since a cast to a row type may yet give them its fields' types. */
    static Expr row(Analysis analysis, List<Expr> members, Type type) {
        return Calls.builtin(analysis, "make_row", members, type, Type.NO_TYPMOD, Expr.Call.Form.ROW);
    }

    private static Expr namedRow(Analysis analysis, List<String> names, List<Expr> members, Expr.Call.Form form) {
        List<Expr> arguments = new ArrayList<>(members);
        arguments.addFirst(
                new Expr.Constant(Types.arrayOf(Types.TEXT), Type.NO_TYPMOD, ArrayValue.of(Types.TEXT, names)));
        return Calls.builtin(analysis, "make_named_row", arguments, Types.RECORD, Type.NO_TYPMOD, form);
    }

    /** Where an outer join found no match, the row is NULL, not a row of NULLs. */
    static Expr wholeRow(Scope scope, Range range, Expression written) {
        Analysis analysis = scope.analysis;
        List<Expr> values = valuesOf(scope, range.fields(), written);
        Type type = range.rowType();
        if (type == null) {
            return values.getFirst();
        }
        Expr row = type == Types.RECORD
                ? namedRow(
                        analysis,
                        range.fields().stream().map(Range.Field::name).toList(),
                        values,
                        Expr.Call.Form.WHOLE_ROW)
                : Calls.builtin(analysis, "make_row", values, type, Type.NO_TYPMOD, Expr.Call.Form.WHOLE_ROW);
        Expr witness = range.witness() != null ? range.witness() : range.scope().witnessOf(range);
        if (witness == null) {
            return row;
        }
        Expr.Case.When present =
                new Expr.Case.When(new Expr.Test(witness, Expr.Test.Outcome.NULL, true, Types.BOOL), row);
        return new Expr.Case(List.of(present), Literals.nullOf(type), type, Type.NO_TYPMOD);
    }

    static boolean hasColumns(Expr expr) {
        return expr instanceof Expr.Call call && call.routine().outputs().size() > 1;
    }

    static Expr call(Scope scope, Expression.FunctionCall written) {
        return valueOf(scope.analysis, Calls.analyze(scope, written));
    }

    /** A function with several output columns gives a source of rows, of which this makes values. */
    private static Expr valueOf(Analysis analysis, Expr result) {
        if (!(result instanceof Expr.Call call && hasColumns(call))) {
            return result;
        }
        List<String> names =
                call.routine().outputs().stream().map(Routine.Output::name).toList();
        List<Expr> nulls = Calls.outputTypes(analysis, call).stream()
                .<Expr>map(Literals::nullOf)
                .toList();
        Expr shape = namedRow(analysis, names, nulls, Expr.Call.Form.ROW);
        return Calls.builtin(
                analysis,
                call.routine().returnsSet() ? OutputRows.EACH : OutputRows.ONE,
                List.of(call, shape),
                Types.RECORD,
                Type.NO_TYPMOD,
                Expr.Call.Form.FUNCTION);
    }

    /** Whether it came from {@link #valueOf}. */
    static boolean isOfOutputs(Expr expr) {
        return expr instanceof Expr.Call call
                && !call.arguments().isEmpty()
                && hasColumns(call.arguments().getFirst());
    }
}
