package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.TextReader;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.time.Calendar;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A range type. One with a canonical function, which is over integers or dates, always includes its lower bound and
 * excludes its upper one.
 */
public final class RangeType extends RangesType {
    private static final int EMPTY = 1;
    private static final int LOWER_INCLUSIVE = 2;
    private static final int UPPER_INCLUSIVE = 4;
    private static final int LOWER_INFINITE = 8;
    private static final int UPPER_INFINITE = 16;

    /** The OIDs of its functions, or 0. */
    public record Traits(int canonicalOid, int differenceOid) {}

    private final MultirangeType multirange;
    private final Traits traits;

    public RangeType(TypeIdentity identity, TypeIdentity multirangeIdentity, Type subtype, Traits traits) {
        super(identity, subtype);
        this.traits = traits;
        multirange = new MultirangeType(multirangeIdentity, this);
    }

    public Traits traits() {
        return traits;
    }

    public MultirangeType multirange() {
        return multirange;
    }

    /** Checks the bounds, which are boxed or null for no limit, and brings them into the canonical form. */
    public Ranges range(
            @Nullable Object lower, boolean lowerInclusive, @Nullable Object upper, boolean upperInclusive) {
        if (new Bound(subtype(), lower, true, true).compareTo(new Bound(subtype(), upper, true, false)) > 0) {
            throw new DatabaseException(
                    SqlState.DATA_EXCEPTION, "range lower bound must be less than or equal to range upper bound");
        }
        Ranges written = Ranges.between(
                new Bound(subtype(), lower, lowerInclusive, true), new Bound(subtype(), upper, upperInclusive, false));
        return written.isEmpty()
                ? written
                : Ranges.between(canonical(written.lower(), true), canonical(written.upper(), false));
    }

    private Bound canonical(Bound bound, boolean lower) {
        boolean date = subtype() == Types.DATE;
        if (traits.canonicalOid() == 0
                || bound.isInclusive() == lower
                || !(bound.boxed() instanceof Long value)
                || (date && Calendar.isInfiniteDate(value))) {
            return bound;
        }
        if (value == (subtype() == Types.INT8 ? Long.MAX_VALUE : Integer.MAX_VALUE)) {
            throw DataErrors.outOfRange(subtype() + " out of range");
        }
        return new Bound(subtype(), date ? Calendar.checkDate(value + 1) : value + 1, lower, lower);
    }

    @Override
    Ranges parse(String text, int typmod, Environment environment) {
        byte[] bytes = Utf8.encode(text);
        TextReader in = new TextReader(bytes, 0, bytes.length, "range");
        return read(in, true, environment);
    }

    /** Reads one range, which may have to be all that is left. */
    Ranges read(TextReader in, boolean last, Environment environment) {
        if (in.skipSpace().acceptWord("empty")) {
            if (last) {
                in.expectEnd("Junk after \"empty\" key word.");
            }
            return Ranges.EMPTY;
        }
        boolean lowerInclusive = in.accept('[');
        if (!lowerInclusive) {
            in.expect('(', "Missing left parenthesis or bracket.");
        }
        byte[] lower = in.item(",)]");
        in.expect(',', "Missing comma after lower bound.");
        byte[] upper = in.item(",)]");
        boolean upperInclusive = in.accept(']');
        if (!upperInclusive) {
            in.expect(')', "Too many commas.");
        }
        if (last) {
            in.expectEnd("Junk after right parenthesis or bracket.");
        }
        return range(parseBound(lower, environment), lowerInclusive, parseBound(upper, environment), upperInclusive);
    }

    private @Nullable Object parseBound(byte @Nullable [] text, Environment environment) {
        return text == null ? null : subtype().parseBoxed(text, NO_TYPMOD, environment);
    }

    @Override
    void format(Ranges value, Environment environment, ByteSink out) {
        if (value.isEmpty()) {
            out.putUtf8("empty");
            return;
        }
        formatBound(value.lower(), environment, out.put(value.lower().isInclusive() ? '[' : '('));
        formatBound(value.upper(), environment, out.put(','));
        out.put(value.upper().isInclusive() ? ']' : ')');
    }

    private void formatBound(Bound bound, Environment environment, ByteSink out) {
        if (!bound.isInfinite()) {
            int start = out.length();
            subtype().format(bound.value(), 0, environment, out);
            ItemText.quoteBound(start, out);
        }
    }

    @Override
    Ranges receive(ByteReader in, int typmod) {
        int flags = in.nextByte();
        if ((flags & EMPTY) != 0) {
            return Ranges.EMPTY;
        }
        Values bounds = new Values(2);
        if ((flags & LOWER_INFINITE) == 0) {
            in.receiveItem(subtype(), NO_TYPMOD, bounds, 0);
        }
        if ((flags & UPPER_INFINITE) == 0) {
            in.receiveItem(subtype(), NO_TYPMOD, bounds, 1);
        }
        return range(
                bounds.boxed(0, subtype()),
                (flags & LOWER_INCLUSIVE) != 0,
                bounds.boxed(1, subtype()),
                (flags & UPPER_INCLUSIVE) != 0);
    }

    @Override
    void send(Ranges value, ByteSink out) {
        if (value.isEmpty()) {
            out.put(EMPTY);
            return;
        }
        out.put((value.lower().isInfinite() ? LOWER_INFINITE : value.lower().isInclusive() ? LOWER_INCLUSIVE : 0)
                | (value.upper().isInfinite() ? UPPER_INFINITE : value.upper().isInclusive() ? UPPER_INCLUSIVE : 0));
        for (Bound bound : List.of(value.lower(), value.upper())) {
            if (!bound.isInfinite()) {
                subtype().writeItem(bound.value(), 0, true, out);
            }
        }
    }
}
