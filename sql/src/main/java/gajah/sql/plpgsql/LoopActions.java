package gajah.sql.plpgsql;

import gajah.sql.cursor.Cursors;
import gajah.sql.cursor.OpenCursor;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;

/** Loops, EXIT and CONTINUE. */
final class LoopActions {
    private static final int ROUNDS_BETWEEN_CHECKS = 64;

    private LoopActions() {}

    private static boolean ends(int signal, int label) {
        return signal != Action.NEXT && signal != Action.goOn(label);
    }

    /** What a loop passes on, once its body has last given this signal. */
    private static int after(int signal, int label) {
        return signal == Action.exit(label) || signal == Action.goOn(label) ? Action.NEXT : signal;
    }

    static Action jump(Instruction.Jump jump) {
        int signal = jump.goesOn() ? Action.goOn(jump.label()) : Action.exit(jump.label());
        if (jump.condition() == null) {
            return call -> signal;
        }
        Computation condition = new Computation(jump.condition(), Types.BOOL);
        return call -> {
            call.place = jump.place();
            return condition.isTrue(call) ? signal : Action.NEXT;
        };
    }

    static Action loop(Instruction.Loop loop, Action body) {
        Computation condition = loop.condition() == null ? null : new Computation(loop.condition(), Types.BOOL);
        int label = loop.label();
        return call -> {
            int signal;
            do {
                call.place = loop.place();
                call.context.checkInterrupt();
                signal = condition == null || condition.isTrue(call) ? body.run(call) : Action.exit(label);
            } while (!ends(signal, label));
            return after(signal, label);
        };
    }

    static Action range(Instruction.ForRange loop, Action body) {
        Computation from = new Computation(loop.from(), Types.INT4);
        Computation to = new Computation(loop.to(), Types.INT4);
        Computation by = loop.step() == null ? null : new Computation(loop.step(), Types.INT4);
        return call -> {
            call.place = loop.place();
            long first = bound(call, from, "lower bound");
            long last = bound(call, to, "upper bound");
            long step = by == null ? 1 : bound(call, by, "BY value");
            if (step <= 0) {
                throw new DatabaseException(
                        SqlState.INVALID_PARAMETER_VALUE, "BY value of FOR loop must be greater than zero");
            }
            long rounds = Math.floorDiv(loop.reverse() ? first - last : last - first, step) + 1;
            int signal = count(call, loop, body, first, loop.reverse() ? -step : step, rounds);
            call.setFound(rounds > 0);
            return signal;
        };
    }

    private static int count(
            Activation call, Instruction.ForRange loop, Action body, long first, long step, long rounds) {
        int counter = loop.counter().slot();
        int label = loop.label();
        long value = first;
        for (long round = 0; round < rounds; round++, value += step) {
            call.frame.setLong(counter, value);
            if (round % ROUNDS_BETWEEN_CHECKS == 0) {
                call.context.checkInterrupt();
                int batch = (int) Math.min(ROUNDS_BETWEEN_CHECKS, rounds - round);
                if (body instanceof FusedRun fused && fused.tryRepeat(call, counter, step, batch)) {
                    round += batch - 1;
                    value += (batch - 1) * step;
                    continue;
                }
            }
            int signal = body.run(call);
            if (ends(signal, label)) {
                return after(signal, label);
            }
        }
        return Action.NEXT;
    }

    private static long bound(Activation call, Computation computation, String what) {
        int slot = computation.evaluate(call);
        if (call.frame.nulls[slot]) {
            throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, what + " of FOR loop cannot be null");
        }
        return call.frame.longs[slot];
    }

    static Action rows(Instruction.ForRows loop, Action body) {
        EmbeddedStatement source = EmbeddedStatement.of(loop.source(), loop.cursor() != null);
        RowTarget target = new RowTarget(loop.into());
        return call -> {
            call.place = loop.place();
            int signal = Action.NEXT;
            boolean found = false;
            Instruction.Opening named = loop.cursor();
            boolean wasUnnamed =
                    named != null && call.frame.nulls[named.variable().slot()];
            EmbeddedStatement.Ready query = source.ready(call);
            OpenCursor.Declaration declaration =
                    named == null ? null : CursorActions.declare(call, named, query.text());
            Cursors cursors = Cursors.of(call.context);
            OpenCursor cursor = cursors.beginLoop(declaration, SqlActions.openQuery(call, query));
            try {
                if (named != null) {
                    call.frame.setJava(
                            named.variable().slot(), cursor.declaration().name());
                }
                while (!ends(signal, loop.label()) && cursor.next()) {
                    found = true;
                    target.assign(call, cursor.columns(), cursor.values(), cursor.slots());
                    signal = body.run(call);
                    call.place = loop.place();
                }
                if (!found) {
                    target.assignNulls(call, cursor.columns());
                }
            } finally {
                cursors.endLoop();
            }
            if (named != null && wasUnnamed) {
                call.frame.setNull(named.variable().slot());
            }
            call.setFound(found);
            return after(signal, loop.label());
        };
    }

    static Action elements(Instruction.ForElements loop, Action body) {
        Computation source = new Computation(loop.array());
        RowTarget target = new RowTarget(loop.element());
        boolean spreads = loop.element().targets().size() > 1;
        return call -> {
            call.place = loop.place();
            int slot = source.evaluate(call);
            Type type = call.valueType.baseType();
            ArrayValue array = checkedArray(loop, type, call.frame, slot);
            int stride = 1;
            for (int i = array.dimensions() - loop.slice(); i < array.dimensions(); i++) {
                stride *= array.length(i);
            }
            int signal = Action.NEXT;
            for (int i = 0; i < array.size() && !ends(signal, loop.label()); i += stride) {
                call.place = loop.place();
                call.context.checkInterrupt();
                if (spreads && Types.isRow(array.elementType())) {
                    target.assignFields(
                            call,
                            RowValues.of(
                                    "", array.elementType(), array.elements().boxed(i, array.elementType())));
                } else if (loop.slice() == 0) {
                    target.assign(call, array.elementType(), array.elements(), i);
                } else {
                    target.assign(call, type, slice(array, loop.slice(), i, stride), 0);
                }
                signal = body.run(call);
            }
            call.setFound(array.size() > 0);
            return after(signal, loop.label());
        };
    }

    private static ArrayValue checkedArray(Instruction.ForElements loop, Type type, Values frame, int slot) {
        if (frame.nulls[slot]) {
            throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "FOREACH expression must not be null");
        }
        if (type.elementType() == null) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH, "FOREACH expression must yield an array, not type " + type);
        }
        ArrayValue array = (ArrayValue) frame.object(slot);
        if (loop.slice() > array.dimensions()) {
            throw new DatabaseException(
                    SqlState.ARRAY_ELEMENT_ERROR,
                    "slice dimension (" + loop.slice() + ") is out of the valid range 0.." + array.dimensions());
        }
        boolean takesArrays = loop.element()
                        .targets()
                        .getFirst()
                        .variable()
                        .type()
                        .type()
                        .baseType()
                        .elementType()
                != null;
        if (takesArrays != (loop.slice() > 0)) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH,
                    takesArrays
                            ? "FOREACH loop variable must not be of an array type"
                            : "FOREACH ... SLICE loop variable must be of an array type");
        }
        return array;
    }

    private static Values slice(ArrayValue array, int dimensions, int first, int size) {
        Values elements = new Values(size);
        elements.copy(0, array.elements(), first, size);
        int all = array.dimensions();
        Values slice = new Values(1);
        slice.setObject(
                0,
                new ArrayValue(
                        array.elementType(),
                        elements,
                        Arrays.copyOfRange(array.lengths(), all - dimensions, all),
                        Arrays.copyOfRange(array.lowerBounds(), all - dimensions, all)));
        return slice;
    }
}
