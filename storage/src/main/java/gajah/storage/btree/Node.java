package gajah.storage.btree;

import gajah.storage.buffer.Page;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;

/**
 * The layout of a tree page. A blank page reads as an empty leaf.
 *
 * <pre>
 * 16 u8  level, 0 for a leaf
 * 17 u8  1 on the rightmost leaf
 * 18 u16 count of items
 * 20 u16 length of a prefix that all items share
 * 22 u16 bytes of removed items
 * 24 u32 first child
 * 32 slots in order, each: u16 offset, u16 length, u32 head (the four bytes after the prefix, as a number)
 *    the hole
 *    items: a leaf's entries, or separators, each followed by the u32 child that holds entries at or above it
 * </pre>
 */
final class Node {
    /** For {@link #search}: steps over the items that are less than the key. */
    static final int LESS = 0;

    /** Steps also over an item that equals the key. */
    static final int LESS_OR_EQUAL = 1;

    /** Steps also over all items that start with the key. */
    static final int LESS_OR_PREFIXED = Page.SIZE;

    static final int ADDRESS_BYTES = 6;

    private static final int LEVEL = 16;
    private static final int RIGHTMOST = 17;
    private static final int COUNT = 18;
    private static final int PREFIX = 20;
    private static final int GARBAGE = 22;
    private static final int FIRST_CHILD = 24;
    private static final int SLOTS = 32;
    private static final int SLOT_BYTES = 8;
    private static final int INTERPOLATION_MIN_ITEMS = 32;

    /** Bounds what a torn read can make a reader copy. */
    private static final int LENGTH_MASK = 0xFFF;

    private Node() {}

    static void format(byte[] page, int level, int firstChild) {
        Arrays.fill(page, Page.HEADER_BYTES, SLOTS, (byte) 0);
        page[LEVEL] = (byte) level;
        Bytes.putInt(page, FIRST_CHILD, firstChild);
        Page.setHoleStart(page, SLOTS);
        Page.setHoleEnd(page, Page.SIZE);
    }

    static void copy(byte[] from, byte[] to) {
        System.arraycopy(from, Page.HEADER_BYTES, to, Page.HEADER_BYTES, Page.SIZE - Page.HEADER_BYTES);
        Page.setHoleStart(to, Page.holeStart(from));
        Page.setHoleEnd(to, Page.holeEnd(from));
    }

    static boolean isBlank(byte[] page) {
        return Page.holeEnd(page) == 0;
    }

    static int level(byte[] page) {
        return page[LEVEL];
    }

    static boolean isRightmost(byte[] page) {
        return page[RIGHTMOST] != 0;
    }

    static void setRightmost(byte[] page, boolean rightmost) {
        page[RIGHTMOST] = (byte) (rightmost ? 1 : 0);
    }

    static int count(byte[] page) {
        return Bytes.getUnsignedShort(page, COUNT);
    }

    static int offset(byte[] page, int slot) {
        return Bytes.getUnsignedShort(page, SLOTS + slot * SLOT_BYTES);
    }

    static int length(byte[] page, int slot) {
        return Bytes.getShort(page, SLOTS + slot * SLOT_BYTES + 2) & LENGTH_MASK;
    }

    static byte[] item(byte[] page, int slot) {
        int offset = offset(page, slot);
        return Arrays.copyOfRange(page, offset, offset + length(page, slot));
    }

    /** The child to the left of the separator with this number; the last child has the number {@link #count}. */
    static int child(byte[] page, int number) {
        return Bytes.getInt(page, number == 0 ? FIRST_CHILD : offset(page, number - 1) + length(page, number - 1));
    }

    static long address(byte[] bytes, int entryEnd) {
        return Integer.toUnsignedLong(Bytes.getIntBigEndian(bytes, entryEnd - ADDRESS_BYTES)) << 16
                | Short.toUnsignedInt(Bytes.getShortBigEndian(bytes, entryEnd - Short.BYTES));
    }

    static long addressAt(byte[] page, int slot) {
        return address(page, offset(page, slot) + length(page, slot));
    }

    static void setEntry(ByteSink entry, byte[] key, int offset, int length, long address) {
        if (length > BTree.MAX_KEY_BYTES) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "index row size " + length + " exceeds maximum " + BTree.MAX_KEY_BYTES);
        }
        entry.clear();
        entry.put(key, offset, length).putIntBigEndian((int) (address >>> 16)).putShortBigEndian((int) address);
    }

    /** Whether the item is one that a search for the key, by the given rule, steps over. */
    static boolean precedes(byte[] item, int offset, int length, byte[] key, int keyLength, int rule) {
        int order = compare(item, offset, key, Math.min(length, keyLength));
        return order == 0 ? length < keyLength + rule : order < 0;
    }

    static boolean precedes(byte[] page, int slot, byte[] key, int keyLength, int rule) {
        return precedes(page, offset(page, slot), length(page, slot), key, keyLength, rule);
    }

    static boolean startsWith(byte[] page, int slot, byte[] key, int keyLength) {
        return length(page, slot) >= keyLength && compare(page, offset(page, slot), key, keyLength) == 0;
    }

    /** Counts the items that precede the key. On a torn page it ends soon, with any answer or an index error. */
    static int search(byte[] page, byte[] key, int keyLength, int rule) {
        int count = count(page);
        if (count == 0) {
            return 0;
        }
        int prefix = Bytes.getUnsignedShort(page, PREFIX);
        int order = compare(page, offset(page, 0), key, Math.min(prefix, keyLength));
        if (order != 0) {
            return order < 0 ? count : 0;
        }
        if (keyLength < prefix) {
            return rule == LESS_OR_PREFIXED ? count : 0;
        }
        long wanted = head(key, prefix, keyLength, rule == LESS_OR_PREFIXED ? 0xFF : 0);
        int low = 0;
        int high = count;
        if (count >= INTERPOLATION_MIN_ITEMS) {
            // Keys are often evenly spread, and then a guess touches one cache line where bisection touches six.
            long first = headAt(page, 0);
            long last = headAt(page, count - 1);
            if (wanted < first || wanted > last) {
                return wanted < first ? 0 : count;
            }
            int guess = (int) ((float) (wanted - first) / (last - first + 1) * (count - 1));
            int from = Math.max(0, guess - 3);
            int to = Math.min(count - 1, guess + 4);
            if (headAt(page, from) < wanted) {
                low = from + 1;
            }
            if (headAt(page, to) > wanted) {
                high = to;
            }
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            long head = headAt(page, middle);
            if (head < wanted || (head == wanted && precedes(page, middle, key, keyLength, rule))) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    static int freeBytes(byte[] page) {
        return Page.holeEnd(page) - Page.holeStart(page) + Bytes.getUnsignedShort(page, GARBAGE);
    }

    static boolean fits(byte[] page, int length) {
        return freeBytes(page) >= SLOT_BYTES + length + childBytes(page);
    }

    /** The item must fit. A leaf ignores the child. */
    static void insert(byte[] page, int slot, byte[] item, int offset, int length, int child) {
        if (Page.holeEnd(page) - Page.holeStart(page) < SLOT_BYTES + length + childBytes(page)) {
            truncate(page, count(page));
        }
        int count = count(page);
        int at = SLOTS + slot * SLOT_BYTES;
        System.arraycopy(page, at, page, at + SLOT_BYTES, (count - slot) * SLOT_BYTES);
        place(page, slot, item, offset, length, child);
        int prefix = Bytes.getUnsignedShort(page, PREFIX);
        if (count == 0 || ((slot == 0 || slot == count) && sharedLength(page, 0, count) < prefix)) {
            computeHeads(page);
        } else {
            setHead(page, slot, prefix);
        }
    }

    /** Adds a last item; the page cannot be searched until {@link #computeHeads}. */
    static void append(byte[] page, byte[] item, int offset, int length, int child) {
        place(page, count(page), item, offset, length, child);
    }

    static void appendAll(byte[] from, int firstSlot, int endSlot, byte[] to) {
        boolean inner = level(from) > 0;
        for (int slot = firstSlot; slot < endSlot; slot++) {
            append(to, from, offset(from, slot), length(from, slot), inner ? child(from, slot + 1) : 0);
        }
        computeHeads(to);
    }

    static void computeHeads(byte[] page) {
        int count = count(page);
        int prefix = count == 0 ? 0 : sharedLength(page, 0, count - 1);
        Bytes.putShort(page, PREFIX, prefix);
        for (int slot = 0; slot < count; slot++) {
            setHead(page, slot, prefix);
        }
    }

    /** Removes the items whose slots are listed as ascending u16s. */
    static void remove(byte[] page, byte[] slots, int from, int to) {
        int count = count(page);
        int garbage = Bytes.getUnsignedShort(page, GARBAGE);
        int removed = 0;
        for (int at = from; at < to; at += Short.BYTES) {
            int slot = Bytes.getUnsignedShort(slots, at);
            int next = at + Short.BYTES < to ? Bytes.getUnsignedShort(slots, at + Short.BYTES) : count;
            garbage += length(page, slot) + childBytes(page);
            System.arraycopy(
                    page,
                    SLOTS + (slot + 1) * SLOT_BYTES,
                    page,
                    SLOTS + (slot - removed) * SLOT_BYTES,
                    (next - slot - 1) * SLOT_BYTES);
            removed++;
        }
        setCount(page, count - removed);
        Bytes.putShort(page, GARBAGE, garbage);
    }

    /** Removes a child and one separator beside it, so that a neighbour inherits its range. */
    static void removeChild(byte[] page, int number) {
        if (number == 0) {
            Bytes.putInt(page, FIRST_CHILD, child(page, 1));
        }
        byte[] slot = new byte[Short.BYTES];
        Bytes.putShort(slot, 0, Math.max(0, number - 1));
        remove(page, slot, 0, slot.length);
    }

    /** Keeps the first items, and packs them. */
    static void truncate(byte[] page, int count) {
        byte[] old = page.clone();
        format(page, level(old), child(old, 0));
        setRightmost(page, isRightmost(old));
        appendAll(old, 0, count, page);
    }

    /** The slot that divides the items' bytes in the given proportion; both sides get at least one item. */
    static int slotAtPercent(byte[] page, int percent) {
        int wanted = (Page.SIZE - SLOTS - freeBytes(page)) * percent / 100;
        int slot = 0;
        for (int bytes = 0; slot == 0 || (bytes < wanted && slot < count(page) - 1); slot++) {
            bytes += SLOT_BYTES + length(page, slot) + childBytes(page);
        }
        return slot;
    }

    /** The shortest string that is above the entry in the slot, and not above the next entry. */
    static byte[] separator(byte[] page, int slot, byte[] next, int nextOffset, int nextLength) {
        int offset = offset(page, slot);
        int shared =
                Arrays.mismatch(page, offset, offset + length(page, slot), next, nextOffset, nextOffset + nextLength);
        return Arrays.copyOfRange(next, nextOffset, nextOffset + shared + 1);
    }

    private static void place(byte[] page, int slot, byte[] item, int offset, int length, int child) {
        int start = Page.holeEnd(page) - length - childBytes(page);
        System.arraycopy(item, offset, page, start, length);
        if (level(page) > 0) {
            Bytes.putInt(page, start + length, child);
        }
        Bytes.putInt(page, SLOTS + slot * SLOT_BYTES, length << 16 | start);
        Page.setHoleEnd(page, start);
        setCount(page, count(page) + 1);
    }

    private static void setCount(byte[] page, int count) {
        Bytes.putShort(page, COUNT, count);
        Page.setHoleStart(page, SLOTS + count * SLOT_BYTES);
    }

    private static int childBytes(byte[] page) {
        return level(page) > 0 ? Integer.BYTES : 0;
    }

    private static int sharedLength(byte[] page, int slot, int otherSlot) {
        int offset = offset(page, slot);
        int other = offset(page, otherSlot);
        int length = Math.min(length(page, slot), length(page, otherSlot));
        int mismatch = Arrays.mismatch(page, offset, offset + length, page, other, other + length);
        return mismatch < 0 ? length : mismatch;
    }

    private static void setHead(byte[] page, int slot, int prefix) {
        int offset = offset(page, slot);
        long head = head(page, offset + prefix, offset + length(page, slot), 0);
        Bytes.putInt(page, SLOTS + slot * SLOT_BYTES + 4, (int) head);
    }

    private static long headAt(byte[] page, int slot) {
        return Integer.toUnsignedLong(Bytes.getInt(page, SLOTS + slot * SLOT_BYTES + 4));
    }

    private static long head(byte[] bytes, int from, int end, int padding) {
        if (end - from >= Integer.BYTES) {
            return Integer.toUnsignedLong(Bytes.getIntBigEndian(bytes, from));
        }
        long head = 0;
        for (int at = from; at < from + Integer.BYTES; at++) {
            head = head << 8 | (at < end ? bytes[at] & 0xFF : padding);
        }
        return head;
    }

    /** Keys are mostly a few bytes long, where this beats the set-up of {@link Arrays#compareUnsigned}. */
    private static int compare(byte[] item, int offset, byte[] key, int length) {
        int at = 0;
        for (; at + Long.BYTES <= length; at += Long.BYTES) {
            long left = Bytes.getLongBigEndian(item, offset + at);
            long right = Bytes.getLongBigEndian(key, at);
            if (left != right) {
                return Long.compareUnsigned(left, right);
            }
        }
        for (; at < length; at++) {
            int order = (item[offset + at] & 0xFF) - (key[at] & 0xFF);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }
}
