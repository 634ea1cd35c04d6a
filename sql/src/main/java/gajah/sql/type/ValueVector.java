package gajah.sql.type;

import gajah.sql.type.number.Numeric;
import gajah.sql.type.number.NumericForms;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.Arrays;

/**
 * One column of a batch of rows. A value that is not passed by value stays in its stored form, wherever that lies, and
 * has its {@link #span} among the longs; {@link #load} makes the object. So the vector itself holds no objects.
 */
public final class ValueVector extends Values {
    /** The types that generated code reads and writes with no call to the type. */
    public enum Form {
        LONG,
        BYTES,
        NUMERIC,
        OTHER;

        public static Form of(Type type) {
            if (type.byValue()) {
                return LONG;
            }
            return type.bare() instanceof BytesType ? BYTES : type == Types.NUMERIC ? NUMERIC : OTHER;
        }
    }

    /** No span starts at or past this offset. */
    public static final int OFFSET_LIMIT = 1 << 20;

    private static final int LENGTH_BITS = 30;
    private static final int CHUNK_SHIFT = 50;

    private byte[][] chunks = {Bytes.EMPTY};
    private byte[][] ownChunks = chunks;
    private int chunkCount = 1;
    private final ByteSink written = new ByteSink(0);
    private boolean mayHaveNulls = true;

    public ValueVector(int capacity) {
        super(capacity);
    }

    public static long span(int chunk, int offset, int length) {
        return (long) chunk << CHUNK_SHIFT | (long) offset << LENGTH_BITS | length;
    }

    public byte[] bytes(long span) {
        return chunks[(int) (span >>> CHUNK_SHIFT)];
    }

    public static int offset(long span) {
        return (int) (span >>> LENGTH_BITS) & (OFFSET_LIMIT - 1);
    }

    public static int length(long span) {
        return (int) span & ((1 << LENGTH_BITS) - 1);
    }

    public boolean mayHaveNulls() {
        return mayHaveNulls;
    }

    /** Before a filling. Without NULLs, it need only set the longs. */
    public void expect(boolean withNulls) {
        if (mayHaveNulls && !withNulls) {
            Arrays.fill(nulls, false);
        }
        mayHaveNulls = withNulls;
    }

    /** The spans of the next filling lie in these arrays. */
    public void referTo(byte[][] arrays) {
        // Storing a reference costs a GC barrier.
        if (chunks != arrays) {
            chunks = arrays;
        }
    }

    /** The spans of the next filling lie in this array, as chunk 0, or come from {@link #adopt}. */
    public void referTo(byte[] array) {
        while (chunkCount > 1) {
            ownChunks[--chunkCount] = Bytes.EMPTY;
        }
        if (ownChunks[0] != array) {
            ownChunks[0] = array;
        }
        referTo(ownChunks);
    }

    /** Sets a row to a stored form that fills an array, which nobody will change. */
    public void adopt(int row, byte[] stored) {
        if (chunkCount == ownChunks.length) {
            ownChunks = Arrays.copyOf(ownChunks, 2 * chunkCount);
            chunks = ownChunks;
        }
        ownChunks[chunkCount] = stored;
        setLong(row, span(chunkCount++, 0, stored.length));
    }

    /** Takes these rows of another vector, and is valid as long as that is. */
    public void gather(ValueVector source, int[] rows, int count) {
        referTo(source.chunks);
        expect(source.mayHaveNulls);
        long[] from = source.longs;
        for (int i = 0; i < count; i++) {
            longs[i] = from[rows[i]];
        }
        for (int i = 0; mayHaveNulls && i < count; i++) {
            nulls[i] = source.nulls[rows[i]];
        }
    }

    public void load(Type type, int row, Values out, int slot) {
        long span = longs[row];
        if (nulls[row] || type.byValue()) {
            out.longs[slot] = span;
            out.nulls[slot] = nulls[row];
        } else if (isAdopted(span)) {
            type.loadOwned(bytes(span), out, slot);
        } else {
            type.load(bytes(span), offset(span), length(span), out, slot);
        }
    }

    private static boolean isAdopted(long span) {
        return offset(span) == 0 && span >>> CHUNK_SHIFT != 0;
    }

    public boolean isNull(int row) {
        return nulls[row];
    }

    public long longAt(int row) {
        return longs[row];
    }

    public byte[] bytesAt(int row) {
        long span = longs[row];
        if (isAdopted(span)) {
            return bytes(span);
        }
        byte[] value = new byte[length(span)];
        System.arraycopy(bytes(span), offset(span), value, 0, value.length);
        return value;
    }

    public Numeric numericAt(int row) {
        long span = longs[row];
        return NumericForms.load(bytes(span), offset(span), length(span));
    }

    /**
     * Begins a filling by the {@code put} methods, each of which must find {@link #writtenBytes} below the offsets'
     * limit.
     */
    public void beginWriting() {
        written.clearAndTrim(OFFSET_LIMIT);
        expect(false);
    }

    public int writtenBytes() {
        return written.length();
    }

    public void endWriting() {
        referTo(written.array());
    }

    public void put(int row, long value) {
        longs[row] = value;
    }

    public void put(int row, byte[] value) {
        longs[row] = span(0, written.length(), value.length);
        written.put(value);
    }

    public void put(int row, Numeric value) {
        int start = written.length();
        NumericForms.store(value, written);
        longs[row] = span(0, start, written.length() - start);
    }

    /** For a filling that expected none. */
    public void putNull(int row) {
        nulls[row] = true;
        mayHaveNulls = true;
    }
}
