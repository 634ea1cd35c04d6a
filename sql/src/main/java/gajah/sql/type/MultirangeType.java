package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.TextReader;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;

/** The multirange type that goes with a range type. */
public final class MultirangeType extends RangesType {
    private final RangeType range;

    MultirangeType(TypeIdentity identity, RangeType range) {
        super(identity, range.subtype());
        this.range = range;
    }

    public RangeType range() {
        return range;
    }

    @Override
    Ranges parse(String text, int typmod, Environment environment) {
        byte[] bytes = Utf8.encode(text);
        TextReader in = new TextReader(bytes, 0, bytes.length, "multirange");
        List<Ranges.Span> spans = new ArrayList<>();
        in.skipSpace().expect('{', "Missing left brace.");
        if (!in.skipSpace().accept('}')) {
            do {
                spans.addAll(range.read(in, false, environment).spans());
            } while (in.skipSpace().accept(','));
            in.expect(
                    '}',
                    in.peek() == TextReader.END ? "Unexpected end of input." : "Expected comma or end of multirange.");
        }
        in.expectEnd("Junk after closing right brace.");
        return Ranges.union(spans);
    }

    @Override
    void format(Ranges value, Environment environment, ByteSink out) {
        out.put('{');
        for (int i = 0; i < value.spans().size(); i++) {
            range.format(new Ranges(value.spans().subList(i, i + 1)), environment, i == 0 ? out : out.put(','));
        }
        out.put('}');
    }

    @Override
    Ranges receive(ByteReader in, int typmod) {
        List<Ranges.Span> spans = new ArrayList<>();
        for (int left = in.nextInt(); left > 0; left--) {
            Values item = new Values(1);
            in.receiveItem(range, NO_TYPMOD, item, 0);
            if (item.nulls[0]) {
                throw DataErrors.invalidBinary("a multirange cannot hold a null");
            }
            spans.addAll(get(item, 0).spans());
        }
        return Ranges.union(spans);
    }

    @Override
    void send(Ranges value, ByteSink out) {
        out.putIntBigEndian(value.spans().size());
        for (Ranges.Span span : value.spans()) {
            range.writeItem(Values.ofBoxed(new Ranges(List.of(span))), 0, true, out);
        }
    }
}
