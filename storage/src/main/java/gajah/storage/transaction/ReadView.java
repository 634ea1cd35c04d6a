package gajah.storage.transaction;

/**
 * What one statement sees: a registered snapshot, and its own transaction's writes before one command. Versions
 * that it sees are kept until it is closed, at the latest when the transaction ends. Closing twice is harmless.
 */
public interface ReadView extends AutoCloseable {
    /** Every commit record that ends at or before this WAL position is visible, and no other. */
    long lsn();

    /** Whether the snapshot sees the work of this top-level transaction as committed. */
    boolean sees(long xid);

    @Override
    void close();
}
