package gajah.storage.btree;

import gajah.storage.buffer.PagedFile;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Verifies a tree's invariants, page by page. Runs under the structure lock. */
final class TreeCheck {
    private final PagedFile file;
    private final Structure structure;
    private final BitSet seen = new BitSet();

    TreeCheck(PagedFile file, Structure structure) {
        this.file = file;
        this.structure = structure;
    }

    long countEntries() {
        return check(Descent.ROOT, Node.level(structure.copyOf(Descent.ROOT)), Bytes.EMPTY, null);
    }

    private long check(int number, int level, byte[] lower, byte @Nullable [] upper) {
        require(number >= 0 && number < file.pageCount() && !seen.get(number), number, "is missing or linked twice");
        seen.set(number);
        byte[] page = structure.copyOf(number);
        if (Node.isBlank(page)) {
            require(number == Descent.ROOT, number, "is blank");
            return 0;
        }
        require(Node.level(page) == level, number, "has the wrong level");
        require(Node.isRightmost(page) == (level == 0 && upper == null), number, "has the wrong rightmost mark");
        int count = Node.count(page);
        long entries = level == 0 ? count : 0;
        byte[] previous = lower;
        for (int slot = 0; slot < count; slot++) {
            byte[] item = Node.item(page, slot);
            int order = Arrays.compareUnsigned(previous, item);
            require(order < 0 || (order == 0 && slot == 0 && level == 0), number, "has an item out of order");
            require(upper == null || Arrays.compareUnsigned(item, upper) < 0, number, "has an item past its range");
            require(Node.search(page, item, item.length, Node.LESS) == slot, number, "has a wrong key head");
            if (level > 0) {
                entries += check(Node.child(page, slot), level - 1, previous, item);
            }
            previous = item;
        }
        return level == 0 ? entries : entries + check(Node.child(page, count), level - 1, previous, upper);
    }

    private void require(boolean condition, int number, String fault) {
        if (!condition) {
            throw new DatabaseException(
                    SqlState.INDEX_CORRUPTED, "page " + number + " of index file " + file.id() + " " + fault);
        }
    }
}
