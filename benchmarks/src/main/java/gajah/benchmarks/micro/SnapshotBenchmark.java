package gajah.benchmarks.micro;

import gajah.storage.transaction.Snapshot;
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
import org.openjdk.jmh.annotations.Warmup;

/**
 * "Was this id running?" for ids that the snapshot's bounds do not answer, half of which were. {@link Snapshot} scans
 * up to {@link Snapshot#SCAN_LIMIT} ids, and beyond that builds a bitmap, or a hash table if many ids were burnt.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class SnapshotBenchmark {
    private static final int PROBES = 1 << 14;

    @Param({"4", "8", "9", "16", "64", "1000"})
    public int running;

    /** How many other ids were taken between one running transaction and the next. */
    @Param({"1", "1000"})
    public int burnt;

    private final long[] probes = new long[PROBES];
    private long[] ids = {};
    private Snapshot snapshot = new Snapshot(0, 0, ids, 0);

    @Setup
    public void setUp() {
        Random random = new Random(1);
        ids = new long[running];
        Arrays.setAll(ids, i -> 1000 + i * (burnt + 1L));
        Arrays.setAll(
                probes, i -> ids[random.nextInt(running)] + (random.nextBoolean() ? 0 : 1 + random.nextInt(burnt)));
        snapshot = newSnapshot();
    }

    @Benchmark
    @OperationsPerInvocation(PROBES)
    public int snapshot() {
        int found = 0;
        for (long xid : probes) {
            found += snapshot.isRunning(xid) ? 1 : 0;
        }
        return found;
    }

    /** What a snapshot's first probe pays for the table. */
    @Benchmark
    public boolean firstProbe() {
        return newSnapshot().isRunning(probes[0]);
    }

    @Benchmark
    @OperationsPerInvocation(PROBES)
    public int linearSearch() {
        int found = 0;
        for (long xid : probes) {
            for (long id : ids) {
                if (id == xid) {
                    found++;
                    break;
                }
            }
        }
        return found;
    }

    @Benchmark
    @OperationsPerInvocation(PROBES)
    public int binarySearch() {
        int found = 0;
        for (long xid : probes) {
            found += Arrays.binarySearch(ids, xid) >= 0 ? 1 : 0;
        }
        return found;
    }

    private Snapshot newSnapshot() {
        return new Snapshot(0, ids[running - 1] + burnt + 1, ids, running);
    }
}
