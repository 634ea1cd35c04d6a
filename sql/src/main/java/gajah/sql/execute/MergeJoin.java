package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.JoinKeys;
import gajah.sql.plan.Node;
import gajah.sql.spill.RowStore;
import gajah.sql.spill.Spool;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;

/**
 * Joins two inputs that ascend by their keys. It is a nested loop whose inner side has only the rows with the outer
 * row's key.
 */
final class MergeJoin extends Operator {
    private record Shape(Computed outerKeys, Computed innerKeys, Saved columns, int[] read) {}

    private final EqualRows equalRows;
    private final Operator loop;

    private MergeJoin(EqualRows equalRows, Operator loop) {
        this.equalRows = equalRows;
        this.loop = loop;
    }

    static Blueprint compile(Compiler compiler, Node.MergeJoin node, ColumnSet needed) {
        JoinKeys keys = node.keys();
        ColumnSet read = needed.plus(compiler.flow.reads(node));
        Blueprint outer = compiler.compile(node.outer(), read);
        Blueprint inner = compiler.compile(node.inner(), read);
        Program test = compiler.test(keys.others());
        Saved columns = compiler.saved(node.inner(), needed.plus(compiler.flow.reads(keys.others())));
        Shape shape = new Shape(
                compiler.compute(keys.left()),
                compiler.compute(keys.right()),
                columns,
                compiler.saved(node.inner(), read).slots);
        return run -> {
            EqualRows equalRows = new EqualRows(run, inner.build(run), shape);
            return new MergeJoin(
                    equalRows, new NestedLoop(run.frame, node.kind(), outer.build(run), equalRows, test, columns));
        };
    }

    @Override
    void open() {
        equalRows.started = false;
        loop.open();
    }

    @Override
    boolean next() {
        return loop.next();
    }

    private static final class EqualRows extends Operator {
        private final Frame frame;
        private final Operator input;
        private final Shape shape;
        private final RowStore rows;
        private final Spool.Reader reader;
        private final ByteSink wanted = new ByteSink();
        private final ByteSink stored = new ByteSink();

        /** The input's next row, and its key, which is empty if it has a NULL. */
        private final SlotCopy pending;

        private final ByteSink pendingKey = new ByteSink();
        private boolean hasPending;
        private boolean matchable;
        boolean started;

        EqualRows(Run run, Operator input, Shape shape) {
            this.input = input;
            this.shape = shape;
            frame = run.frame;
            rows = new RowStore(run.workspace(), shape.columns().types);
            reader = rows.reader();
            pending = new SlotCopy(frame, shape.read());
            run.onEnd(this::clear);
        }

        @Override
        void open() {
            if (!started) {
                started = true;
                clear();
                input.open();
                advance();
                pending.save();
            }
            matchable = shape.outerKeys().joinKey(frame, wanted);
            if (matchable && !Computed.sameKey(wanted, stored)) {
                collect();
            }
            reader.moveTo(0);
        }

        private void collect() {
            clear();
            Computed.copyKey(wanted, stored);
            pending.restore();
            while (hasPending
                    && Arrays.compareUnsigned(
                                    pendingKey.array(), 0, pendingKey.length(), wanted.array(), 0, wanted.length())
                            <= 0) {
                if (Computed.sameKey(pendingKey, wanted)) {
                    rows.add(frame, shape.columns().slots);
                }
                advance();
            }
            pending.save();
        }

        private void advance() {
            hasPending = input.next();
            if (hasPending) {
                shape.innerKeys().joinKey(frame, pendingKey);
            }
        }

        @Override
        boolean next() {
            return matchable && rows.next(reader, frame, shape.columns().slots);
        }

        private void clear() {
            stored.clear();
            reader.seek(0);
            rows.close();
        }
    }
}
