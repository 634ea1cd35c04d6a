package gajah.sql.command.maintenance;

import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.Statistics;
import gajah.sql.setting.ValueParser;
import gajah.sql.table.Cleaner;
import gajah.storage.Storage;
import gajah.storage.transaction.Transaction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Analyzes tables whose statistics are out of date, on the cleaner's thread. It waits for a table to stop growing, so
 * that a bulk load is analyzed once.
 */
public final class AutomaticAnalysis implements Cleaner.Chore {
    private static final long CHANGED_ROWS = 50;
    private static final double CHANGED_FRACTION = 0.1;
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long PATIENCE_NANOS = TimeUnit.MINUTES.toNanos(1);

    /** A table that is out of date, and when it will be analyzed unless its size changes again. */
    private record Wait(long rows, long quietAt, long deadline) {}

    private final Storage storage;
    private final Statistics statistics;
    private final int defaultTarget;
    private final LongSupplier nanoClock;
    private final Map<Long, Wait> waits = new HashMap<>();

    public AutomaticAnalysis(Storage storage, Statistics statistics, int defaultTarget, LongSupplier nanoClock) {
        this.storage = storage;
        this.statistics = statistics;
        this.defaultTarget = defaultTarget;
        this.nanoClock = nanoClock;
    }

    @Override
    public boolean isDue(long fileId, boolean churned) {
        long rows = storage.heap(fileId).estimatedRows();
        long analyzed = statistics.analyzedRows(fileId, rows);
        boolean resized = Math.abs(rows - analyzed) > CHANGED_ROWS + CHANGED_FRACTION * analyzed;
        Wait wait = waits.get(fileId);
        if (wait == null && !resized && !(churned && rows > CHANGED_ROWS)) {
            return false;
        }
        long now = nanoClock.getAsLong();
        if (wait == null || wait.rows() != rows) {
            long deadline = wait == null ? now + PATIENCE_NANOS : wait.deadline();
            wait = new Wait(rows, resized ? now + QUIET_NANOS : deadline, deadline);
            waits.put(fileId, wait);
        }
        return now - wait.quietAt() >= 0 || now - wait.deadline() >= 0;
    }

    @Override
    public boolean run(Table table, Transaction transaction) {
        waits.remove(table.fileId());
        String enabled = table.option("autovacuum_enabled");
        if (enabled == null || Boolean.TRUE.equals(ValueParser.parseSwitch(enabled))) {
            new TableSample(storage, transaction, table, Maintenance.sampledColumns(table, List.of()), defaultTarget)
                    .analyze(statistics);
            return true;
        }
        statistics.setAnalyzedRows(table.fileId(), storage.heap(table.fileId()).estimatedRows());
        return false;
    }

    @Override
    public void retainOnly(Set<Long> fileIds) {
        waits.keySet().retainAll(fileIds);
    }
}
