package gajah.storage.buffer;

/**
 * A heap or index file's id says what the file is, so that recovery needs no catalog: a serial number from 1, a bit
 * for "unlogged", and a bit for "index". The ids below those are the transaction maps'.
 */
public final class FileId {
    static final long STATUS = 1;
    static final long SUBTRANSACTION = 2;

    private static final int INDEX_BIT = 1;
    private static final int UNLOGGED_BIT = 2;
    private static final int SERIAL_SHIFT = 2;

    private FileId() {}

    static long of(long serial, PageKind kind, boolean logged) {
        assert !kind.isTransactionMap();
        return serial << SERIAL_SHIFT | (logged ? 0 : UNLOGGED_BIT) | (kind == PageKind.INDEX ? INDEX_BIT : 0);
    }

    public static long serial(long fileId) {
        return fileId >>> SERIAL_SHIFT;
    }

    public static boolean isLogged(long fileId) {
        return serial(fileId) == 0 || (fileId & UNLOGGED_BIT) == 0;
    }

    public static boolean isHeap(long fileId) {
        return serial(fileId) != 0 && kind(fileId) == PageKind.HEAP;
    }

    public static PageKind kind(long fileId) {
        if (serial(fileId) == 0) {
            return fileId == STATUS ? PageKind.STATUS : PageKind.SUBTRANSACTION;
        }
        return (fileId & INDEX_BIT) == 0 ? PageKind.HEAP : PageKind.INDEX;
    }
}
