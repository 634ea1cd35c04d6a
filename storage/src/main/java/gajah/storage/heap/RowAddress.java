package gajah.storage.heap;

/** A row version's place, packed into 48 bits: page number, then slot. Slots count from 1, so 0 is no address. */
public final class RowAddress {
    public static final long NONE = 0;

    private RowAddress() {}

    public static long of(int page, int slot) {
        return Integer.toUnsignedLong(page) << 16 | slot;
    }

    public static int page(long address) {
        return (int) (address >>> 16);
    }

    public static int slot(long address) {
        return (int) address & 0xFFFF;
    }
}
