package gajah.sql.table.term;

import gajah.sql.type.Ranges;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * One term for a range: the number of bits in its length, and then its start. A range that overlaps another starts less
 * than its own length before it, so a search reads one span of terms for each such number.
 */
final class RangeTerms extends TermScheme {
    private final Type subtype;

    RangeTerms(int keyNumber, Type subtype) {
        super(keyNumber);
        this.subtype = subtype;
    }

    @Override
    public boolean answers(Search search) {
        return switch (search) {
            case EQUAL, CONTAINS, CONTAINS_ELEMENT, CONTAINED, OVERLAPS -> true;
            default -> false;
        };
    }

    @Override
    public TermQuery query(Search search, Values values, int slot) {
        if (search == Search.CONTAINS_ELEMENT) {
            long point = position(values, slot);
            return TermQuery.anyOf(overlapping(point, point));
        }
        Ranges range = (Ranges) values.object(slot);
        if (search == Search.EQUAL) {
            return new TermQuery.Term(termOf(range));
        }
        if (search == Search.CONTAINS && range.isEmpty()) {
            return TermQuery.EVERYTHING;
        }
        List<TermQuery> parts = range.isEmpty()
                ? new ArrayList<>()
                : overlapping(start(range), search == Search.CONTAINS ? start(range) : end(range));
        if (search == Search.CONTAINED) {
            parts.add(new TermQuery.Term(emptyTerm()));
        }
        return TermQuery.anyOf(parts);
    }

    private List<TermQuery> overlapping(long start, long end) {
        List<TermQuery> spans = new ArrayList<>();
        for (int bits = 0; bits <= Long.SIZE; bits++) {
            long longest = bits == 0 ? 0 : -1L >>> (Long.SIZE - bits);
            long earliest = Long.compareUnsigned(start, longest) > 0 ? start - longest : 0;
            spans.add(new TermQuery.Span(termAt(bits, earliest), termAt(bits, end)));
        }
        return spans;
    }

    @Override
    public void forEachTerm(Values values, int slot, Consumer<ByteSink> action) {
        action.accept(termOf((Ranges) values.object(slot)));
    }

    private ByteSink termOf(Ranges range) {
        return range.isEmpty()
                ? emptyTerm()
                : termAt(Long.SIZE - Long.numberOfLeadingZeros(end(range) - start(range)), start(range));
    }

    private ByteSink termAt(int lengthBits, long start) {
        return term(FIRST_OWN_KIND + lengthBits).putLongBigEndian(start);
    }

    private long start(Ranges range) {
        return range.lower().isInfinite()
                ? 0
                : position(Values.ofBoxed(range.lower().boxed()), 0);
    }

    private long end(Ranges range) {
        return range.upper().isInfinite()
                ? -1
                : position(Values.ofBoxed(range.upper().boxed()), 0);
    }

    /** An unsigned number that never falls as the value rises. */
    private long position(Values values, int slot) {
        if (subtype == Types.INT4
                || subtype == Types.INT8
                || subtype == Types.DATE
                || subtype == Types.TIMESTAMP
                || subtype == Types.TIMESTAMPTZ) {
            return values.longs[slot] ^ Long.MIN_VALUE;
        }
        return Bytes.getLongBigEndian(keyOf(subtype, values, slot).putLong(0).array(), 0);
    }
}
