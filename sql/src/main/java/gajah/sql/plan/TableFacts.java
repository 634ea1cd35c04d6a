package gajah.sql.plan;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.ColumnStatistics;
import gajah.sql.catalog.store.Statistics;
import gajah.sql.query.Expr;
import gajah.sql.query.SystemColumn;
import gajah.storage.buffer.Page;
import gajah.storage.heap.Heap;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known of a table's size and values when a plan is made. */
final class TableFacts {
    /** A plan outlives the moment, so no table is taken to be tiny unless ANALYZE found it so. */
    private static final int MIN_ROWS = 100;

    /** Below this size any plan is quick. */
    private static final int LARGE_ROWS = 10_000;

    private static final int SLACK_PAGES = 2;
    private static final int WIDE_ROW_BYTES = 1024;

    /** All that reads a large table's rows, where that is known. It serves estimates only. */
    @Nullable
    List<Expr> outputs;

    /** The columns that are read above a large table's scan, where that is known. */
    @Nullable
    BitSet carriedColumns;

    private final Table table;
    private final Heap heap;
    private final Statistics statistics;
    private final int pages;
    private final int largePages;
    private final double rows;

    TableFacts(Table table, Heap heap, int largePages, Statistics statistics, long partitionRows) {
        this.largePages = largePages;
        this.table = table;
        this.heap = heap;
        this.statistics = statistics;
        pages = heap.pageCount();
        boolean isAnalyzed = !table.columns().isEmpty() && statistics(0) != null;
        rows = Math.max(isAnalyzed ? 1 : MIN_ROWS, Math.max(pages, heap.estimatedRows() + partitionRows));
    }

    int pages() {
        return Math.max(1, pages);
    }

    double rows() {
        return rows;
    }

    boolean hasResized() {
        long now = heap.pageCount();
        return now > 2L * pages + SLACK_PAGES || pages > 4 * now + SLACK_PAGES;
    }

    /** Null for a system column, and for one that has not been analyzed. */
    @Nullable
    ColumnStatistics statistics(int column) {
        return column < 0 ? null : statistics.column(table, column);
    }

    boolean isUnique(int column) {
        for (Index index : table.indexes()) {
            if (index.unique() && index.keys().size() == 1 && index.covers(column)) {
                return true;
            }
        }
        return column == SystemColumn.CTID.number();
    }

    /** The unique index whose keys are all among these columns, if there is one. */
    @Nullable
    Index uniqueWithin(Set<Integer> columns) {
        for (Index index : table.indexes()) {
            if (index.unique()
                    && index.isValid()
                    && index.isPlain()
                    && index.keys().stream().allMatch(key -> columns.contains(key.column()))) {
                return index;
            }
        }
        return null;
    }

    /** Whether an index or the partition key may make use of a condition on the column. */
    boolean isKey(int column) {
        return table.partitionKey() != null || table.indexes().stream().anyMatch(index -> index.covers(column));
    }

    /** Whether its rows are likely to have values that are costly to read. */
    boolean isWide() {
        return (pages + 4.0 * largePages) * Page.SIZE > WIDE_ROW_BYTES * rows
                || (pages > SLACK_PAGES && widthBytes(null) > WIDE_ROW_BYTES);
    }

    Table table() {
        return table;
    }

    boolean isLarge() {
        return rows >= LARGE_ROWS;
    }

    /** Whether the best plan may depend on how many rows a condition on the column selects. */
    boolean isSensitiveTo(int column) {
        return isLarge() && isKey(column);
    }

    /** Of a row as a hash table or a sort would hold it. */
    int widthBytes() {
        return widthBytes(carriedColumns);
    }

    private int widthBytes(@Nullable BitSet only) {
        int width = 0;
        for (int column = 0; column < table.columns().size(); column++) {
            if (only != null && !only.get(column)) {
                continue;
            }
            ColumnStatistics known = statistics(column);
            width += known != null
                    ? known.averageWidthBytes()
                    : Costs.width(table.columns().get(column).type());
        }
        return width;
    }
}
