package gajah.sql.integrity;

import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * The views of a run of checks. They are opened after the events were noted, and serve until any SQL runs, which
 * spares each check a snapshot and lets it remember what the others found.
 */
final class CheckViews {
    private final Transaction transaction;
    private @Nullable ReadView current;
    private @Nullable ReadView latest;
    private long epoch = 1;

    CheckViews(Transaction transaction) {
        this.transaction = transaction;
    }

    /** What the isolation level lets the transaction see. */
    ReadView current() {
        if (current == null) {
            current = transaction.openView();
        }
        return current;
    }

    /** All that has been committed. */
    ReadView latest() {
        if (isReadCommitted()) {
            return current();
        }
        if (latest == null) {
            latest = transaction.openLatestView();
        }
        return latest;
    }

    boolean isReadCommitted() {
        return transaction.isolation() == Isolation.READ_COMMITTED;
    }

    /** Changes whenever the views do. */
    long epoch() {
        return epoch;
    }

    void expire() {
        epoch++;
        if (latest != null) {
            latest.close();
            latest = null;
        }
        if (current != null) {
            current.close();
            current = null;
        }
    }
}
