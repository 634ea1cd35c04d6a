package gajah.benchmarks.micro;

import gajah.decoding.Replication;
import gajah.decoding.output.OutputPlugin;
import gajah.decoding.reorder.Decoder;
import gajah.decoding.reorder.ResumePoint;
import gajah.server.Engines;
import gajah.sql.session.Engine;
import gajah.storage.heap.RowRecord;
import gajah.storage.wal.WalReader;
import gajah.storage.wal.WalRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A row of a transaction that rolled back: stepped over by the decoder, or copied out until the abort is read. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(AbortedTransactionBenchmark.ROWS)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class AbortedTransactionBenchmark {
    static final int ROWS = 500_000;

    private final Engine engine = Engines.inMemory(Map.of());
    private final ResumePoint start;

    public AbortedTransactionBenchmark() {
        engine.run("postgres", "create table events (n int)");
        engine.run("postgres", "select from pg_create_logical_replication_slot('aborted', 'test_decoding')");
        engine.run("postgres", "begin; insert into events select generate_series(1, " + ROWS + "); rollback");
        start = engine.service(Replication.class)
                .slots()
                .list()
                .getFirst()
                .slot()
                .point();
    }

    @TearDown
    public void close() {
        engine.close();
    }

    @Benchmark
    public long skip() {
        long end = engine.storage().wal().flushedLsn();
        try (Decoder decoder = new Decoder(engine.storage(), start, 0, new OutputPlugin() {}, Long.MAX_VALUE)) {
            while (decoder.step(end)) {
                // The plugin is never called.
            }
            return decoder.counters().skippedBytes;
        }
    }

    @Benchmark
    public List<byte[]> collect() {
        long end = engine.storage().wal().flushedLsn();
        List<byte[]> changes = new ArrayList<>();
        RowRecord rows = new RowRecord();
        try (WalReader reader = engine.storage().wal().newReader()) {
            for (reader.seek(start.restartLsn()); reader.next(end); ) {
                WalRecord record = reader.record();
                if (RowRecord.isRowChange(record.kind())) {
                    for (rows.wrap(record); rows.nextRow(); ) {
                        changes.add(Arrays.copyOfRange(
                                record.bytes(), rows.rowOffset(), rows.rowOffset() + rows.rowLength()));
                    }
                }
            }
        }
        return changes;
    }
}
