package gajah.sql.plpgsql;

import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets {@code s := s || more} add to a long text without copying it. From the second such assignment with no read in
 * between, the variable's slot holds a {@link ByteSink}. Whoever reads variables first has them {@link #settle
 * settled}.
 */
final class GrowingTexts {
    private static final int MIN_BYTES = 4096;
    private static final Set<String> JOINS = Set.of("textcat", "textanycat");

    /** The slots that have been appended to, and not read since. */
    private final BitSet unread = new BitSet();

    /** An assignment to a variable of its own value and a tail, which the program computes. */
    record Append(int slot, Program tail, int tailSlot) {
        /** Null unless the expression has that form. */
        static @Nullable Append of(Expr expr, int slot, ProgramBuilder builder) {
            Expr tail = GrowingTexts.tail(expr, slot);
            if (tail == null || Exprs.contains(tail, node -> Computation.slotOf(node) == slot)) {
                return null;
            }
            int tailSlot = builder.compute(tail);
            return new Append(slot, builder.build(), tailSlot);
        }

        /** Returns false if the assignment is still to be done in the ordinary way. */
        boolean tryRun(Activation call, int[] readSlots) {
            Values frame = call.frame;
            if (!isLong(frame, slot)) {
                return false;
            }
            if (call.texts == null) {
                call.texts = new GrowingTexts();
            }
            GrowingTexts texts = call.texts;
            if (!texts.unread.get(slot)) {
                return false;
            }
            for (int read : readSlots) {
                if (read != slot) {
                    texts.settle(frame, read);
                }
            }
            tail.run(call.frame);
            if (frame.nulls[tailSlot]) {
                frame.setNull(slot);
            } else {
                ByteSink text = frame.object(slot) instanceof byte[] start
                        ? new ByteSink(start.length).put(start)
                        : (ByteSink) frame.object(slot);
                frame.setObject(slot, text.put((byte[]) frame.object(tailSlot)));
            }
            return true;
        }
    }

    /** A chain of {@code ||} that starts with the variable, with an empty text in its place; else null. */
    static @Nullable Expr tail(Expr expr, int slot) {
        if (!(bare(expr) instanceof Expr.Call call
                && call.routine() instanceof BuiltinRoutine
                && JOINS.contains(call.routine().name()))) {
            return null;
        }
        Expr left = call.arguments().getFirst();
        Expr start = slot >= 0 && Computation.slotOf(bare(left)) == slot
                ? new Expr.Constant(Types.TEXT, Type.NO_TYPMOD, Bytes.EMPTY)
                : tail(left, slot);
        return start == null
                ? null
                : new Expr.Call(
                        call.routine(),
                        List.of(start, call.arguments().getLast()),
                        call.type(),
                        call.typmod(),
                        call.form());
    }

    private static Expr bare(Expr expr) {
        return expr instanceof Expr.Relabel relabel ? bare(relabel.operand()) : expr;
    }

    static boolean isLong(Values frame, int slot) {
        return !frame.nulls[slot] && !(frame.object(slot) instanceof byte[] text && text.length < MIN_BYTES);
    }

    void noteAppended(int slot) {
        unread.set(slot);
    }

    /** Makes the slot hold an ordinary value. */
    void settle(Values frame, int slot) {
        if (unread.get(slot)) {
            unread.clear(slot);
            if (frame.objects[slot] instanceof ByteSink text) {
                frame.objects[slot] = frame.nulls[slot] ? null : text.toByteArray();
            }
        }
    }

    void settle(Values frame, int[] slots) {
        for (int slot : slots) {
            settle(frame, slot);
        }
    }

    /** The frame outlives the call. */
    void drop(Values frame) {
        unread.stream().forEach(slot -> frame.setObject(slot, null));
    }
}
