package gajah.sql.execute;

import gajah.sql.catalog.Index;
import gajah.sql.evaluate.BatchProgram;
import gajah.sql.plan.Bitmap;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.KeyRanges;
import gajah.sql.plan.Node;
import gajah.sql.plan.Probe;
import gajah.sql.table.AddressSet;
import gajah.sql.table.IndexReader;
import gajah.sql.table.Postings;
import gajah.sql.table.PredicateLocks;
import gajah.sql.table.RowReader;
import gajah.sql.table.TermSearch;
import gajah.sql.table.term.TermQuery;
import gajah.storage.buffer.PageCounts;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the rows that indexes lead to, in the order of the table. Where they can tell nothing, it reads all rows. */
final class BitmapScan extends Operator {
    /** {@code values} are those of a range or of probes. */
    private record Part(Bitmap bitmap, Computed values, List<Part> parts) {
        static Part of(Compiler compiler, Bitmap bitmap) {
            return bitmap instanceof Bitmap.Union union
                    ? new Part(
                            bitmap,
                            compiler.compute(List.of()),
                            union.parts().stream()
                                    .map(part -> of(compiler, part))
                                    .toList())
                    : new Part(bitmap, compiler.compute(bitmap.values()), List.of());
        }
    }

    private final Run run;
    private final TableSlots table;
    private final Part root;
    private final Heap heap;
    private final RowReader reader;
    private final SeqScan allRows;
    private final RowBuffer row = new RowBuffer();
    private final PageCounts pages = new PageCounts();
    private final List<AddressSet> sets = new ArrayList<>();
    private @Nullable Postings postings;
    private long address;

    private BitmapScan(Run run, TableSlots table, Part root, BatchProgram loader) {
        this.run = run;
        this.table = table;
        this.root = root;
        heap = table.heap(run);
        reader = table.reader(run);
        allRows = new SeqScan(run, table, loader);
        run.onEnd(this::release);
    }

    static Blueprint compile(Compiler compiler, Node.BitmapScan node, ColumnSet needed) {
        Part root = Part.of(compiler, node.bitmap());
        TableSlots table = new TableSlots(compiler, node.source(), needed);
        BatchProgram loader = compiler.batching.loading(table, List.of());
        return run -> new BitmapScan(run, table, root, loader);
    }

    @Override
    void open() {
        release();
        address = RowAddress.NONE;
        postings = search(root);
        if (postings == null) {
            allRows.open();
        }
    }

    /** Null for all rows. */
    private @Nullable Postings search(Part part) {
        if (part.bitmap() instanceof Bitmap.Terms terms) {
            return searchTerms(terms, part.values());
        }
        AddressSet set = newSet();
        return collect(part, set) ? set : null;
    }

    private boolean collect(Part part, AddressSet set) {
        return switch (part.bitmap()) {
            case Bitmap.Union union -> part.parts().stream().allMatch(each -> collect(each, set));
            case Bitmap.Range range -> collectRange(range, part.values(), set);
            case Bitmap.Terms terms -> {
                Postings found = search(part);
                if (found != null) {
                    set.addAll(found);
                }
                yield found != null;
            }
        };
    }

    private boolean collectRange(Bitmap.Range range, Computed values, AddressSet set) {
        IndexReader index = new IndexReader(run.context, table.table, range.index());
        if (!index.serves(run.view())) {
            return false;
        }
        values.run(run.frame);
        KeyRanges ranges =
                new KeyRanges(table.table, range.index().keys(), range.range(), false, run.frame, values.slots);
        for (ranges.start(); ranges.next(); set.addAll(index)) {
            index.seek(
                    run.view(),
                    ranges.lower(),
                    ranges.lowerInclusive(),
                    ranges.upper(),
                    ranges.upperInclusive(),
                    false);
        }
        return true;
    }

    private @Nullable Postings searchTerms(Bitmap.Terms terms, Computed values) {
        values.run(run.frame);
        List<TermQuery> queries = new ArrayList<>();
        for (Probe probe : terms.probes()) {
            int slot = values.slots[queries.size()];
            queries.add(
                    run.frame.nulls[slot]
                            ? TermQuery.NOTHING
                            : probe.scheme().query(run.context, probe.search(), run.frame, slot));
        }
        TermQuery query = TermQuery.allOf(queries);
        Index index = terms.index();
        return query.equals(TermQuery.EVERYTHING)
                        || !new IndexReader(run.context, table.table, index).serves(run.view())
                ? null
                : new TermSearch(run.context, table.table, index, run.view(), this::newSet).open(query);
    }

    private AddressSet newSet() {
        sets.add(new AddressSet(run.workspace()));
        return sets.getLast();
    }

    @Override
    boolean next() {
        Postings found = postings;
        if (found == null) {
            return allRows.next();
        }
        while ((address = found.advance(address + 1)) != Postings.END) {
            run.waiter.checkInterrupt();
            if (heap.lookUp(run.view(), address, row, pages) == Heap.Lookup.FOUND) {
                PredicateLocks.readRow(run.view(), table.table, row);
                table.load(reader, row, run.frame);
                return true;
            }
        }
        return false;
    }

    private void release() {
        run.context.tally().of(table.table.oid()).take(pages);
        postings = null;
        sets.forEach(AddressSet::close);
        sets.clear();
    }
}
