package gajah.sql.table;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For readers of the WAL: joins the chunk rows that a transaction inserts ahead of the row that points to them. */
public final class LargeValueAssembler {
    private final Map<Long, byte[]> bodies = new HashMap<>();

    public void addChunk(byte[] bytes, int offset, int length) {
        byte[] whole = bodies.computeIfAbsent(
                LargeValues.valueId(bytes, offset), id -> new byte[LargeValues.wholeLength(bytes, offset)]);
        LargeValues.copyChunk(bytes, offset, length, whole);
    }

    /** Hands over an EXTERNAL value's stored form; or null if it had no chunks, because an update left it alone. */
    public byte @Nullable [] take(byte[] pointer, int offset) {
        byte[] body = bodies.remove(LargeValues.valueId(pointer, offset));
        return body != null && LargeValues.pointsToCompressed(pointer, offset)
                ? LargeValues.decompress(body, 0, body.length)
                : body;
    }

    public void clear() {
        bodies.clear();
    }
}
