package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.evaluate.Step;
import gajah.sql.plan.Compared;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Comparison;
import gajah.sql.routine.Volatility;
import gajah.sql.spill.KeyTable;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Spares each row the parts of expressions that depend on parameters alone, as all literals of a shared plan do. Such
 * a part is computed when a run first reaches it, so it fails exactly if it would have anyway. A long IN list becomes
 * a hash table in the same way.
 */
final class Invariants {
    /** Stands in for the lifted parts, whose numbers are its columns. */
    static final int SOURCE = -1;

    private static final int MIN_HASHED_LIST = 9;

    /** Counts the runs, so that each part can tell whether its value is from this one. */
    final int runSlot;

    private final Compiler compiler;
    private final List<Expr> parts = new ArrayList<>();
    private final IdentityHashMap<Expr, Boolean> invariance = new IdentityHashMap<>(4);

    Invariants(Compiler compiler) {
        this.compiler = compiler;
        runSlot = compiler.layout.allocate();
    }

    Expr lift(Expr expr) {
        if (expr instanceof Expr.Subquery || expr instanceof Expr.Quantified || isFree(expr)) {
            return expr;
        }
        if (isInvariant(expr)
                || (expr instanceof Expr.ArrayTest test && listOperand(test) != null)
                || rowList(expr) != null) {
            parts.add(expr);
            return new Expr.ColumnRef(SOURCE, parts.size() - 1, expr.type(), expr.typmod());
        }
        return Exprs.mapChildren(expr, this::lift);
    }

    private @Nullable RowList rowList(Expr expr) {
        return expr instanceof Expr.Or || expr instanceof Expr.And
                ? RowList.of(expr, MIN_HASHED_LIST, this::isInvariant)
                : null;
    }

    private static boolean isFree(Expr expr) {
        return expr instanceof Expr.Constant
                || expr instanceof Expr.Parameter
                || (expr instanceof Expr.Relabel relabel && isFree(relabel.operand()));
    }

    /** Remembers, since {@link #lift} asks at each level of what may be a long chain. */
    private boolean isInvariant(Expr expr) {
        if (varies(expr)) {
            return false;
        }
        Boolean known = invariance.get(expr);
        if (known == null) {
            List<Expr> children = new ArrayList<>();
            Exprs.forEachChild(expr, children::add);
            known = true;
            for (int i = 0; known && i < children.size(); i++) {
                known = isInvariant(children.get(i));
            }
            invariance.put(expr, known);
        }
        return known;
    }

    private static boolean varies(Expr node) {
        return switch (node) {
            case Expr.Call call ->
                !(call.routine() instanceof BuiltinRoutine) || call.routine().volatility() != Volatility.IMMUTABLE;
            case Expr.Constant constant -> false;
            case Expr.Parameter parameter -> false;
            case Expr.Relabel relabel -> false;
            case Expr.ArrayOf array -> false;
            default -> true;
        };
    }

    /** The left side of IN or NOT IN, if the list is worth hashing: it is long, or that side must be computed. */
    private @Nullable Expr listOperand(Expr.ArrayTest test) {
        Compared compared = Compared.of(test.test());
        boolean isShort = switch (test.array()) {
            case Expr.ArrayOf list -> list.elements().size() < MIN_HASHED_LIST;
            case Expr.Constant list -> !(list.value() instanceof ArrayValue value) || value.size() < MIN_HASHED_LIST;
            default -> false;
        };
        boolean suits = compared != null
                && !(isShort && isLeaf(compared.left()))
                && compared.comparison() == (test.all() ? Comparison.NOT_EQUAL : Comparison.EQUAL)
                && compared.right() instanceof Expr.Bound element
                && element.id() == test.id()
                && !Exprs.contains(compared.left(), node -> node instanceof Expr.Bound)
                && (isInvariant(test.array()) || isUncorrelatedSubquery(test.array()));
        return compared != null && suits ? compared.left() : null;
    }

    private static boolean isLeaf(Expr expr) {
        return expr instanceof Expr.Relabel relabel
                ? isLeaf(relabel.operand())
                : expr instanceof Expr.ColumnRef || isFree(expr);
    }

    private boolean isUncorrelatedSubquery(Expr expr) {
        return expr instanceof Expr.Subquery
                && compiler.flow.reads(List.of(expr)).isEmpty();
    }

    Step stepFor(Expr.ColumnRef standIn, int resultSlot) {
        Expr part = parts.get(standIn.column());
        if (rowList(part) instanceof RowList list) {
            return list.compile(compiler, resultSlot);
        }
        if (part instanceof Expr.ArrayTest test) {
            Computed operand = compiler.compute(List.of(Objects.requireNonNull(listOperand(test))));
            return new ListLookup(once(test.array()), operand, test.all(), compiler.layout.allocate(), resultSlot);
        }
        return new Recall(once(part), part.type().byValue(), resultSlot);
    }

    private record Recall(Once value, boolean byValue, int resultSlot) implements Step.Folded {
        @Override
        public void run(Frame frame) {
            value.renew(frame);
            frame.nulls[resultSlot] = frame.nulls[value.slot()];
            if (byValue) {
                frame.longs[resultSlot] = frame.longs[value.slot()];
            } else {
                frame.objects[resultSlot] = frame.objects[value.slot()];
            }
        }
    }

    private Once once(Expr expr) {
        ProgramBuilder builder = compiler.builder();
        int slot = builder.compute(expr);
        return new Once(builder.build(), slot, compiler.layout.allocate(), runSlot);
    }

    private record Once(Program program, int slot, int computedInSlot, int runSlot) {
        /** Returns whether it computed the value now. */
        boolean renew(Frame frame) {
            if (frame.longs[computedInSlot] == frame.longs[runSlot]) {
                return false;
            }
            program.run(frame);
            frame.longs[computedInSlot] = frame.longs[runSlot];
            return true;
        }
    }

    private static final class ListKeys {
        final KeyTable table = new KeyTable();
        final ByteSink key = new ByteSink();
        boolean hasNull;

        ListKeys(ArrayValue list, @Nullable Collation collation) {
            Type element = list.elementType().withCollation(collation);
            ByteSink noPayload = new ByteSink(0);
            for (int i = 0; i < list.size(); i++) {
                if (list.elements().nulls[i]) {
                    hasNull = true;
                    continue;
                }
                key.clear();
                element.appendKey(list.elements(), i, key);
                if (!containsKey()) {
                    table.add(key, KeyTable.hash(key), noPayload);
                }
            }
        }

        boolean containsKey() {
            return table.find(key, KeyTable.hash(key)) != KeyTable.ABSENT;
        }
    }

    private record ListLookup(Once list, Computed operand, boolean negated, int keysSlot, int resultSlot)
            implements Step {
        @Override
        public void run(Frame frame) {
            if (list.renew(frame)) {
                frame.setObject(
                        keysSlot,
                        frame.nulls[list.slot()]
                                ? null
                                : new ListKeys(
                                        (ArrayValue) frame.object(list.slot()),
                                        operand.firstType().collation()));
            }
            if (frame.nulls[keysSlot]) {
                frame.setNull(resultSlot);
                return;
            }
            ListKeys keys = (ListKeys) frame.object(keysSlot);
            boolean known = operand.joinKey(frame, keys.key);
            boolean found = known && keys.containsKey();
            frame.setLong(resultSlot, found != negated ? 1 : 0);
            frame.nulls[resultSlot] = !found && (keys.hasNull || (!known && keys.table.count() > 0));
        }
    }
}
