package gajah.sql.execute;

import gajah.sql.spill.KeyTable;
import gajah.sql.spill.MemoryGrant;
import gajah.sql.spill.Workspace;
import gajah.storage.bytes.ByteSink;

/** A set of keys in memory, which takes no new one from the moment that it is full. */
final class KeySet {
    enum Outcome {
        ADDED,
        PRESENT,
        FULL
    }

    private final KeyTable table = new KeyTable();
    private final ByteSink noPayload = new ByteSink(0);
    private final MemoryGrant grant;
    private boolean full;

    KeySet(Run run, Workspace workspace) {
        grant = new MemoryGrant(workspace);
        run.onEnd(this::clear);
    }

    Outcome add(ByteSink key) {
        int hash = KeyTable.hash(key);
        if (table.find(key, hash) != KeyTable.ABSENT) {
            return Outcome.PRESENT;
        }
        if (full) {
            return Outcome.FULL;
        }
        table.add(key, hash, noPayload);
        full = !grant.allows(table.sizeBytes());
        return Outcome.ADDED;
    }

    boolean contains(ByteSink key) {
        return table.find(key, KeyTable.hash(key)) != KeyTable.ABSENT;
    }

    void clear() {
        table.clear();
        grant.release();
        full = false;
    }
}
