package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Selects the fields of rows. */
final class Fields {
    private Fields() {}

    static Expr select(Scope scope, Expression.FieldSelection selection) {
        String name = selection.field();
        int position = Written.start(selection);
        if (name == null) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "row expansion via \"*\" is not supported here")
                    .at(selection.position());
        }
        Range range = ColumnReferences.wholeRowOf(scope, selection.value());
        List<Range.Field> fields = range == null ? fieldsOf(scope, selection.value()) : null;
        Range.Field field = range != null
                ? range.find(name, position)
                : fields == null ? null : Range.over(scope, null, fields).find(name, position);
        if (field != null) {
            // The whole row is read before its field is taken.
            for (Range.Field each : range == null ? List.<Range.Field>of() : range.fields()) {
                scope.analysis.resolver.demands.read(each.column());
            }
            return ColumnReferences.valueOf(scope, field, position);
        }
        Expr call = Calls.asField(scope, name, selection.value(), position);
        if (call != null) {
            return call;
        }
        Type type = Expressions.analyze(scope, selection.value()).type();
        if (!Types.isRow(type)) {
            throw new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE,
                            "column notation ." + name + " applied to type " + type + ", which is not a composite type")
                    .at(position);
        }
        throw new DatabaseException(
                        SqlState.UNDEFINED_COLUMN,
                        range != null
                                ? "column " + range.shownName() + "." + name + " does not exist"
                                : type == Types.RECORD
                                        ? "could not identify column \"" + name + "\" in record data type"
                                        : "column \"" + name + "\" not found in data type " + type)
                .at(position);
    }

    /** The columns that {@code name.*} or {@code (value).*} stands for; null for any other expression. */
    static @Nullable List<Range.Field> expand(Scope scope, Expression expression) {
        if (expression instanceof Expression.Star star) {
            List<Range.Field> fields = ofVariable(scope, star);
            return fields != null ? fields : ColumnReferences.expand(scope, star);
        }
        if (!(expression instanceof Expression.FieldSelection selection) || selection.field() != null) {
            return null;
        }
        Range range = ColumnReferences.wholeRowOf(scope, selection.value());
        List<Range.Field> fields = range != null ? range.fields() : fieldsOf(scope, selection.value());
        if (fields == null) {
            Type type = Expressions.analyze(scope, selection.value()).type();
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE,
                    type == Types.RECORD
                            ? "record type has not been registered"
                            : "type " + type + " is not composite");
        }
        return fields;
    }

    /** Null if they are not known. */
    private static @Nullable List<Range.Field> fieldsOf(Scope scope, Expression written) {
        List<Range.Field> ofVariable = ofVariable(scope, written);
        if (ofVariable != null) {
            return ofVariable;
        }
        return of(scope.analysis, Expressions.analyze(scope, written));
    }

    /** The fields of a routine's variable, if the expression names one and no table or column. */
    private static @Nullable List<Range.Field> ofVariable(Scope scope, Expression written) {
        Variables variables = scope.analysis.variables();
        List<String> name = written instanceof Expression.Star star
                ? star.qualifier()
                : written instanceof Expression.ColumnReference reference ? reference.names() : List.of();
        if (variables == null || name.isEmpty() || ColumnReferences.isInQuery(scope, name, written.position())) {
            return null;
        }
        List<String> fieldNames = variables.fieldNames(name);
        if (fieldNames == null) {
            Expr variable = variables.named(name);
            return variable == null ? null : of(scope.analysis, variable);
        }
        List<Range.Field> fields = new ArrayList<>();
        for (String field : fieldNames) {
            List<String> path = new ArrayList<>(name);
            path.add(field);
            fields.add(new Range.Field(field, Objects.requireNonNull(variables.named(path))));
        }
        return fields;
    }

    /** Null unless the value is a row whose fields are known. */
    static @Nullable List<Range.Field> of(Analysis analysis, Expr row) {
        List<ResultColumn> shape = shapeOf(analysis, row);
        if (shape == null) {
            return null;
        }
        List<Range.Field> fields = new ArrayList<>();
        for (ResultColumn column : shape) {
            fields.add(new Range.Field(
                    column,
                    Composites.isConstructor(row)
                            ? Composites.membersOf((Expr.Call) row).get(fields.size())
                            : field(analysis, row, fields.size(), column.type(), column.typmod())));
        }
        return fields;
    }

    static Expr field(Analysis analysis, Expr row, int number, Type type, int typmod) {
        return Calls.builtin(
                analysis, "record_field", List.of(row, Literals.int4(number)), type, typmod, Expr.Call.Form.FIELD);
    }

    static int numberOf(Expr.Call selection) {
        return ((Long) Objects.requireNonNull(
                        ((Expr.Constant) selection.arguments().getLast()).value()))
                .intValue();
    }

    /** An anonymous row has known fields if it can be traced back to its constructor. */
    static @Nullable List<ResultColumn> shapeOf(Analysis analysis, Expr row) {
        List<ResultColumn> shape = new ArrayList<>();
        if (row.type().baseType() instanceof CompositeType composite) {
            for (CompositeType.Attribute field : composite.fields()) {
                shape.add(new ResultColumn(field.name(), field.type(), field.typmod(), 0, 0));
            }
            return shape;
        }
        if (row instanceof Expr.Call call && Composites.isConstructor(call)) {
            ArrayValue names = Composites.namesOf(call);
            for (Expr member : Composites.membersOf(call)) {
                String name = names == null
                        ? "f" + (shape.size() + 1)
                        : Utf8.decode((byte[]) names.elements().object(shape.size()));
                shape.add(new ResultColumn(name, member.type(), member.typmod(), 0, 0));
            }
            return shape;
        }
        Expr origin = row.type() != Types.RECORD
                ? null
                : switch (row) {
                    case Expr.ColumnRef column -> analysis.origins.definition(column);
                    case Expr.Subquery subquery -> subquery.query().targets().getFirst();
                    case Expr.Case choice -> choice.branches().getFirst().result();
                    case Expr.Relabel relabel -> relabel.operand();
                    case Expr.Call call
                    when Composites.isOfOutputs(call) -> call.arguments().getLast();
                    default -> null;
                };
        return origin == null ? null : shapeOf(analysis, origin);
    }
}
