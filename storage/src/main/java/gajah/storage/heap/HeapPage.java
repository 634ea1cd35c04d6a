package gajah.storage.heap;

import gajah.storage.buffer.Page;
import gajah.storage.bytes.Bytes;
import gajah.storage.transaction.Stamp;
import java.util.Arrays;

/**
 * The bytes of a heap page. A blank page has no slots. {@link #entry} and {@link #slotCount} are safe on garbage.
 *
 * <pre>
 * page     16 u32 no slot below this one is unused;  20 the slots;  the hole;  versions and stubs
 * slot     u32: 13 bits of offset (of a redirect: the slot it leads to), 3 of kind, 15 of length,
 *          and one that is set while the version has a deleter
 * version   0 u64 {@link Link};  8 u64 creator;  16 u64 deleter;  24 u32 and 28 u32 their commands;  32 payload
 * stub      0 u64 {@link Link}
 * </pre>
 */
final class HeapPage {
    static final int UNUSED = 0;
    static final int VERSION = 1;

    /** A pruned root whose chain goes on. */
    static final int REDIRECT = 2;

    /** A pruned root that waits for vacuum to remove its index entries. */
    static final int DEAD = 3;

    /** A dead root that an older chain may lead to, and that tells where the row went. */
    static final int STUB = 4;

    static final int VERSION_HEADER_BYTES = 32;
    static final int SLOT_BYTES = 4;

    private static final int FIRST_UNUSED = Page.HEADER_BYTES;
    private static final int SLOTS = FIRST_UNUSED + Integer.BYTES;
    private static final int CREATOR = 8;
    private static final int DELETER = 16;
    private static final int CREATOR_COMMAND = 24;
    private static final int DELETER_COMMAND = 28;
    private static final int OFFSET_BITS = 13;
    private static final int HAS_DELETER = 1 << 31;

    static final int CAPACITY = Page.SIZE - SLOTS;

    private HeapPage() {}

    /** The room that a version needs. */
    static int footprint(int payloadLength) {
        return SLOT_BYTES + VERSION_HEADER_BYTES + payloadLength;
    }

    static int freeBytes(byte[] page) {
        return Page.holeEnd(page) == 0 ? CAPACITY : Page.holeEnd(page) - Page.holeStart(page);
    }

    static int slotCount(byte[] page) {
        return Math.max(0, Math.min(Page.holeStart(page), Page.SIZE) - SLOTS) / SLOT_BYTES;
    }

    /** A slot that the page does not have reads as unused. */
    static int entry(byte[] page, int slot) {
        return slot < 1 || slot > slotCount(page) ? UNUSED : entryInRange(page, slot);
    }

    static int entryInRange(byte[] page, int slot) {
        return Bytes.getInt(page, slotOffset(slot));
    }

    static int kind(int entry) {
        return entry >>> OFFSET_BITS & 7;
    }

    static int offset(int entry) {
        return entry & Page.SIZE - 1;
    }

    /** For optimistic readers: an offset at which a whole header can be read, even if the entry is garbage. */
    static int versionOffset(int entry) {
        return Math.min(offset(entry), Page.SIZE - VERSION_HEADER_BYTES);
    }

    /** Tells where there may be something to prune, at the price of reading the slots alone. */
    static boolean hasDeleter(int entry) {
        return (entry & HAS_DELETER) != 0;
    }

    static int redirectTarget(int entry) {
        return offset(entry);
    }

    static int payloadLength(int entry) {
        return length(entry) - VERSION_HEADER_BYTES;
    }

    /** The slot of the first version of the chain that this slot is the root of, or 0. */
    static int chainStart(byte[] page, int root) {
        int entry = entry(page, root);
        if (kind(entry) == VERSION) {
            return Link.has(link(page, versionOffset(entry)), Link.HEAP_ONLY) ? 0 : root;
        }
        return kind(entry) == REDIRECT ? redirectTarget(entry) : 0;
    }

    static long link(byte[] page, int at) {
        return Bytes.getLong(page, at);
    }

    static long creator(byte[] page, int at) {
        return Bytes.getLong(page, at + CREATOR);
    }

    static long deleter(byte[] page, int at) {
        return Bytes.getLong(page, at + DELETER);
    }

    static int creatorCommand(byte[] page, int at) {
        return Bytes.getInt(page, at + CREATOR_COMMAND);
    }

    static int deleterCommand(byte[] page, int at) {
        return Bytes.getInt(page, at + DELETER_COMMAND);
    }

    static int creatorField(int at) {
        return at + CREATOR;
    }

    static int deleterField(int at) {
        return at + DELETER;
    }

    /** The lowest slot that a new version can take. */
    static int nextSlot(byte[] page) {
        int count = slotCount(page);
        int slot = Math.max(1, Bytes.getInt(page, FIRST_UNUSED));
        while (slot <= count && entryInRange(page, slot) != UNUSED) {
            slot++;
        }
        return slot;
    }

    /** Adds a version in the slot that {@link #nextSlot} gave. */
    static void add(byte[] page, int slot, int flags, long creator, int command, byte[] source, int from, int length) {
        if (Page.holeEnd(page) == 0) {
            Page.setHoleEnd(page, Page.SIZE);
        }
        if (slot > slotCount(page)) {
            Page.setHoleStart(page, slotOffset(slot + 1));
        }
        Bytes.putInt(page, FIRST_UNUSED, slot + 1);
        int at = allocate(page, slot, VERSION, VERSION_HEADER_BYTES + length);
        Bytes.putLong(page, at, Link.of(RowAddress.NONE, flags));
        Bytes.putLong(page, at + CREATOR, creator);
        Bytes.putLong(page, at + DELETER, 0);
        Bytes.putInt(page, at + CREATOR_COMMAND, command);
        Bytes.putInt(page, at + DELETER_COMMAND, 0);
        System.arraycopy(source, from, page, at + VERSION_HEADER_BYTES, length);
    }

    static void setDeleter(byte[] page, int slot, long deleter, int command, long link) {
        int entry = entryInRange(page, slot);
        int at = offset(entry);
        Bytes.putInt(page, slotOffset(slot), deleter == Stamp.NONE ? entry & ~HAS_DELETER : entry | HAS_DELETER);
        Bytes.putLong(page, at + DELETER, deleter);
        Bytes.putInt(page, at + DELETER_COMMAND, command);
        setLink(page, slot, link);
    }

    static void setLink(byte[] page, int slot, long link) {
        int at = offset(entryInRange(page, slot));
        Bytes.putLong(page, at, Link.redirected(link(page, at), link));
    }

    static void addStub(byte[] page, int slot, long link) {
        Bytes.putLong(page, allocate(page, slot, STUB, Long.BYTES), link);
    }

    /** Turns the slot into one that has no storage; {@link #closeGap} or {@link #compact} regains what it had. */
    static void vacate(byte[] page, int slot, int kind, int redirectTarget) {
        setEntry(page, slot, kind, redirectTarget, 0);
        if (kind == UNUSED && slot < Bytes.getInt(page, FIRST_UNUSED)) {
            Bytes.putInt(page, FIRST_UNUSED, slot);
        }
    }

    /** Regains the storage of an entry that was just vacated, on a page with no other gap. */
    static void closeGap(byte[] page, int vacated) {
        int gap = offset(vacated);
        int length = length(vacated);
        int base = Page.holeEnd(page);
        if (length > 0 && gap != base && !moveLowestTo(page, gap, length)) {
            System.arraycopy(page, base, page, base + length, gap - base);
            for (int slot = slotCount(page); slot > 0; slot--) {
                int entry = entryInRange(page, slot);
                if (length(entry) > 0 && offset(entry) < gap) {
                    setOffset(page, slot, entry, offset(entry) + length);
                }
            }
        }
        Page.setHoleEnd(page, base + length);
    }

    /** The lowest version is the newest, which is often the successor of the one that left the gap, and as long. */
    private static boolean moveLowestTo(byte[] page, int gap, int length) {
        int base = Page.holeEnd(page);
        for (int slot = slotCount(page); slot > 0; slot--) {
            int entry = entryInRange(page, slot);
            if (offset(entry) == base && length(entry) == length) {
                System.arraycopy(page, base, page, gap, length);
                setOffset(page, slot, entry, gap);
                return true;
            }
        }
        return false;
    }

    /** Packs what is stored in slot order. */
    static void compact(byte[] page) {
        int base = Page.holeEnd(page);
        byte[] before = Arrays.copyOfRange(page, base, Page.SIZE);
        int count = slotCount(page);

        int end = Page.SIZE;
        for (int slot = 1; slot <= count; slot++) {
            int entry = entryInRange(page, slot);

            int length = length(entry);
            end -= length;
            if (length > 0 && end != offset(entry)) {
                System.arraycopy(before, offset(entry) - base, page, end, length);
                setOffset(page, slot, entry, end);
            }
        }
        Page.setHoleEnd(page, end);
    }

    static void dropLastUnusedSlots(byte[] page) {
        int count = slotCount(page);
        while (count > 0 && entryInRange(page, count) == UNUSED) {
            count--;
        }
        Page.setHoleStart(page, slotOffset(count + 1));
    }

    private static int allocate(byte[] page, int slot, int kind, int length) {
        int at = Page.holeEnd(page) - length;
        assert at >= Page.holeStart(page);
        Page.setHoleEnd(page, at);
        setEntry(page, slot, kind, at, length);
        return at;
    }

    private static int length(int entry) {
        return (entry & ~HAS_DELETER) >>> Short.SIZE;
    }

    private static void setOffset(byte[] page, int slot, int entry, int offset) {
        Bytes.putInt(page, slotOffset(slot), entry - offset(entry) + offset);
    }

    private static void setEntry(byte[] page, int slot, int kind, int offset, int length) {
        Bytes.putInt(page, slotOffset(slot), length << Short.SIZE | kind << OFFSET_BITS | offset);
    }

    private static int slotOffset(int slot) {
        return SLOTS + (slot - 1) * SLOT_BYTES;
    }
}
