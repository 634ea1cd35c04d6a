package gajah.sql.evaluate;

import gajah.sql.query.Expr;
import gajah.sql.type.Type;
import gajah.sql.type.ValueVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program that reads a row of a batch, and may write its results to vectors. It finds the vectors, and the numbers of
 * the rows, in slots of its own. Shared by sessions.
 */
public final class BatchProgram implements BatchStage {
    /** A batch ends when one of its computed columns has this much. */
    private static final int MOST_WRITTEN_BYTES = ValueVector.OFFSET_LIMIT / 4;

    /** A column of a batch, and the slot that holds its vector while the program runs. */
    private record Port(int slot, int holder) {}

    /** Collects the steps, which run in the order given. */
    public static final class Builder {
        private final FrameLayout layout;
        private final Lowering lowering;
        private final ProgramBuilder program;
        private final int rowSlot;
        private final List<Port> inputs = new ArrayList<>();
        private final List<Port> outputs = new ArrayList<>();

        public Builder(FrameLayout layout, Bindings bindings) {
            this.layout = layout;
            lowering = new Lowering(layout, bindings);
            program = new ProgramBuilder(lowering, bindings);
            rowSlot = layout.allocate(2);
        }

        /**
         * Puts the row's value in the column's slot, unless an earlier step has.
         *
         * @param shared whether anything reads it there but the calls, tests and choices of this program
         */
        public void load(int slot, Type type, boolean shared) {
            if (!hasLoaded(slot)) {
                inputs.add(new Port(slot, layout.allocate()));
                lowering.load(new CoreStep.Load(inputs.getLast().holder(), rowSlot, type, slot));
            }
            if (shared) {
                lowering.use().share(slot);
            }
        }

        private boolean hasLoaded(int slot) {
            for (Port input : inputs) {
                if (input.slot() == slot) {
                    return true;
                }
            }
            return false;
        }

        public void require(Expr condition) {
            program.require(condition);
        }

        /** After all conditions: makes a new column. Its type's form must not be {@code OTHER}. */
        public void store(Expr value, int slot) {
            outputs.add(new Port(slot, layout.allocate()));
            lowering.add(new CoreStep.Store(
                    outputs.getLast().holder(), rowSlot + 1, ValueVector.Form.of(value.type()), lowering.lower(value)));
        }

        public BatchProgram build() {
            return new BatchProgram(this);
        }
    }

    private final Program program;

    /** The number of the row that is read; the next slot has that of the row that is written. */
    private final int rowSlot;

    private final Port[] inputs;
    private final Port[] outputs;

    private BatchProgram(Builder builder) {
        program = builder.program.build();
        rowSlot = builder.rowSlot;
        inputs = builder.inputs.toArray(new Port[0]);
        outputs = builder.outputs.toArray(new Port[0]);
    }

    /** Makes this the batch that {@link #run} reads. */
    public void bind(Frame frame, Batch batch) {
        for (Port input : inputs) {
            ValueVector vector = batch.vector(input.slot());
            // Storing a reference costs a GC barrier.
            if (frame.objects[input.holder()] != vector) {
                frame.objects[input.holder()] = vector;
            }
        }
    }

    /** Returns whether the row passes the conditions. */
    public boolean run(Frame frame, int row) {
        frame.longs[rowSlot] = row;
        return program.run(frame);
    }

    /** The rows that pass the conditions, with the new columns. */
    @Override
    public Batches over(Frame frame, Batches source) {
        return program.isEmpty() ? source : new Pass(frame, source);
    }

    private final class Pass implements Batches {
        private final Frame frame;
        private final Batches source;
        private final ValueVector[] results = Batch.newVectors(outputs.length);
        private final Batch output;
        private @Nullable Batch input;
        private int nextRow;

        Pass(Frame frame, Batches source) {
            this.frame = frame;
            this.source = source;
            int[] slots = new int[outputs.length];
            for (int i = 0; i < slots.length; i++) {
                slots[i] = outputs[i].slot();
                frame.objects[outputs[i].holder()] = results[i];
            }
            output = new Batch(slots, results);
        }

        @Override
        public @Nullable Batch next() {
            while (true) {
                Batch rows = input;
                if (rows == null || nextRow == rows.count()) {
                    rows = source.next();
                    if (rows == null) {
                        release(inputs);
                        release(outputs);
                        return null;
                    }
                    input = rows;
                    nextRow = 0;
                    bind(frame, rows);
                }
                int count = results.length == 0 ? filter(rows.count()) : compute(rows.count());
                if (count > 0) {
                    return output.select(rows, count);
                }
            }
        }

        private void release(Port[] ports) {
            for (Port port : ports) {
                frame.objects[port.holder()] = null;
            }
        }

        private int filter(int end) {
            int[] kept = output.sourceRows;
            int count = 0;
            for (int row = 0; row < end; row++) {
                kept[count] = row;
                count += run(frame, row) ? 1 : 0;
            }
            nextRow = end;
            return count;
        }

        private int compute(int end) {
            for (ValueVector result : results) {
                result.beginWriting();
            }
            int count = 0;
            while (nextRow < end && hasRoom()) {
                frame.longs[rowSlot + 1] = count;
                output.sourceRows[count] = nextRow;
                count += run(frame, nextRow++) ? 1 : 0;
            }
            for (ValueVector result : results) {
                result.endWriting();
            }
            return count;
        }

        private boolean hasRoom() {
            int sizes = 0;
            for (ValueVector result : results) {
                sizes |= result.writtenBytes();
            }
            return sizes < MOST_WRITTEN_BYTES;
        }
    }
}
