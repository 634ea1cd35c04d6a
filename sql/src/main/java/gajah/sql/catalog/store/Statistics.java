package gajah.sql.catalog.store;

import gajah.sql.catalog.Table;
import gajah.sql.catalog.UserType;
import gajah.sql.catalog.format.CatalogReader;
import gajah.sql.catalog.format.CatalogWriter;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Column statistics for the planner. Not transactional and not logged: a checkpoint saves them as they are. */
public final class Statistics {
    private record Entry(long fileId, int column, ColumnStatistics statistics) {}

    /** Keyed by the file of the rows, so that they end with a TRUNCATE and come back with its rollback. */
    private final Map<Long, Map<Integer, ColumnStatistics>> byFile = new ConcurrentHashMap<>();

    /** Not saved. */
    private final Map<Long, Long> analyzedRows = new ConcurrentHashMap<>();

    private final AtomicLong version = new AtomicLong();

    Statistics() {}

    /** Null if the column, counted from 0, has not been analyzed. */
    public @Nullable ColumnStatistics column(Table table, int column) {
        Map<Integer, ColumnStatistics> columns = byFile.get(table.fileId());
        ColumnStatistics found = columns == null ? null : columns.get(column);
        // A column that was analyzed and rolled back may have left its place to one of another type.
        return found != null && found.type() == table.columns().get(column).type() ? found : null;
    }

    /** Changes whenever a table is analyzed, so that plans can be made again. */
    public long version() {
        return version.get();
    }

    public void put(long fileId, int column, ColumnStatistics statistics) {
        byFile.computeIfAbsent(fileId, id -> new ConcurrentHashMap<>()).put(column, statistics);
        version.incrementAndGet();
    }

    /** The table's size when it was last analyzed; 0 if never. After a restart, the size that it is first seen with. */
    public long analyzedRows(long fileId, long currentRows) {
        Long rows = byFile.containsKey(fileId)
                ? analyzedRows.computeIfAbsent(fileId, id -> currentRows)
                : analyzedRows.get(fileId);
        return rows == null ? 0 : rows;
    }

    public void setAnalyzedRows(long fileId, long rows) {
        analyzedRows.put(fileId, rows);
    }

    /** For a table whose rows were copied to another file. */
    public void copy(long fromFileId, long toFileId) {
        byFile.getOrDefault(fromFileId, Map.of()).forEach((column, statistics) -> put(toFileId, column, statistics));
    }

    public void forget(long fileId) {
        byFile.remove(fileId);
        analyzedRows.remove(fileId);
    }

    void retainOnly(Set<Long> fileIds) {
        byFile.keySet().retainAll(fileIds);
    }

    void save(CatalogWriter out) {
        List<Entry> entries = new ArrayList<>();
        byFile.forEach((fileId, columns) ->
                columns.forEach((column, statistics) -> entries.add(new Entry(fileId, column, statistics))));
        // Values of a user's type cannot be read without the catalog. The next ANALYZE finds them again.
        entries.removeIf(entry -> UserType.userOid(entry.statistics().type()) != 0);
        out.list(
                entries,
                entry -> write(entry.statistics(), out.int64(entry.fileId()).int32(entry.column())));
    }

    void restore(CatalogReader in) {
        for (int left = in.int32(); left > 0; left--) {
            put(in.int64(), in.int32(), read(in));
        }
    }

    private static void write(ColumnStatistics column, CatalogWriter out) {
        out.type(column.type()).float64(column.nullFraction()).float64(column.distinct());
        out.int32(column.averageWidthBytes());
        writeValues(column.type(), column.commonValues(), out);
        out.list(column.commonFractions(), out::float64);
        writeValues(column.type(), column.histogram(), out);
        out.float64(column.correlation());
    }

    private static ColumnStatistics read(CatalogReader in) {
        Type type = in.type();
        return new ColumnStatistics(
                type,
                in.float64(),
                in.float64(),
                in.int32(),
                readValues(type, in),
                in.list(in::float64),
                readValues(type, in),
                in.float64());
    }

    private static void writeValues(Type type, Values values, CatalogWriter out) {
        ByteSink stored = new ByteSink();
        out.int32(values.size());
        for (int slot = 0; slot < values.size(); slot++) {
            stored.clear();
            type.store(values, slot, stored);
            out.bytes(stored.toByteArray());
        }
    }

    private static Values readValues(Type type, CatalogReader in) {
        Values values = new Values(in.int32());
        for (int slot = 0; slot < values.size(); slot++) {
            byte[] stored = Objects.requireNonNull(in.bytes());
            type.load(stored, 0, stored.length, values, slot);
        }
        return values;
    }
}
