package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Step;
import gajah.sql.plan.Compared;
import gajah.sql.query.Expr;
import gajah.sql.routine.Comparison;
import gajah.sql.spill.KeyTable;
import gajah.sql.type.Type;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A long OR whose arms all equate the same columns with fixed values, as {@code (a, b) IN (...)} is, or the AND of
 * inequalities that is its negation. A hash table answers it.
 */
record RowList(List<Expr> columns, List<List<Expr>> rows, boolean negated) {
    /** Null unless the condition has that form, with at least so many arms. */
    static @Nullable RowList of(Expr condition, int minRows, Predicate<Expr> isFixed) {
        boolean negated = condition instanceof Expr.And;
        List<Expr> arms = operands(condition, negated);
        if (arms.size() < minRows) {
            return null;
        }
        List<Expr> columns = new ArrayList<>();
        List<List<Expr>> rows = new ArrayList<>();
        for (Expr arm : arms) {
            List<Expr> armsColumns = rows.isEmpty() ? columns : new ArrayList<>();
            List<Expr> values = new ArrayList<>();
            for (Expr test : operands(arm, !negated)) {
                if (!(Compared.of(test) instanceof Compared compared
                        && compared.comparison() == (negated ? Comparison.NOT_EQUAL : Comparison.EQUAL)
                        && compared.left() instanceof Expr.ColumnRef
                        && isFixed.test(compared.right()))) {
                    return null;
                }
                armsColumns.add(compared.left());
                values.add(compared.right());
            }
            if (!armsColumns.equals(columns)) {
                return null;
            }
            rows.add(values);
        }
        return new RowList(columns, rows, negated);
    }

    private static List<Expr> operands(Expr expr, boolean ofAnd) {
        if (ofAnd) {
            return expr instanceof Expr.And and ? and.operands() : List.of(expr);
        }
        return expr instanceof Expr.Or or ? or.operands() : List.of(expr);
    }

    Step compile(Compiler compiler, int resultSlot) {
        List<Computed> values = new ArrayList<>();
        for (List<Expr> row : rows) {
            values.add(Computed.of(compiler.builder(), row));
        }
        return new Lookup(
                compiler.compute(columns),
                values,
                negated,
                compiler.invariants.runSlot,
                compiler.layout.allocate(),
                resultSlot);
    }

    private static final class Keys {
        final KeyTable table = new KeyTable();
        final ByteSink key = new ByteSink();
        final List<Computed> withNulls = new ArrayList<>();

        Keys(List<Computed> rows, Frame frame) {
            ByteSink noPayload = new ByteSink(0);
            for (Computed row : rows) {
                if (!row.joinKey(frame, key)) {
                    withNulls.add(row);
                } else if (!containsKey()) {
                    table.add(key, KeyTable.hash(key), noPayload);
                }
            }
        }

        boolean containsKey() {
            return table.find(key, KeyTable.hash(key)) != KeyTable.ABSENT;
        }
    }

    /** The slot of the keys also holds the number of the run that they are from. */
    private record Lookup(
            Computed columns, List<Computed> rows, boolean negated, int runSlot, int keysSlot, int resultSlot)
            implements Step {
        @Override
        public void run(Frame frame) {
            if (frame.nulls[keysSlot] || frame.longs[keysSlot] != frame.longs[runSlot]) {
                frame.setObject(keysSlot, new Keys(rows, frame));
                frame.longs[keysSlot] = frame.longs[runSlot];
            }
            Keys keys = (Keys) frame.object(keysSlot);
            boolean known = columns.joinKey(frame, keys.key);
            boolean found = known && keys.containsKey();
            frame.setLong(resultSlot, found != negated ? 1 : 0);
            frame.nulls[resultSlot] = !found && mayEqualAny(known ? keys.withNulls : rows, frame);
        }

        /** Whether a row differs from the columns only where either is NULL. */
        private boolean mayEqualAny(List<Computed> candidates, Frame frame) {
            List<Type> types = candidates.isEmpty() ? List.of() : columns.types();
            for (Computed row : candidates) {
                boolean mayEqual = true;
                for (int i = 0; mayEqual && i < row.slots.length; i++) {
                    int own = columns.slots[i];
                    mayEqual = frame.nulls[own]
                            || frame.nulls[row.slots[i]]
                            || types.get(i).compare(frame, own, frame, row.slots[i]) == 0;
                }
                if (mayEqual) {
                    return true;
                }
            }
            return false;
        }
    }
}
