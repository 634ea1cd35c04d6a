package gajah.benchmarks.micro;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.Page;
import gajah.storage.buffer.PagedFile;
import gajah.storage.transaction.ReadView;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** The commit status of a random transaction: read optimistically, as Gajah does, or under a shared latch. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class StatusBenchmark {
    private static final int IDS_PER_BYTE = 4;
    private static final int IDS_PER_PAGE = (Page.SIZE - Page.HEADER_BYTES) * IDS_PER_BYTE;
    private static final int COMMITTED = 1;

    @Param({"1000000", "50000000"})
    public int transactions;

    /** At 10 no sixteen ids in a row have committed, so that every lookup reads its page. */
    @Param({"1000", "10"})
    public int abortEvery;

    private final TransactionLayer layer = new TransactionLayer();
    private final PagedFile statuses = layer.pool.statusFile();
    private final long firstId = layer.transactions.nextId();
    private ReadView view = layer.begin().openView();

    @Setup
    public void setUp() {
        layer.burnIds(transactions, abortEvery);
        view = layer.begin().openView();
        long aborted = firstId + abortEvery - 1;
        if (!view.sees(firstId) || !readLatched(firstId) || view.sees(aborted) || readLatched(aborted)) {
            throw new IllegalStateException("a status was read wrongly");
        }
    }

    @TearDown
    public void tearDown() {
        layer.close();
    }

    @Benchmark
    public boolean optimistic() {
        return view.sees(randomId());
    }

    @Benchmark
    @Threads(2)
    public boolean optimisticOnTwoThreads() {
        return optimistic();
    }

    @Benchmark
    public boolean latched() {
        return readLatched(randomId());
    }

    private boolean readLatched(long xid) {
        int index = (int) (xid % IDS_PER_PAGE);
        Frame frame = statuses.latchShared((int) (xid / IDS_PER_PAGE));
        int bits = frame.bytes()[Page.HEADER_BYTES + index / IDS_PER_BYTE];
        frame.unlatchShared();
        return ((bits >> (2 * (index % IDS_PER_BYTE))) & 3) == COMMITTED;
    }

    @Benchmark
    @Threads(2)
    public boolean latchedOnTwoThreads() {
        return latched();
    }

    private long randomId() {
        return firstId + ThreadLocalRandom.current().nextInt(transactions);
    }
}
