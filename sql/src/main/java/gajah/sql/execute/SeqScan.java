package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.parallel.Stretches;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.query.Expr;
import gajah.sql.table.PredicateLocks;
import gajah.sql.table.RowReader;
import gajah.sql.type.Values;
import gajah.sql.usage.Counter;
import gajah.sql.usage.Counts;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapScan;
import gajah.storage.heap.RowAddress;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a table a page at a time, as column vectors, and hands out the rows that pass its conditions. */
final class SeqScan extends Operator {
    private static final int FEWEST_SIFTED_PAGES = 3;

    private final Run run;
    private final Sieves sieves;
    private final ConditionSieves ownSieves;
    private final Frame frame;
    private final TableSlots table;
    private final @Nullable Computed address;
    private final @Nullable ScanProgram rows;
    private final Heap heap;
    private final Counts counts;
    private final RowReader reader;

    private @Nullable HeapScan scan;
    private int count;
    private int next;
    private int pages;
    private @Nullable Stretches stretches;

    /** With no program it serves only {@link #nextBatch}. */
    SeqScan(Run run, TableSlots table, @Nullable ScanProgram rows) {
        this(run, table, rows, null, ConditionSieves.NONE);
    }

    private SeqScan(
            Run run,
            TableSlots table,
            @Nullable ScanProgram rows,
            @Nullable Computed address,
            ConditionSieves ownSieves) {
        this.ownSieves = ownSieves;
        this.address = address;
        this.run = run;
        this.table = table;
        this.rows = rows;
        frame = run.frame;
        heap = table.heap(run);
        counts = run.context.tally().of(table.table.oid());
        reader = table.reader(run);
        sieves = new Sieves(table, reader);
        if (rows != null) {
            reader.deferObjects();
        }

        run.onEnd(() -> {
            scan = null;
            sieves.clear();
        });
    }

    static Blueprint compile(Compiler compiler, Node.SeqScan node, List<Expr> conditions, ColumnSet needed) {
        TableSlots table = new TableSlots(compiler, node.source(), needed.plus(compiler.flow.reads(conditions)));
        ScanProgram rows = ScanProgram.of(compiler, table, conditions);
        Computed address = node.address() == null ? null : compiler.compute(List.of(node.address()));
        ConditionSieves own = new ConditionSieves(compiler, node.source().id(), conditions);
        return run -> new SeqScan(run, table, rows, address, own);
    }

    @Override
    void open() {
        int first = 0;
        int end = heap.pageCount();
        if (address != null) {
            address.run(frame);
            int page = address.anyNull(frame) ? -1 : RowAddress.page(frame.longs[address.slots[0]]);
            first = page < 0 || page >= end ? end : page;
            end = Math.min(end, first + 1);
            if (first < end) {
                PredicateLocks.readRow(run.view(), table.table, frame.longs[address.slots[0]]);
            }
        } else {
            PredicateLocks.readTable(run.view(), table.table, heap);
            counts.addFromAnyThread(Counter.TABLE_SCANS, 1);
        }
        openPages(first, end);
    }

    void openPages(int first, int end) {
        pages = end - first;
        sieves.clear();
        if (pages >= FEWEST_SIFTED_PAGES) {
            ownSieves.addTo(sieves, frame);
        }
        scan = heap.scan(run.view(), first, end);
        count = 0;
        next = 0;
    }

    @Override
    int sharablePages() {
        return pages;
    }

    @Override
    void follow(Operator opened, Stretches own) {
        stretches = own;
        ownSieves.addTo(sieves, frame);
        scan = heap.scan(run.view(), 0, 0);
    }

    @Override
    void offer(Sieve sieve) {
        sieves.add(sieve);
    }

    /** In the place of {@link #next}: decodes more rows, unfiltered, and returns their number; 0 at the end. */
    int nextBatch() {
        run.waiter.checkInterrupt();
        next = 0;
        count = reader.nextBatch(Objects.requireNonNull(scan), table.needsVersion);
        while (count == 0 && stretches != null && stretches.next()) {
            scan.moveTo(stretches.firstPage(), stretches.endPage());
            count = reader.nextBatch(scan, table.needsVersion);
        }
        counts.addFromAnyThread(Counter.TABLE_ROWS, count);
        return count;
    }

    /** The last batch's values of the column with this {@link TableSlots#numberOf number}. */
    Values vector(int number) {
        return reader.column(number);
    }

    @Override
    boolean next() {
        ScanProgram loader = Objects.requireNonNull(rows);
        while (next < count || siftMore(loader)) {
            if (passes(loader, sieves.row(next++))) {
                return true;
            }
        }
        return false;
    }

    private boolean siftMore(ScanProgram loader) {
        frame.setObject(loader.readerSlot(), reader);
        while (nextBatch() > 0) {
            count = sieves.sift(count);
            if (count > 0) {
                return true;
            }
        }
        return false;
    }

    private boolean passes(ScanProgram loader, int row) {
        if (table.needsVersion) {
            if (address != null && reader.address(row) != frame.longs[address.slots[0]]) {
                return false;
            }
            table.setVersion(frame, reader.address(row), reader.xmin(row), reader.xmax(row));
        }
        frame.longs[loader.readerSlot()] = row;
        return loader.program().run(frame);
    }
}
