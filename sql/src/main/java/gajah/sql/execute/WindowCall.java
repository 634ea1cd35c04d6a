package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.plan.Output;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.Window;
import gajah.sql.routine.Accumulator;
import gajah.sql.routine.Invoker;
import gajah.sql.routine.Routine;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One session's state for one call over a window: its arguments for each row of the partition, and its frame. */
final class WindowCall implements WindowFunction.Partition {
    private static final int[] NO_ARGUMENTS = {};

    /** Shared by all sessions. */
    static final class Shape {
        private final Window window;
        private final Invoker maker;
        private final boolean aggregates;
        private final @Nullable Program filter;
        private final Computed arguments;
        private final Computed offsets;
        private final int resultSlot;

        Shape(Compiler compiler, Output output) {
            Expr.WindowCall call = (Expr.WindowCall) output.value();
            window = call.window();
            boolean moves = window.start().side() != Window.Side.UNBOUNDED_PRECEDING && !compiler.flow.isVolatile(call);
            maker = AggregateCall.maker(call.routine(), call.arguments(), call.type(), moves);
            aggregates = call.routine().kind() == Routine.Kind.AGGREGATE;
            filter = compiler.test(Exprs.conjuncts(call.filter()));
            arguments = compiler.compute(call.arguments());
            Expr none = new Expr.Constant(Types.INT8, Type.NO_TYPMOD, null);
            offsets = compiler.compute(List.of(
                    Objects.requireNonNullElse(window.start().offset(), none),
                    Objects.requireNonNullElse(window.end().offset(), none)));
            resultSlot = compiler.slot(output.column());
        }

        boolean needsSortKey() {
            return window.unit() == Window.Unit.RANGE
                    && (window.start().offset() != null || window.end().offset() != null);
        }
    }

    private final Frame frame;
    private final Shape shape;
    private final WindowPartition partition;
    private final FrameEdge startEdge;
    private final FrameEdge endEdge;
    /** The arguments, and with a filter also whether the row passed it. */
    private final NumberedRows operands;

    private final Values operand;
    private final int[] operandSlots;
    private final int[] argumentSlots;
    private final NumberedRows.Cursor current;
    private final NumberedRows.Cursor head;
    private final NumberedRows.Cursor tail;
    private final @Nullable WindowFunction function;
    private final Values result = new Values(1);
    /** The frame is these rows, as from and to: those before the excluded ones, the current row, and those after. */
    private final long[] spans = new long[6];

    private @Nullable Accumulator state;
    private long stateStart;
    private long stateEnd;

    WindowCall(Run run, Shape shape, WindowPartition partition) {
        this.shape = shape;
        this.partition = partition;
        frame = run.frame;
        startEdge = new FrameEdge(run, shape.window, false, partition);
        endEdge = new FrameEdge(run, shape.window, true, partition);
        List<Type> types = new ArrayList<>(shape.arguments.types());
        if (shape.filter != null) {
            types.add(Types.BOOL);
        }
        operands = new NumberedRows(run, types);
        operand = new Values(types.size());
        operandSlots = new int[types.size()];
        Arrays.setAll(operandSlots, i -> i);
        argumentSlots = Arrays.copyOf(operandSlots, shape.arguments.slots.length);
        current = operands.cursor();
        head = operands.cursor();
        tail = operands.cursor();
        function = shape.aggregates ? null : (WindowFunction) make();
    }

    private Object make() {
        shape.maker.invoke(frame.context, frame, NO_ARGUMENTS, shape.resultSlot);
        return frame.object(shape.resultSlot);
    }

    void open() {
        shape.offsets.run(frame);
        startEdge.setOffset(frame, shape.offsets.slots[0]);
        endEdge.setOffset(frame, shape.offsets.slots[1]);
    }

    void clear() {
        operands.clear();
        startEdge.startPartition();
        endEdge.startPartition();
        state = null;
    }

    /** Takes the arguments of the row that is in the frame. */
    void add() {
        boolean passes = shape.filter == null || shape.filter.run(frame);
        if (passes) {
            shape.arguments.run(frame);
            for (int i : argumentSlots) {
                operand.copy(i, frame, shape.arguments.slots[i]);
            }
        }
        if (shape.filter != null) {
            operand.setLong(argumentSlots.length, passes ? 1 : 0);
        }
        operands.add(operand, operandSlots);
    }

    /** Puts the result for the partition's current row in the frame. */
    void compute() {
        if (function != null) {
            function.compute(this, frame, shape.resultSlot);
            return;
        }
        findFrame();
        if (shape.window.exclusion() == Window.Exclusion.NO_OTHERS) {
            slide(spans[0], spans[1]);
        } else {
            Accumulator fresh = (Accumulator) make();
            for (int span = 0; span < spans.length; span += 2) {
                addRows(fresh, spans[span], spans[span + 1]);
            }
            fresh.result(result, 0);
        }
        frame.copy(shape.resultSlot, result, 0);
    }

    /** Moves the aggregate's state to the rows given, starting over only if it cannot take rows back. */
    private void slide(long start, long end) {
        Accumulator kept = state;
        if (kept != null && start == stateStart && end == stateEnd) {
            return;
        }
        while (kept != null && stateStart < start && start < stateEnd && takeBack(kept, tail.read(stateStart))) {
            stateStart++;
        }
        if (kept == null || stateStart != start || end < stateEnd) {
            kept = (Accumulator) make();
            state = kept;
            stateStart = start;
            stateEnd = start;
        }
        addRows(kept, stateEnd, end);
        stateEnd = end;
        kept.result(result, 0);
    }

    private boolean takeBack(Accumulator target, Values row) {
        return !passed(row) || target.remove(row, argumentSlots);
    }

    private void addRows(Accumulator target, long from, long to) {
        for (long row = from; row < to; row++) {
            frame.context.checkInterrupt();
            Values values = head.read(row);
            if (passed(values)) {
                target.add(values, argumentSlots);
            }
        }
    }

    private boolean passed(Values row) {
        return shape.filter == null || row.longs[argumentSlots.length] != 0;
    }

    private void findFrame() {
        long start = startEdge.find();
        long end = Math.max(start, endEdge.find());
        long row = currentRow();
        Window.Exclusion exclusion = shape.window.exclusion();
        boolean onlyRow = exclusion == Window.Exclusion.CURRENT_ROW;
        boolean none = exclusion == Window.Exclusion.NO_OTHERS;
        spans[0] = start;
        spans[1] = none ? end : Math.clamp(onlyRow ? row : peersStart(), start, end);
        spans[2] = row;
        spans[3] = exclusion == Window.Exclusion.TIES && row >= start && row < end ? row + 1 : row;
        spans[4] = none ? end : Math.clamp(onlyRow ? row + 1 : peersEnd(), start, end);
        spans[5] = end;
    }

    @Override
    public long frameRow(long place) {
        findFrame();
        long left = place;
        for (int span = 0; span < spans.length; span += 2) {
            if (left < spans[span + 1] - spans[span]) {
                return spans[span] + left;
            }
            left -= spans[span + 1] - spans[span];
        }
        return -1;
    }

    @Override
    public long lastFrameRow() {
        findFrame();
        for (int span = spans.length - 2; span >= 0; span -= 2) {
            if (spans[span] < spans[span + 1]) {
                return spans[span + 1] - 1;
            }
        }
        return -1;
    }

    @Override
    public Values arguments(long row) {
        return head.read(row);
    }

    @Override
    public Values currentArguments() {
        return current.read(currentRow());
    }

    @Override
    public long size() {
        return partition.size();
    }

    @Override
    public boolean has(long row) {
        return partition.has(row);
    }

    @Override
    public long currentRow() {
        return partition.currentRow();
    }

    @Override
    public long peersStart() {
        return partition.peersStart();
    }

    @Override
    public long peersEnd() {
        return partition.peersEnd();
    }

    @Override
    public long peerGroup() {
        return partition.peerGroup();
    }
}
