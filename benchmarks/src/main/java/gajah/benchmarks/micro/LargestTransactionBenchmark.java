package gajah.benchmarks.micro;

import gajah.decoding.reorder.SizeHeap;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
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
import org.openjdk.jmh.annotations.Warmup;

/** One change in a full reorder buffer: a transaction grows, and the largest is found and evicted. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class LargestTransactionBenchmark {
    @Param({"10", "1000", "50000"})
    int transactions;

    private final SplittableRandom random = new SplittableRandom(1);
    private final SizeHeap<SizeHeap.Entry> heap = new SizeHeap<>();
    private SizeHeap.Entry[] entries = {};
    private long[] sizes = {};

    @Setup
    public void open() {
        entries = Stream.generate(SizeHeap.Entry::new).limit(transactions).toArray(SizeHeap.Entry[]::new);
        sizes = new long[transactions];
        for (SizeHeap.Entry entry : entries) {
            heap.resize(entry, 0);
        }
    }

    @Benchmark
    public long heap() {
        SizeHeap.Entry grown = entries[random.nextInt(transactions)];
        heap.resize(grown, grown.size() + random.nextInt(100, 200));
        SizeHeap.Entry largest = heap.largest();
        long size = largest.size();
        heap.resize(largest, 0);
        return size;
    }

    @Benchmark
    public long scan() {
        sizes[random.nextInt(transactions)] += random.nextInt(100, 200);
        int largest = 0;
        for (int i = 1; i < sizes.length; i++) {
            largest = sizes[i] > sizes[largest] ? i : largest;
        }
        long size = sizes[largest];
        sizes[largest] = 0;
        return size;
    }
}
