package gajah.sql.integrity;

import gajah.sql.catalog.Table;
import gajah.sql.table.RowChange;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/**
 * A row on its way to another partition. To the foreign keys that point to the whole table, its deletion and its
 * insertion are one update of that table.
 */
final class MovedKeys {
    private record Postponed(KeyRemoval reaction, ByteSink event) {}

    private final Table whole;
    private final List<KeyRemoval> updates;
    private final StatementEvents taker;
    private final ByteSink update = new ByteSink();

    /** They count after all if a trigger skips the insertion. */
    private final List<Postponed> deletions = new ArrayList<>();

    /** The updates are the reactions of the table that the statement names. */
    MovedKeys(Table whole, List<KeyRemoval> updates, StatementEvents taker, Table source, RowChange deletion) {
        this.whole = whole;
        this.updates = updates;
        this.taker = taker;
        update.reserve(Integer.BYTES);
        deletion.before().appendImage(whole, ChildRows.positions(whole, source), update);
        Bytes.putInt(update.array(), 0, update.length() - Integer.BYTES);
    }

    void postpone(KeyRemoval deletion, ByteSink event) {
        if (updates.stream().noneMatch(other -> other.oid == deletion.oid)) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot move tuple across partitions when a non-root ancestor of the source partition is"
                            + " directly referenced in a foreign key");
        }
        deletions.add(new Postponed(deletion, new ByteSink().put(event.array(), 0, event.length())));
    }

    void arrive(Table destination, RowChange insertion) {
        insertion.after().appendImage(whole, ChildRows.positions(whole, destination), update);
        for (KeyRemoval reaction : updates) {
            // A key with a NULL, which nothing refers to, has no event.
            if (deletions.removeIf(deletion -> deletion.reaction().oid == reaction.oid)) {
                taker.add(reaction, update);
            }
        }
    }

    void end() {
        deletions.forEach(deletion -> taker.add(deletion.reaction(), deletion.event()));
    }
}
