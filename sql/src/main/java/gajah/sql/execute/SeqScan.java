package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.evaluate.BatchProgram;
import gajah.sql.evaluate.BatchStage;
import gajah.sql.evaluate.Batches;
import gajah.sql.evaluate.Frame;
import gajah.sql.parallel.Stretches;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.query.Expr;
import gajah.sql.table.PredicateLocks;
import gajah.sql.table.RowReader;
import gajah.sql.usage.Counter;
import gajah.sql.usage.Counts;
import gajah.storage.buffer.PageCounts;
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
    private final BatchProgram rows;
    private final @Nullable BatchStage batchTest;
    private final Heap heap;
    private final Counts counts;
    private final PageCounts pagesSeen = new PageCounts();
    private final RowReader reader;
    private final Batch page;
    private @Nullable HeapScan scan;
    private int count;
    private int next;
    private int pages;

    private @Nullable Stretches stretches;

    /** With no conditions. */
    SeqScan(Run run, TableSlots table, BatchProgram rows) {
        this(run, table, rows, null, null, ConditionSieves.NONE);
    }

    private SeqScan(
            Run run,
            TableSlots table,
            BatchProgram rows,
            @Nullable BatchStage batchTest,
            @Nullable Computed address,
            ConditionSieves ownSieves) {
        this.ownSieves = ownSieves;
        this.address = address;
        this.run = run;
        this.table = table;
        this.rows = rows;
        this.batchTest = batchTest;
        frame = run.frame;
        heap = table.heap(run);
        counts = run.context.tally().of(table.table.oid());
        reader = table.reader(run);
        page = new Batch(table.slots, reader.columns());
        sieves = new Sieves(table, reader, run.waiter);
        run.onEnd(() -> {
            scan = null;
            long uncountedRows = reader.takeRowsSeen();
            if (uncountedRows > 0) {
                counts.addFromAnyThread(Counter.TABLE_ROWS, uncountedRows);
            }
            counts.take(pagesSeen);
            sieves.clear();
        });
    }

    static Blueprint compile(Compiler compiler, Node.SeqScan node, List<Expr> conditions, ColumnSet needed) {
        TableSlots table = new TableSlots(compiler, node.source(), needed.plus(compiler.flow.reads(conditions)));
        BatchProgram rows = compiler.batching.loading(table, conditions);
        BatchStage batchTest = compiler.batching.isRequested(node) && !table.needsVersion
                ? compiler.batching.testing(node, conditions)
                : null;
        Computed address = node.address() == null ? null : compiler.compute(List.of(node.address()));
        ConditionSieves own = new ConditionSieves(compiler, node.source().id(), conditions);
        return run -> new SeqScan(run, table, rows, batchTest, address, own);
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
        scan = heap.scan(run.view(), first, end).countingIn(pagesSeen);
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
        scan = heap.scan(run.view(), 0, 0).countingIn(pagesSeen);
    }

    @Override
    void offer(Sieve sieve) {
        sieves.add(sieve);
    }

    /** Decodes and sifts pages until some rows pass. */
    private @Nullable Batch nextSifted() {
        HeapScan pageScan = Objects.requireNonNull(scan);
        while (true) {
            run.waiter.checkInterrupt();
            int decoded = reader.nextBatch(pageScan, table.needsVersion);
            if (decoded > 0) {

                Batch sifted = sieves.sift(page.originate(decoded));
                if (sifted.count() > 0) {
                    return sifted;
                }
            } else if (stretches != null && stretches.next()) {
                pageScan.moveTo(stretches.firstPage(), stretches.endPage());
            } else {
                return null;
            }
        }
    }

    @Override
    @Nullable
    Batches batches() {
        return batchTest == null ? null : batchTest.over(frame, this::nextSifted);
    }

    @Override
    boolean next() {
        while (next < count || siftMore()) {
            if (passes(sieves.row(next++))) {
                return true;
            }
        }
        return false;
    }

    private boolean siftMore() {
        Batch sifted = nextSifted();
        if (sifted == null) {
            return false;
        }
        rows.bind(frame, page);
        count = sifted.count();
        next = 0;
        return true;
    }

    private boolean passes(int row) {
        if (table.needsVersion) {
            if (address != null && reader.address(row) != frame.longs[address.slots[0]]) {
                return false;
            }
            table.setVersion(frame, reader.address(row), reader.xmin(row), reader.xmax(row));
        }
        return rows.run(frame, row);
    }
}
