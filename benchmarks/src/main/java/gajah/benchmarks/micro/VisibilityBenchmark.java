package gajah.benchmarks.micro;

import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The whole check of a row's stamp that has no hint. Half the writers are running, and the others committed among them,
 * so the snapshot's bounds answer nothing.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class VisibilityBenchmark {
    private static final int CHECKS = 1 << 14;

    @Param({"16", "1000"})
    public int running;

    /** How many ids another client took between one running transaction and the next. */
    @Param({"0", "300"})
    public int burnt;

    @Param({"false", "true"})
    public boolean inSubtransactions;

    private final TransactionLayer layer = new TransactionLayer();
    private final long[] stamps = new long[CHECKS];
    private ReadView view = layer.begin().openView();

    @Setup
    public void setUp() {
        long[] writers = new long[2 * running];
        for (int i = 0; i < writers.length; i++) {
            Transaction writer = layer.begin();
            if (inSubtransactions) {
                writer.beginLevel();
            }
            writers[i] = writer.openView().writerStamp();
            if (i % 2 == 1) {
                writer.commit(false, null);
                layer.burnIds(burnt);
            }
        }
        Random random = new Random(1);
        Arrays.setAll(stamps, i -> writers[random.nextInt(writers.length)]);
        view = layer.begin().openView();
    }

    @TearDown
    public void tearDown() {
        layer.close();
    }

    @Benchmark
    @OperationsPerInvocation(CHECKS)
    public int check() {
        int seen = 0;
        for (long stamp : stamps) {
            seen += view.seesWrite(stamp, 0) ? 1 : 0;
        }
        return seen;
    }
}
