package gajah.storage.btree;

import gajah.storage.buffer.BufferPool;
import gajah.storage.buffer.Frame;
import gajah.storage.buffer.PageCounts;
import gajah.storage.buffer.PageLogger;
import gajah.storage.buffer.PagedFile;
import gajah.storage.bytes.ByteSink;
import gajah.storage.lock.Waiter;
import java.util.function.LongPredicate;

/** Removes entries by address. It goes in key order, so a concurrent split cannot move an entry behind it. */
final class Sweep {
    private final BufferPool pool;
    private final Structure structure;
    private final Descent descent;
    private final PageLogger logger;
    private final LongPredicate dead;
    private final ByteSink slots = new ByteSink();

    Sweep(PagedFile file, Structure structure, LongPredicate dead) {
        this.pool = file.pool();
        this.structure = structure;
        this.descent = new Descent(file, new PageCounts());
        this.logger = new PageLogger(file.pool());
        this.dead = dead;
    }

    void run(Waiter waiter) {
        ByteSink position = new ByteSink();
        ByteSink next = new ByteSink();
        while (true) {
            waiter.checkInterrupt();
            pool.requireRoom();
            descent.toLeaf(position.array(), position.length(), Node.LESS, false);
            Frame leaf = !descent.hasFence() || descent.copyFence(next) ? descent.latchLeaf() : null;
            if (leaf == null) {
                continue;
            }
            if (cleanAndUnlatch(leaf)) {
                structure.unlinkIfEmpty(position);
            }
            if (!descent.hasFence()) {
                return;
            }
            position.clear();
            position.put(next.array(), 0, next.length());
        }
    }

    /** Returns whether the leaf can be unlinked. */
    private boolean cleanAndUnlatch(Frame leaf) {
        try {
            byte[] page = leaf.bytes();
            slots.clear();
            for (int slot = 0; slot < Node.count(page); slot++) {
                if (dead.test(Node.addressAt(page, slot))) {
                    slots.putShort(slot);
                }
            }
            if (slots.length() > 0) {
                logger.begin(BTreeRedo.REMOVE, 0, 0).put(slots.array(), 0, slots.length());
                Node.remove(page, slots.array(), 0, slots.length());
                logger.page(leaf).append();
            }
            return Structure.isRemovable(page);
        } finally {
            leaf.unlatch();
        }
    }
}
