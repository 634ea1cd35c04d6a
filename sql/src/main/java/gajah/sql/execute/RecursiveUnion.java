package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Nodes;
import gajah.sql.spill.RowStore;
import gajah.sql.spill.Spool;
import gajah.sql.type.Type;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Returns its first term's rows, then runs the recursive term on each round's rows until a round has none. */
final class RecursiveUnion extends Operator {
    /** The rows of the previous round, and those of this one so far. */
    private static final class Rounds {
        RowStore previous;
        RowStore current;

        Rounds(Run run, List<Type> types) {
            previous = new RowStore(run.workspace(), types);
            current = new RowStore(run.workspace(), types);
            run.onEnd(this::clear);
        }

        static Rounds of(Run run, int commonTable, List<Type> types) {
            return run.shared(commonTable, Rounds.class, () -> new Rounds(run, types));
        }

        void advance() {
            RowStore spare = previous;
            spare.close();
            previous = current;
            current = spare;
        }

        void clear() {
            previous.close();
            current.close();
        }
    }

    private final Frame frame;
    private final Operator first;
    private final Operator recursive;
    private final Computed columns;
    private final int roundSlot;
    private final Rounds rounds;
    private final @Nullable KeySet seen;
    private final ByteSink key = new ByteSink();
    private Operator term;
    private long round;

    private RecursiveUnion(
            Run run, Node.RecursiveUnion node, Operator first, Operator recursive, Computed columns, int roundSlot) {
        this.first = first;
        this.recursive = recursive;
        this.columns = columns;
        this.roundSlot = roundSlot;
        frame = run.frame;
        term = first;
        rounds = Rounds.of(run, node.commonTable(), columns.types());
        seen = node.all() ? null : new KeySet(run, run.unlimitedWorkspace());
    }

    static Blueprint compile(Compiler compiler, Node.RecursiveUnion node) {
        Blueprint first = compiler.compile(node.inputs().get(0), ColumnSet.of(node.columns()));
        Blueprint recursive = compiler.compile(node.inputs().get(1), ColumnSet.of(node.columns()));
        Computed columns = compiler.compute(node.columns());
        int roundSlot = compiler.slot(Nodes.round(node.commonTable()));
        return run -> new RecursiveUnion(run, node, first.build(run), recursive.build(run), columns, roundSlot);
    }

    static Blueprint compile(Compiler compiler, Node.WorkTableScan node) {
        List<Type> types = node.source().types();
        int[] slots = compiler.consecutiveSlots(node.source().id(), types.size());
        return run -> new WorkTableScan(run, Rounds.of(run, node.source().commonTable(), types), slots);
    }

    @Override
    void open() {
        rounds.clear();
        if (seen != null) {
            seen.clear();
        }
        term = first;
        term.open();
    }

    @Override
    boolean next() {
        while (true) {
            while (term.next()) {
                if (isNew()) {
                    rounds.current.add(frame, columns.slots);
                    return true;
                }
            }
            if (rounds.current.count() == 0) {
                return false;
            }
            rounds.advance();
            frame.setLong(roundSlot, ++round);
            term = recursive;
            term.open();
        }
    }

    private boolean isNew() {
        if (seen == null) {
            return true;
        }
        columns.groupKey(frame, key);
        KeySet.Outcome outcome = seen.add(key);
        if (outcome == KeySet.Outcome.FULL) {
            throw new DatabaseException(SqlState.OUT_OF_MEMORY, "out of memory")
                    .detail("The different rows of a recursive UNION do not fit in memory.");
        }
        return outcome == KeySet.Outcome.ADDED;
    }

    private static final class WorkTableScan extends Operator {
        private final Run run;
        private final Rounds rounds;
        private final int[] slots;
        private Spool.@Nullable Reader reader;

        WorkTableScan(Run run, Rounds rounds, int[] slots) {
            this.run = run;
            this.rounds = rounds;
            this.slots = slots;
            run.onEnd(() -> reader = null);
        }

        @Override
        void open() {
            reader = rounds.previous.reader();
        }

        @Override
        boolean next() {
            run.waiter.checkInterrupt();
            return rounds.previous.next(Objects.requireNonNull(reader), run.frame, slots);
        }
    }
}
