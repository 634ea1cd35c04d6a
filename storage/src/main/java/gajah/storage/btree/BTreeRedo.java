package gajah.storage.btree;

import gajah.storage.buffer.Redo;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.wal.RecordKind;
import gajah.storage.wal.WalRecord;
import org.jspecify.annotations.Nullable;

/** Replays the records of B+trees. All numbers in payloads are u16, but for a child, which is u32. */
public final class BTreeRedo implements Redo {
    /** No payload: every page has an image. */
    static final int IMAGES = RecordKind.BTREE;

    /** A slot and the entry. */
    static final int INSERT = RecordKind.BTREE + 1;

    /** Ascending slots. */
    static final int REMOVE = RecordKind.BTREE + 2;

    /** The items kept, the parent's slot, the new child and its separator. Pages: left, parent, an image of right. */
    static final int SPLIT = RecordKind.BTREE + 3;

    /** The number of the child that the page lets go of. */
    static final int UNLINK = RecordKind.BTREE + 4;

    @Override
    public void redo(WalRecord record, byte[] @Nullable [] pages) {
        byte[] bytes = record.bytes();
        int at = record.payloadOffset();
        int end = record.payloadEnd();
        byte[] page = pages[0];
        if (page != null) {
            int number = Bytes.getUnsignedShort(bytes, at);
            switch (record.kind()) {
                case INSERT -> Node.insert(page, number, bytes, at + 2, end - at - 2, 0);
                case REMOVE -> Node.remove(page, bytes, at, end);
                case SPLIT -> keepLeftHalf(page, number);
                case UNLINK -> Node.removeChild(page, number);
                default -> throw new DatabaseException(SqlState.DATA_CORRUPTED, "unknown index record in the WAL");
            }
        }
        byte[] parent = record.kind() == SPLIT ? pages[1] : null;
        if (parent != null) {
            int slot = Bytes.getUnsignedShort(bytes, at + 2);
            Node.insert(parent, slot, bytes, at + 8, end - at - 8, Bytes.getInt(bytes, at + 4));
        }
    }

    static void keepLeftHalf(byte[] page, int count) {
        Node.setRightmost(page, false);
        Node.truncate(page, count);
    }
}
