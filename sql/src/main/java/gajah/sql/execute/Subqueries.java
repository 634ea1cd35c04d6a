package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Subplan;
import gajah.sql.query.Expr;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Computes the subqueries that are part of expressions. */
final class Subqueries {
    /** One session's state for one subquery. */
    interface Evaluator {
        /** Puts the value in the result's slot. */
        void evaluate(int resultSlot);
    }

    private Subqueries() {}

    static Function<Run, Evaluator> compile(Compiler compiler, Subplan subplan) {
        return switch (subplan) {
            case Subplan.Value value -> {
                Blueprint rows = compiler.compile(value.root(), ColumnSet.of(value.columns()));
                Saved column = compiler.saved(value.columns());
                Freshness.Inputs inputs = compiler.inputs(value.root());
                yield run -> new Value(run, value.kind(), rows.build(run), column, inputs);
            }
            case Subplan.Test test -> QuantifiedTest.compile(compiler, test);
        };
    }

    /** A scalar, EXISTS or ARRAY subquery, whose value is kept while what it reads from outside stays the same. */
    private static final class Value implements Evaluator {
        private final Frame frame;
        private final Expr.Subquery.Kind kind;
        private final Operator rows;
        private final Saved column;
        private final Freshness freshness;
        private final Values value = new Values(1);

        Value(Run run, Expr.Subquery.Kind kind, Operator rows, Saved column, Freshness.Inputs inputs) {
            this.kind = kind;
            this.rows = rows;
            this.column = column;
            frame = run.frame;
            freshness = new Freshness(run, inputs);
        }

        @Override
        public void evaluate(int resultSlot) {
            if (freshness.renew()) {
                rows.open();
                switch (kind) {
                    case EXISTS -> value.setLong(0, rows.next() ? 1 : 0);
                    case SCALAR -> readOnlyRow();
                    case ARRAY -> value.setObject(0, readArray());
                }
            }
            frame.copy(resultSlot, value, 0);
        }

        private void readOnlyRow() {
            if (!rows.next()) {
                value.setNull(0);
                return;
            }
            value.copy(0, frame, column.slots[0]);
            if (rows.next()) {
                throw new DatabaseException(
                        SqlState.CARDINALITY_VIOLATION,
                        "more than one row returned by a subquery used as an expression");
            }
        }

        private ArrayValue readArray() {
            Type type = column.types.getFirst();
            Type inner = type.isPlainArray() ? type.elementType() : null;
            List<@Nullable Object> items = new ArrayList<>();
            while (rows.next()) {
                ArrayValue.checkSize(items.size() + 1L);
                HeapRoom.requireForItem(items.size());
                if (inner != null && frame.nulls[column.slots[0]]) {
                    throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "cannot accumulate null arrays");
                }
                items.add(frame.boxed(column.slots[0], type));
            }
            Values elements = new Values(items.size());
            for (int i = 0; i < items.size(); i++) {
                elements.setBoxed(i, items.get(i));
            }
            return inner == null ? ArrayValue.of(type, elements) : ArrayValue.stack(inner, elements);
        }
    }
}
