package gajah.sql.type;

import gajah.storage.bytes.ByteSink;
import java.util.List;

/** What range and multirange types share. */
abstract class RangesType extends ObjectType<Ranges> {
    private final Type subtype;

    RangesType(TypeIdentity identity, Type subtype) {
        super(Ranges.class, identity, TypeCategory.RANGE, -1);
        this.subtype = subtype;
    }

    @Override
    public final boolean containsDomain() {
        return subtype.containsDomain();
    }

    @Override
    public final void checkDomains(Values in, int slot, Environment environment) {
        for (Ranges.Span span : in.nulls[slot] || !containsDomain()
                ? List.<Ranges.Span>of()
                : get(in, slot).spans()) {
            for (Bound bound : List.of(span.lower(), span.upper())) {
                if (!bound.isInfinite()) {
                    subtype.checkDomains(bound.value(), 0, environment);
                }
            }
        }
    }

    /** The type of the bounds. */
    public final Type subtype() {
        return subtype;
    }

    @Override
    final int compare(Ranges left, Ranges right) {
        return left.compareTo(right);
    }

    @Override
    final void appendKey(Ranges value, ByteSink out) {
        for (Ranges.Span span : value.spans()) {
            appendKey(span.lower(), out);
            appendKey(span.upper(), out);
        }
        out.put(0);
    }

    private void appendKey(Bound bound, ByteSink out) {
        if (bound.isInfinite()) {
            out.put(2 - bound.side());
        } else {
            subtype.appendKey(bound.value(), 0, out.put(2));
            out.put(1 + bound.side());
        }
    }
}
