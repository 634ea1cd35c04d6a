package gajah.sql.type;

import gajah.storage.bytes.ByteSink;

/** What range and multirange types share. */
abstract class RangesType extends ObjectType<Ranges> {
    private final Type subtype;

    RangesType(TypeIdentity identity, Type subtype) {
        super(Ranges.class, identity, 'R', -1);
        this.subtype = subtype;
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
