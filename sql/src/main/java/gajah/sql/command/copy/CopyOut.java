package gajah.sql.command.copy;

import gajah.sql.context.Context;
import gajah.sql.context.Copy;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Encoding;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** COPY TO. Each value is formatted straight into the output, and written again only if it needs escaping. */
final class CopyOut extends CopyCursor implements Copy.Out {
    /** What follows the backslash for the control characters from backspace to carriage return. */
    static final String CONTROL_LETTERS = "btnvfr";

    private enum Stage {
        HEADER,
        ROWS,
        DONE
    }

    private final Environment environment;
    private final CopySource source;
    private final Encoding encoding;
    private final List<String> names;
    private final Type[] types;
    private final boolean[] forceQuote;

    /** By unsigned value: the bytes that need an escape, or that make a field need quotes. */
    private final boolean[] special = new boolean[256];

    /** The columns whose text can never hold a special byte. */
    private final boolean[] harmless;

    private final ByteSink scratch = new ByteSink();
    private Stage stage = Stage.HEADER;

    CopyOut(Context environment, CopySource source, CopyOptions options) {
        super(options, source.columns().size());
        this.environment = environment;
        this.source = source;
        encoding = options.encoding(environment);
        List<ResultColumn> columns = source.columns();
        names = columns.stream().map(ResultColumn::name).toList();
        types = columns.stream().map(ResultColumn::type).toArray(Type[]::new);
        forceQuote = options.listed("force_quote", names);
        special[options.delimiter] = true;
        if (options.format == CopyOptions.Format.CSV) {
            special[options.quote] = true;
            special['\n'] = true;
            special['\r'] = true;
        } else {
            special['\\'] = true;
            Arrays.fill(special, '\b', '\r' + 1, true);
        }
        boolean usualPunctuation = ",\t|;".indexOf(options.delimiter) >= 0 && options.quote == '"';
        List<Type> plain = List.of(
                Types.INT2,
                Types.INT4,
                Types.INT8,
                Types.FLOAT4,
                Types.FLOAT8,
                Types.NUMERIC,
                Types.BOOL,
                Types.DATE,
                Types.TIMESTAMP,
                Types.TIMESTAMPTZ,
                Types.UUID);
        harmless = new boolean[types.length];
        for (int n = 0; n < types.length; n++) {
            harmless[n] = usualPunctuation && plain.contains(types[n]);
        }
    }

    @Override
    public boolean read(ByteSink out) {
        int start = out.length();
        boolean more = readUtf8(out);
        encoding.encodeTail(out, start);
        return more;
    }

    private boolean readUtf8(ByteSink out) {
        if (stage == Stage.HEADER) {
            stage = Stage.ROWS;
            if (options.header != CopyOptions.Header.NONE) {
                writeNames(out);
                return true;
            }
            if (isBinary()) {
                // It shares a message with what follows, as clients of PostgreSQL expect.
                out.put(BINARY_SIGNATURE.getBytes(StandardCharsets.ISO_8859_1))
                        .putInt(0)
                        .putInt(0);
            }
        }
        if (stage == Stage.DONE) {
            return false;
        }
        if (!source.nextRow()) {
            stage = Stage.DONE;
            if (isBinary()) {
                out.putShortBigEndian(-1);
            }
            return isBinary();
        }
        rows++;
        if (isBinary()) {
            writeBinary(out);
        } else {
            writeLine(out);
        }
        return true;
    }

    private void writeBinary(ByteSink out) {
        out.putShortBigEndian(types.length);
        for (int n = 0; n < types.length; n++) {
            int lengthOffset = out.reserve(Integer.BYTES);
            int length = -1;
            if (source.select(n)) {
                source.send(types[n], out);
                length = out.length() - lengthOffset - Integer.BYTES;
            }
            Bytes.putIntBigEndian(out.array(), lengthOffset, length);
        }
    }

    private void writeNames(ByteSink out) {
        for (int n = 0; n < types.length; n++) {
            if (n > 0) {
                out.put(options.delimiter);
            }
            int start = out.length();
            protect(out.putUtf8(names.get(n)), start, false, false);
        }
        out.put('\n');
    }

    private void writeLine(ByteSink out) {
        for (int n = 0; n < types.length; n++) {
            if (n > 0) {
                out.put(options.delimiter);
            }
            if (!source.select(n)) {
                out.put(options.nullText);
            } else {
                int start = out.length();
                source.format(types[n], environment, out);
                protect(out, start, harmless[n], forceQuote[n]);
            }
        }
        out.put('\n');
    }

    /** Escapes or quotes the text from {@code start} on, if it would not read back as itself. */
    private void protect(ByteSink out, int start, boolean knownHarmless, boolean alwaysQuote) {
        boolean hasSpecial = !knownHarmless && hasSpecial(out.array(), start, out.length());
        if (options.format == CopyOptions.Format.TEXT) {
            if (hasSpecial) {
                escape(takeBack(out, start), out);
            }
        } else if (hasSpecial || alwaysQuote || isAmbiguous(out.array(), start, out.length())) {
            quote(takeBack(out, start), out);
        }
    }

    private boolean hasSpecial(byte[] bytes, int start, int end) {
        boolean found = false;
        for (int at = start; at < end; at++) {
            found |= special[bytes[at] & 0xFF];
        }
        return found;
    }

    /** Whether the text looks like NULL, or like the marker that ends the data. */
    private boolean isAmbiguous(byte[] bytes, int start, int end) {
        byte[] nullText = options.nullText;
        return (end - start == nullText.length && Arrays.equals(bytes, start, end, nullText, 0, nullText.length))
                || (types.length == 1 && end - start == 2 && bytes[start] == '\\' && bytes[start + 1] == '.');
    }

    private ByteSink takeBack(ByteSink out, int start) {
        scratch.clear();
        scratch.put(out.array(), start, out.length() - start);
        out.truncate(start);
        return scratch;
    }

    private void escape(ByteSink text, ByteSink out) {
        for (int at = 0; at < text.length(); at++) {
            byte next = text.array()[at];
            if (special[next & 0xFF]) {
                out.put('\\');
            }
            out.put(next >= '\b' && next <= '\r' ? CONTROL_LETTERS.charAt(next - '\b') : next);
        }
    }

    private void quote(ByteSink text, ByteSink out) {
        out.put(options.quote);
        for (int at = 0; at < text.length(); at++) {
            byte next = text.array()[at];
            if (next == options.quote || next == options.escape) {
                out.put(options.escape);
            }
            out.put(next);
        }
        out.put(options.quote);
    }

    @Override
    public void close() {
        source.close();
    }
}
