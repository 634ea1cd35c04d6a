package gajah.storage.wal;

/** A record's kind is one byte: its owner's base, plus an operation from 0 to 31 that the owner defines. */
public final class RecordKind {
    public static final int STORAGE = 0x00;
    public static final int TRANSACTION = 0x20;
    public static final int HEAP = 0x40;
    public static final int BTREE = 0x60;

    /** The payload is the new file's id. */
    public static final int FILE_CREATED = STORAGE + 1;

    /** The payload is a change of the storage client's state, outside any transaction. */
    public static final int CLIENT_STATE = STORAGE + 2;

    /** The payload is a heap's file id, and the u32 number of pages that it keeps. */
    public static final int FILE_SHRUNK = STORAGE + 3;

    /** No payload: the page has an image. */
    public static final int PAGE_COPIED = STORAGE + 4;

    private RecordKind() {}

    public static int owner(int kind) {
        return kind & 0xE0;
    }
}
