package gajah.sql.execute;

import gajah.sql.catalog.Table;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Nodes;
import gajah.sql.query.Expr;
import gajah.sql.query.Source;
import gajah.sql.table.RowReader;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowBuffer;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Puts a version of a table's row in the frame. For a partitioned table, the frame's {@code tableoid} tells which
 * partition it is of.
 */
final class RowLoader {
    /** Shared by all sessions. */
    static final class Shape {
        private final Map<Long, TableSlots> tables = new HashMap<>();
        private final int oidSlot;

        /** The columns go to the source of that id. */
        Shape(Compiler compiler, Source.Stored source, int id, ColumnSet needed) {
            List<Expr.ColumnRef> columns = needed.ofSource(id).list();
            boolean partitioned = source.isSpread();
            oidSlot = partitioned ? compiler.slot(Nodes.tableOid(id)) : -1;
            if (!partitioned) {
                tables.put(0L, new TableSlots(compiler, source.table(), columns));
            }
            for (Source.Heir heir : partitioned ? source.heirs() : List.<Source.Heir>of()) {
                Table table = heir.table().table();
                tables.put(
                        Integer.toUnsignedLong(table.oid()),
                        new TableSlots(
                                compiler,
                                table,
                                columns.stream()
                                        .filter(column -> column.column() < 0
                                                || heir.positions().get(column.column()) >= 0)
                                        .toList(),
                                heir.positions()::get));
            }
        }
    }

    private final Run run;
    private final Shape shape;
    private final IdentityHashMap<TableSlots, RowReader> readers = new IdentityHashMap<>(1);

    RowLoader(Run run, Shape shape) {
        this.run = run;
        this.shape = shape;
    }

    private TableSlots table() {
        return Objects.requireNonNull(shape.tables.get(shape.oidSlot < 0 ? 0 : run.frame.longs[shape.oidSlot]));
    }

    Heap heap() {
        return table().heap(run);
    }

    void load(RowBuffer row) {
        TableSlots table = table();
        table.load(readers.computeIfAbsent(table, slots -> slots.reader(run)), row, run.frame);
    }
}
