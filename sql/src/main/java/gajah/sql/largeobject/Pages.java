package gajah.sql.largeobject;

import gajah.sql.context.Cursor;
import gajah.sql.largeobject.Statements.Query;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.ReadView;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** One object's bytes. A page that is missing, and the rest of a short one that is not the last, read as zeros. */
record Pages(Statements statements, int oid, @Nullable ReadView view) {
    static final int PAGE_BYTES = 2048;
    static final long MAX_BYTES = (long) Integer.MAX_VALUE * PAGE_BYTES;

    private static long startOf(Cursor page) {
        return page.values().longs[page.slots()[1]] * PAGE_BYTES;
    }

    private static byte[] dataOf(Cursor page) {
        return (byte[]) page.values().object(page.slots()[2]);
    }

    long size() {
        try (Cursor last = statements.open(Query.LAST_PAGE, view, oid)) {
            return last.next() ? startOf(last) + dataOf(last).length : 0;
        }
    }

    /** Fewer bytes than wanted only at the end. */
    byte[] read(long position, long wanted) {
        long length = Math.clamp(size() - position, 0, wanted);
        if (length > ByteSink.MAX_LENGTH) {
            throw new DatabaseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "large object read request is too large");
        }
        byte[] bytes = HeapRoom.newBytes((int) length);
        if (length > 0) {
            stored(
                    position / PAGE_BYTES,
                    (position + length - 1) / PAGE_BYTES,
                    (data, start) -> copy(data, start, bytes, position));
        }
        return bytes;
    }

    private void stored(long firstPage, long lastPage, ObjLongConsumer<byte[]> action) {
        try (Cursor page = statements.open(Query.READ_PAGES, view, oid, firstPage, lastPage)) {
            while (page.next()) {
                action.accept(dataOf(page), startOf(page));
            }
        }
    }

    /** Copies what two stretches of the object have in common. */
    private static void copy(byte[] source, long sourceStart, byte[] target, long targetStart) {
        long from = Math.max(sourceStart, targetStart);
        long to = Math.min(sourceStart + source.length, targetStart + target.length);
        if (from < to) {
            System.arraycopy(source, (int) (from - sourceStart), target, (int) (from - targetStart), (int) (to - from));
        }
    }

    /** The caller has locked the object. */
    void write(long position, byte[] bytes) {
        long end = position + bytes.length;
        if (end > MAX_BYTES) {
            throw DataErrors.invalidParameter("invalid large object write request size: " + bytes.length);
        }
        if (bytes.length == 0) {
            return;
        }
        Map<Long, byte[]> old = new HashMap<>();
        stored(position / PAGE_BYTES, (end - 1) / PAGE_BYTES, (data, start) -> old.put(start, data));
        for (long start = position - position % PAGE_BYTES; start < end; start += PAGE_BYTES) {
            byte[] before = old.getOrDefault(start, Bytes.EMPTY);
            byte[] page = Arrays.copyOf(before, Math.max(before.length, (int) Math.min(PAGE_BYTES, end - start)));
            copy(bytes, position, page, start);
            statements.run(old.containsKey(start) ? Query.REPLACE_PAGE : Query.ADD_PAGE, oid, start / PAGE_BYTES, page);
        }
    }

    /** Cuts the object short, or makes it longer. The caller has locked it. */
    void truncate(long length) {
        if (length < 0 || length > MAX_BYTES) {
            throw DataErrors.invalidParameter("invalid large object truncation target: " + length);
        }
        long start = length - length % PAGE_BYTES;
        byte[] last = Arrays.copyOf(read(start, length - start), (int) (length - start));
        statements.run(Query.REMOVE_PAGES, oid, start / PAGE_BYTES);
        statements.run(Query.ADD_PAGE, oid, start / PAGE_BYTES, last);
    }
}
