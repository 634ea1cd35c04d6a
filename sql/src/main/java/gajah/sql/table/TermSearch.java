package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.table.term.TermQuery;
import gajah.storage.bytes.ByteSink;
import gajah.storage.heap.RowAddress;
import gajah.storage.transaction.ReadView;
import java.util.List;
import java.util.function.Supplier;

/** Finds the rows that have a query's terms in an inverted index, and perhaps others. */
public final class TermSearch {
    /** More terms than this seldom rule out more rows. */
    private static final int MAX_INTERSECTED = 32;

    /** A target is tried for by so many steps, and then by a search. */
    private static final int STEPS_BEFORE_SEEKING = 4;

    private final Context context;
    private final Table table;
    private final Index index;
    private final ReadView view;
    private final Supplier<AddressSet> sets;

    /** The index must {@link IndexReader#serves serve} the view. Whoever supplies the sets closes them. */
    public TermSearch(Context context, Table table, Index index, ReadView view, Supplier<AddressSet> sets) {
        this.context = context;
        this.table = table;
        this.index = index;
        this.view = view;
        this.sets = sets;
    }

    /** The query is not {@link TermQuery#EVERYTHING}. */
    public Postings open(TermQuery query) {
        if (query instanceof TermQuery.Term(ByteSink term)) {
            return new OfTerm(term);
        }
        if (query instanceof TermQuery.AllOf(List<TermQuery> parts)) {
            return new Intersection(
                    parts.stream().limit(MAX_INTERSECTED).map(this::open).toList());
        }
        AddressSet set = sets.get();
        collect(query, new IndexReader(context, table, index), set);
        return set;
    }

    private void collect(TermQuery query, IndexReader reader, AddressSet set) {
        switch (query) {
            case TermQuery.Term(ByteSink term) -> collect(new TermQuery.Span(term, term), reader, set);
            case TermQuery.Span(ByteSink first, ByteSink last) -> {
                reader.seek(view, first, true, last, true, false);
                set.addAll(reader);
            }
            case TermQuery.AllOf all -> set.addAll(open(all));
            case TermQuery.AnyOf(List<TermQuery> parts) -> parts.forEach(part -> collect(part, reader, set));
        }
    }

    /** The entries of one term lie in the order of their addresses, so they need no sorting and can be skipped. */
    private final class OfTerm implements Postings {
        private final IndexReader reader = new IndexReader(context, table, index);
        private final ByteSink term;
        private final ByteSink from = new ByteSink();
        private long current = RowAddress.NONE;
        private boolean skipped;

        OfTerm(ByteSink term) {
            this.term = term;
            reader.seek(view, term, true, term, true, false);
        }

        @Override
        public long advance(long target) {
            // After one long skip the next is likely to be long too.
            int patience = skipped ? 1 : STEPS_BEFORE_SEEKING;
            for (int steps = 0; current < target; steps++) {
                skipped = steps >= patience;
                if (steps == patience) {
                    from.clear();
                    IndexKeys.appendAddress(target, from.put(term.array(), 0, term.length()));
                    reader.skipTo(from);
                }
                current = reader.nextAddress();
            }
            return current;
        }
    }
}
