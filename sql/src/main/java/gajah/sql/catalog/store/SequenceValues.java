package gajah.sql.catalog.store;

import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.format.CatalogReader;
import gajah.sql.catalog.format.CatalogWriter;
import gajah.storage.Storage;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The values of all sequences. A value some steps ahead is logged before any up to it is handed out, so a crash skips
 * values and never repeats one that a committed row holds.
 */
public final class SequenceValues {
    private static final int STEPS_LOGGED_AHEAD = 32;

    /** Unless it is {@code called}, the next value is {@code last} itself. */
    public record Position(long last, boolean called) {}

    /** Where a sequence resumes after a crash. Of two records for one sequence, the higher version is the later. */
    private record Durable(int valueId, long version, Position position) {
        void write(CatalogWriter out) {
            out.int32(valueId).int64(version).int64(position.last()).flag(position.called());
        }
    }

    /** Guarded by its own monitor. Checkpoints read only {@link #durable}, so they wait for nobody. */
    private static final class Counter {
        long last;
        boolean called;
        int loggedStepsLeft;
        volatile Durable durable;

        Counter(Durable durable) {
            this.durable = durable;
            last = durable.position().last();
            called = durable.position().called();
        }
    }

    private final Map<Integer, Counter> counters = new ConcurrentHashMap<>();

    SequenceValues() {}

    public long next(Sequence sequence, Storage storage, Transaction transaction) {
        Counter counter = counter(sequence);
        Sequence.Range range = sequence.range();
        long value;
        synchronized (counter) {
            value = counter.last;
            if (counter.called && isAtEnd(range, value)) {
                value = wrapAround(sequence);
                counter.loggedStepsLeft = 0;
            } else if (counter.called) {
                value += range.increment();
            }
            if (counter.loggedStepsLeft > 0) {
                counter.loggedStepsLeft--;
            } else {
                long ahead = value;
                int steps = 0;
                for (; steps < STEPS_LOGGED_AHEAD && !isAtEnd(range, ahead); steps++) {
                    ahead += range.increment();
                }
                log(counter, new Position(ahead, true), storage, transaction);
                counter.loggedStepsLeft = steps;
            }
            counter.last = value;
            counter.called = true;
        }
        return value;
    }

    public void set(Sequence sequence, Position position, Storage storage, Transaction transaction) {
        Counter counter = counter(sequence);
        synchronized (counter) {
            log(counter, position, storage, transaction);
            counter.last = position.last();
            counter.called = position.called();
            counter.loggedStepsLeft = 0;
        }
    }

    public Position position(Sequence sequence) {
        Counter counter = counter(sequence);
        synchronized (counter) {
            return new Position(counter.last, counter.called);
        }
    }

    /** Once no catalog can have a sequence with this value id again. */
    public void forget(int valueId) {
        counters.remove(valueId);
    }

    private Counter counter(Sequence sequence) {
        Counter counter = counters.get(sequence.valueId());
        if (counter != null) {
            return counter;
        }
        Position start = new Position(sequence.range().start(), false);
        return counters.computeIfAbsent(sequence.valueId(), id -> new Counter(new Durable(id, 0, start)));
    }

    private static boolean isAtEnd(Sequence.Range range, long value) {
        // The distances may exceed the largest long, so they are compared unsigned.
        return range.increment() > 0
                ? Long.compareUnsigned(range.max() - value, range.increment()) < 0
                : Long.compareUnsigned(value - range.min(), -range.increment()) < 0;
    }

    private static long wrapAround(Sequence sequence) {
        Sequence.Range range = sequence.range();
        boolean ascending = range.increment() > 0;
        if (!range.cycles()) {
            throw new DatabaseException(
                    SqlState.SEQUENCE_GENERATOR_LIMIT_EXCEEDED,
                    "nextval: reached " + (ascending ? "maximum" : "minimum") + " value of sequence \""
                            + sequence.name() + "\" (" + (ascending ? range.max() : range.min()) + ")");
        }
        return ascending ? range.min() : range.max();
    }

    /** Sets the durable state first, so that a checkpoint that starts after the record has it. */
    private static void log(Counter counter, Position position, Storage storage, Transaction transaction) {
        // The commit then flushes the record, even if the transaction writes nothing else.
        transaction.requireCommitRecord();
        Durable durable = new Durable(counter.durable.valueId(), counter.durable.version() + 1, position);
        counter.durable = durable;
        CatalogWriter record = new CatalogWriter().tag(CatalogStore.SEQUENCE_RECORD);
        durable.write(record);
        storage.logState(record.toByteArray());
    }

    void redo(CatalogReader in) {
        Durable durable = new Durable(in.int32(), in.int64(), new Position(in.int64(), in.flag()));
        Counter known = counters.get(durable.valueId());
        if (known == null || known.durable.version() < durable.version()) {
            counters.put(durable.valueId(), new Counter(durable));
        }
    }

    void save(CatalogWriter out) {
        out.list(List.copyOf(counters.values()), counter -> counter.durable.write(out));
    }

    void restore(CatalogReader in) {
        for (int left = in.int32(); left > 0; left--) {
            redo(in);
        }
    }

    void retainOnly(Set<Integer> valueIds) {
        counters.keySet().retainAll(valueIds);
    }

    /** Gives back the steps logged ahead, so that the next checkpoint saves the exact values. */
    void settle() {
        for (Counter counter : counters.values()) {
            synchronized (counter) {
                Position exact = new Position(counter.last, counter.called);
                counter.durable = new Durable(counter.durable.valueId(), counter.durable.version() + 1, exact);
                counter.loggedStepsLeft = 0;
            }
        }
    }
}
