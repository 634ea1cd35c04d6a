package gajah.storage.transaction;

/**
 * Decides when old status pages go. First cleanup allows it. Then the floor rises, once every view that might have
 * read a removed row is closed. Then the pages go, once a checkpoint has saved that floor.
 */
final class StatusRetention {
    private final StatusLog statuses;
    private final OpenTransactions open;

    // Guarded by this.
    private long allowedFloor;
    private long allowedAtSequence;
    private long savedFloor;

    StatusRetention(StatusLog statuses, OpenTransactions open) {
        this.statuses = statuses;
        this.open = open;
    }

    synchronized void allowForgetting(long belowId) {
        raiseFloor();
        if (allowedFloor <= statuses.floor() && belowId > allowedFloor) {
            allowedFloor = belowId;
            allowedAtSequence = open.live().newest().sequence();
        }
    }

    synchronized long saveFloor() {
        raiseFloor();
        savedFloor = statuses.floor();
        return savedFloor;
    }

    synchronized void dropSaved() {
        statuses.dropBefore(savedFloor);
    }

    /** For callers with no view, which only this lock protects from a floor that rises meanwhile. */
    synchronized TransactionStatus status(long id, Transactions transactions) {
        long top = statuses.topOf(id);
        if (top < statuses.floor()) {
            return TransactionStatus.FORGOTTEN;
        }
        return transactions.statusOf(Stamp.of(top, id), top, open.live().newest());
    }

    private void raiseFloor() {
        if (allowedFloor > statuses.floor() && open.live().oldest().sequence() > allowedAtSequence) {
            statuses.setFloor(allowedFloor);
        }
    }
}
