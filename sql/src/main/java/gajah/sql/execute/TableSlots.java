package gajah.sql.execute;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.query.Expr;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.table.KeyReader;
import gajah.sql.table.RowReader;
import gajah.sql.type.Type;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where the needed columns of a table's row go. */
final class TableSlots {
    private static final long LOW_32_BITS = 0xFFFF_FFFFL;

    final Table table;
    /** The slots of the stored columns, in table order. */
    final int[] slots;

    final boolean[] byValue;
    final boolean needsVersion;

    private final int[] columns;
    private final int addressSlot;
    private final int xminSlot;
    private final int xmaxSlot;
    private final int oidSlot;
    private final int cminSlot;
    private final int cmaxSlot;

    TableSlots(Compiler compiler, Source.Stored source, ColumnSet needed) {
        this(compiler, source.table(), needed.ofSource(source.id()).list());
    }

    TableSlots(Compiler compiler, Table table, List<Expr.ColumnRef> needed) {
        this(compiler, table, needed, column -> column);
    }

    /** {@code positions} tells where the table has each needed column, which may be its parent's. */
    TableSlots(Compiler compiler, Table table, List<Expr.ColumnRef> needed, IntUnaryOperator positions) {
        this.table = table;
        List<Expr.ColumnRef> stored = new ArrayList<>(needed);
        stored.removeIf(column -> column.column() < 0 || positions.applyAsInt(column.column()) < 0);
        stored.sort(Comparator.comparingInt(column -> positions.applyAsInt(column.column())));
        slots = compiler.slots(stored);
        columns = new int[slots.length];
        byValue = new boolean[slots.length];
        for (int i = 0; i < slots.length; i++) {
            columns[i] = positions.applyAsInt(stored.get(i).column());
            byValue[i] = stored.get(i).type().byValue();
        }
        needsVersion = stored.size() < needed.size();
        addressSlot = slot(compiler, needed, SystemColumn.CTID);
        xminSlot = slot(compiler, needed, SystemColumn.XMIN);
        xmaxSlot = slot(compiler, needed, SystemColumn.XMAX);
        cminSlot = slot(compiler, needed, SystemColumn.CMIN);
        cmaxSlot = slot(compiler, needed, SystemColumn.CMAX);
        oidSlot = slot(compiler, needed, SystemColumn.TABLEOID);
    }

    /** For a row that has just been written: only its system columns. */
    static TableSlots ofNewVersion(Compiler compiler, Table table, int source, ColumnSet needed) {
        List<Expr.ColumnRef> system = new ArrayList<>(needed.ofSource(source).list());
        system.removeIf(column -> column.column() >= 0);
        return new TableSlots(compiler, table, system);
    }

    private static int slot(Compiler compiler, List<Expr.ColumnRef> needed, SystemColumn wanted) {
        for (Expr.ColumnRef column : needed) {
            if (column.column() == wanted.number()) {
                return compiler.slot(column);
            }
        }
        return -1;
    }

    /** Of the column with that number, as the table declares it. */
    Type storedType(int number) {
        return table.columns().get(columns[number]).type();
    }

    /** Null unless the index's entries have all that is needed. */
    @Nullable
    KeyReader keyReader(Index index) {
        return needsVersion
                ? null
                : KeyReader.of(table, index, Arrays.stream(columns).boxed().toList());
    }

    Heap heap(Run run) {
        return run.storage.heap(table.fileId());
    }

    RowReader reader(Run run) {
        return RowReader.of(run.storage, table, columns);
    }

    void load(RowReader reader, RowBuffer row, Frame frame) {
        reader.read(row.payload.array(), 0, frame, slots);
        if (needsVersion) {
            setVersion(frame, row.address, row.xmin, row.xmax);
        }
    }

    void loadVersion(Run run, long address) {
        RowBuffer row = new RowBuffer();
        heap(run).read(address, row);
        setVersion(run.frame, address, row.xmin, row.xmax);
    }

    void setVersion(Frame frame, long address, long xmin, long xmax) {
        set(frame, addressSlot, address);
        set(frame, xminSlot, xmin & LOW_32_BITS);
        set(frame, xmaxSlot, xmax & LOW_32_BITS);
        set(frame, oidSlot, Integer.toUnsignedLong(table.oid()));
        if ((cminSlot >= 0 || cmaxSlot >= 0) && address != RowAddress.NONE) {
            RowBuffer row = new RowBuffer();
            frame.context.instance().storage().heap(table.fileId()).read(address, row);
            set(frame, cminSlot, row.lastCommand());
            set(frame, cmaxSlot, row.lastCommand());
        }
    }

    void setLocker(Frame frame, long xid) {
        set(frame, xmaxSlot, xid & LOW_32_BITS);
    }

    private static void set(Frame frame, int slot, long value) {
        if (slot >= 0) {
            frame.setLong(slot, value);
        }
    }
}
