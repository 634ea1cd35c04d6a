package gajah.storage.transaction;

/** What became of a transaction or subtransaction. */
public enum TransactionStatus {
    RUNNING,
    COMMITTED,
    ABORTED,
    /** It ended so long ago that its status page is gone. */
    FORGOTTEN
}
