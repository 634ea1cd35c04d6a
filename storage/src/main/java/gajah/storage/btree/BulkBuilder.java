package gajah.storage.btree;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.Page;
import gajah.storage.buffer.PageLogger;
import gajah.storage.buffer.PagedFile;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills one private page for each level, and logs each page whole when it is full. The root is written last. */
final class BulkBuilder implements BTree.Builder {
    private static final int SPARE_BYTES = Page.SIZE * (100 - Structure.APPEND_FILL_PERCENT) / 100;

    private static final class Level {
        final byte[] page = new byte[Page.SIZE];

        /** What divides this page from the one before it; null for the level's first. */
        byte @Nullable [] separator;
    }

    private final PagedFile file;
    private final Structure structure;
    private final PageLogger logger;
    private final List<Level> levels = new ArrayList<>();
    private final Level leaves = new Level();
    private final ByteSink entry = new ByteSink();

    BulkBuilder(PagedFile file, Structure structure) {
        this.file = file;
        this.structure = structure;
        this.logger = new PageLogger(file.pool());
        file.latch(Descent.ROOT).unlatch();
        Node.format(leaves.page, 0, 0);
        levels.add(leaves);
    }

    @Override
    public void add(byte[] key, int offset, int length, long address) {
        Node.setEntry(entry, key, offset, length, address);
        byte[] page = leaves.page;
        int last = Node.count(page) - 1;
        assert last < 0 || Node.precedes(page, last, entry.array(), entry.length(), Node.LESS) : "entries must ascend";
        if (!Node.fits(page, entry.length() + SPARE_BYTES)) {
            byte[] separator = Node.separator(page, last, entry.array(), 0, entry.length());
            flush(0);
            leaves.separator = separator;
            Node.format(page, 0, 0);
        }
        Node.append(page, entry.array(), 0, entry.length(), 0);
    }

    @Override
    public void finish() {
        Node.setRightmost(leaves.page, true);
        int level = 0;
        while (level < levels.size() - 1) {
            flush(level++);
        }
        write(levels.get(level).page, file.latch(Descent.ROOT));
        structure.forgetFreePages();
    }

    private void flush(int level) {
        file.pool().requireRoom();
        byte[] separator = levels.get(level).separator;
        int number = write(levels.get(level).page, file.extend());
        if (separator == null) {
            levels.add(new Level());
            Node.format(levels.getLast().page, level + 1, number);
            return;
        }
        Level above = levels.get(level + 1);
        if (Node.fits(above.page, separator.length + SPARE_BYTES)) {
            Node.append(above.page, separator, 0, separator.length, number);
        } else {
            flush(level + 1);
            above.separator = separator;
            Node.format(above.page, level + 1, number);
        }
    }

    private int write(byte[] page, Frame frame) {
        try {
            Node.computeHeads(page);
            Node.copy(page, frame.bytes());
            logger.begin(BTreeRedo.IMAGES, 0, 0);
            logger.image(frame).append();
            return frame.pageNumber();
        } finally {
            frame.unlatch();
        }
    }
}
