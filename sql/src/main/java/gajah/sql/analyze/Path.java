package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.syntax.tree.Indirection;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/**
 * The way from a column or variable to the part of it that is assigned to, as in {@code a[1].b = 2}.
 *
 * @param leaf the type of that part
 */
record Path(List<Step> steps, SizedType leaf) {
    /** A field's number, or else -1 and subscripts; and the type of what it leads to. */
    record Step(int field, List<Expr> indexes, boolean slice, SizedType result) {}

    static Path of(Scope scope, String name, SizedType whole, List<Indirection> written, int position) {
        List<Step> steps = new ArrayList<>();
        SizedType current = whole;
        String container = name;
        for (int i = 0; i < written.size(); ) {
            Type base = current.type().baseType();
            int typmod = current.type().baseTypmod(current.typmod());
            if (written.get(i) instanceof Indirection.Field field) {
                steps.add(field(base, field.name(), container, current.type(), position));
                container = field.name();
                i++;
            } else {
                List<Indirection.Index> indexes = new ArrayList<>();
                for (; i < written.size() && written.get(i) instanceof Indirection.Index index; i++) {
                    indexes.add(index);
                }
                if (base == Types.JSONB) {
                    current = new SizedType(base);
                    steps.add(new Step(-1, JsonbSubscripts.indexes(scope, indexes, position), false, current));
                    continue;
                }
                if (base == Types.HSTORE) {
                    current = new SizedType(Types.TEXT);
                    steps.add(new Step(-1, ArrayExpressions.key(scope, indexes, position), false, current));
                    continue;
                }
                Type element = ArrayExpressions.elementType(base, position);
                if (base == Types.NAME || (base == Types.POINT && indexes.size() > 1)) {
                    throw DatabaseException.unsupported("this assignment to a part of a " + base)
                            .at(position);
                }
                boolean slice = ArrayExpressions.isSlice(indexes);

                steps.add(new Step(
                        -1,
                        ArrayExpressions.indexes(scope, indexes),
                        slice,
                        new SizedType(slice ? base : element, typmod)));
            }
            current = steps.getLast().result();
        }
        return new Path(steps, current);
    }

    private static Step field(Type base, String name, String container, Type declared, int position) {
        String refusal = "cannot assign to field \"" + name + "\" of column \"" + container + "\" because ";
        if (!(base instanceof CompositeType composite)) {
            throw new DatabaseException(
                            SqlState.DATATYPE_MISMATCH, refusal + "its type " + declared + " is not a composite type")
                    .at(position);
        }
        int number = composite.fieldNumber(name);
        if (number < 0) {
            throw new DatabaseException(
                            SqlState.UNDEFINED_COLUMN, refusal + "there is no such column in data type " + declared)
                    .at(position);
        }
        CompositeType.Attribute field = composite.fields().get(number);
        return new Step(number, List.of(), false, new SizedType(field.type(), field.typmod()));
    }

    boolean isEmpty() {
        return steps.isEmpty();
    }

    /**
     * The whole with a converted value stored in it. If the whole is of a domain, the result has its base type, so that
     * the domain is checked once, after all assignments.
     */
    Expr store(Analysis analysis, Expr before, Expr value) {
        return store(analysis, before, 0, value);
    }

    private Expr store(Analysis analysis, Expr container, int index, Expr value) {
        if (index == steps.size()) {
            return value;
        }
        Step step = steps.get(index);
        Type type = step.result().type();
        Expr base = Coercion.toBase(container);
        Expr old = step.field() >= 0
                ? Fields.field(analysis, base, step.field(), type, step.result().typmod())
                : ArrayExpressions.subscripted(analysis, base, step.indexes(), step.slice());
        Expr part = analysis.coercion.implicit(store(analysis, old, index + 1, value), type);
        List<Expr> arguments = new ArrayList<>(
                step.field() >= 0 ? List.of(base, Literals.int4(step.field()), part) : List.of(base, part));
        arguments.addAll(step.indexes());
        String function = step.field() >= 0 ? "record_assign" : step.slice() ? "array_assign_slice" : "array_assign";
        function = base.type() == Types.JSONB || base.type() == Types.HSTORE || base.type() == Types.POINT
                ? base.type().name() + "_assign"
                : function;
        return Calls.builtin(analysis, function, arguments, base.type(), base.typmod(), Expr.Call.Form.FUNCTION);
    }
}
