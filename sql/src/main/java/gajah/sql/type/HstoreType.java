package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** hstore. Its binary form is a count, then each key and value after its length, which is -1 for NULL. */
final class HstoreType extends ObjectType<Hstore> {
    /** Beside that of citext. */
    private static final int OID = 0x3FFF_0010;

    HstoreType() {
        super(Hstore.class, new TypeIdentity(OID, OID + 1, "hstore", "hstore"), TypeCategory.USER, -1);
    }

    private static final class Reader {
        private final String text;
        private int at;

        Reader(String text) {
            this.text = text;
        }

        boolean hasMore() {
            while (at < text.length() && Ascii.isSpace(text.charAt(at))) {
                at++;
            }
            return at < text.length();
        }

        void expect(String symbol) {
            if (!hasMore() || !text.startsWith(symbol, at)) {
                throw syntaxError();
            }
            at += symbol.length();
        }

        /** A bare word ends at a space or at that character. A bare value may be NULL. */
        byte @Nullable [] word(char ender) {
            if (!hasMore() || (ender == '=' && text.charAt(at) == '=')) {
                throw syntaxError();
            }
            boolean quoted = text.charAt(at) == '"';
            StringBuilder word = new StringBuilder();
            for (at += quoted ? 1 : 0; at < text.length(); word.append(text.charAt(at++))) {
                char next = text.charAt(at);
                if (quoted ? next == '"' : Ascii.isSpace(next) || (next == ender && !word.isEmpty())) {
                    break;
                } else if (next == '\\' && ++at == text.length()) {
                    throw syntaxError();
                }
            }
            if (quoted) {
                expect("\"");
            }
            return !quoted && ender == ',' && word.toString().equalsIgnoreCase("null")
                    ? null
                    : Utf8.encode(word.toString());
        }

        private DatabaseException syntaxError() {
            return new DatabaseException(
                    SqlState.SYNTAX_ERROR,
                    at < text.length()
                            ? "syntax error in hstore at position " + at
                            : "syntax error in hstore: unexpected end of string");
        }
    }

    @Override
    Hstore parse(String text, int typmod, Environment environment) {
        Reader in = new Reader(text);
        Hstore store = Hstore.empty();
        while (in.hasMore()) {
            byte[] key = Objects.requireNonNull(in.word('='));
            in.expect("=>");
            store.add(key, in.word(','));
            if (in.hasMore()) {
                in.expect(",");
            }
        }
        return store;
    }

    @Override
    void format(Hstore value, Environment environment, ByteSink out) {
        int start = out.length();
        value.pairs()
                .forEach((key, text) -> quote(
                        text,
                        quote(key, out.putUtf8(out.length() > start ? ", " : ""))
                                .putUtf8("=>")));
    }

    private static ByteSink quote(byte @Nullable [] text, ByteSink out) {
        if (text == null) {
            return out.putUtf8("NULL");
        }
        out.put('"');
        for (byte each : text) {
            (each == '"' || each == '\\' ? out.put('\\') : out).put(each);
        }
        return out.put('"');
    }

    @Override
    Hstore receive(ByteReader in, int typmod) {
        Hstore store = Hstore.empty();
        for (int count = in.nextInt(); count != 0; count--) {
            Values pair = new Values(2);
            in.receiveItem(Types.TEXT, NO_TYPMOD, pair, 0);
            in.receiveItem(Types.TEXT, NO_TYPMOD, pair, 1);
            if (pair.nulls[0]) {
                throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "null value not allowed for hstore key");
            }
            store.add((byte[]) pair.object(0), (byte[]) pair.boxed(1, Types.TEXT));
        }
        return store;
    }

    @Override
    void send(Hstore value, ByteSink out) {
        out.putIntBigEndian(value.pairs().size());
        value.pairs().forEach((key, text) -> {
            out.putIntBigEndian(key.length).put(key).putIntBigEndian(text == null ? -1 : text.length);
            out.put(text == null ? Bytes.EMPTY : text);
        });
    }

    @Override
    int compare(Hstore left, Hstore right) {
        return compareKeys(left, right);
    }

    /** All the text in one run, and then how it is divided. */
    @Override
    void appendKey(Hstore value, ByteSink out) {
        value.pairs().forEach((key, text) -> out.put(key).put(text == null ? Bytes.EMPTY : text));
        out.put(0).putIntBigEndian(value.pairs().size());
        value.pairs()
                .forEach((key, text) ->
                        out.putIntBigEndian(key.length).putIntBigEndian(text == null ? -1 : text.length));
    }
}
