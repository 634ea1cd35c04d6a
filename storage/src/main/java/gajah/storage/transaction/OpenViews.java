package gajah.storage.transaction;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** A transaction's open views, linked in the order of their opening, and the command numbers that they have used. */
final class OpenViews {
    private int command;
    private long opened;
    private @Nullable ReadView newest;

    /** How many the transaction has opened so far. */
    long mark() {
        return opened;
    }

    void requireFreeCommand() {
        if (command == Integer.MAX_VALUE) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "cannot have more than 2^31-1 commands in a transaction");
        }
    }

    /** Starts the next command. The view will release the snapshot. */
    ReadView open(Transaction transaction, StatusLog statuses, Snapshot retained) {
        ReadView view = new ReadView(transaction, statuses, retained, ++command, opened++);
        view.older = newest;
        if (newest != null) {
            newest.newer = view;
        }
        newest = view;
        return view;
    }

    /** The newest command gives its number back if it wrote nothing. */
    void remove(ReadView view) {
        if (view.older != null) {
            view.older.newer = view.newer;
        }
        if (view.newer != null) {
            view.newer.older = view.older;
        } else {
            newest = view.older;
        }
        view.older = null;
        view.newer = null;
        if (!view.hasWritten && view.command() == command) {
            command--;
        }
    }

    void closeSince(long mark) {
        while (newest != null && newest.serial >= mark) {
            newest.close();
        }
    }

    /** The oldest of the views' snapshots and the given one. */
    @Nullable
    Snapshot oldestSnapshot(@Nullable Snapshot other) {
        Snapshot oldest = other;
        for (ReadView view = newest; view != null; view = view.older) {
            if (oldest == null || view.snapshot().sequence() < oldest.sequence()) {
                oldest = view.snapshot();
            }
        }
        return oldest;
    }

    /** Whether a view's command is in the range, both ends included. */
    boolean anyBetween(int firstCommand, int lastCommand) {
        for (ReadView view = newest; view != null && view.command() >= firstCommand; view = view.older) {
            if (view.command() <= lastCommand) {
                return true;
            }
        }
        return false;
    }

    boolean anyDeclares(int relationId) {
        for (ReadView view = newest; view != null; view = view.older) {
            for (int i = 0; view.relationIds != null && i < view.relationIds.length; i++) {
                if (view.relationIds[i] == relationId) {
                    return true;
                }
            }
        }
        return false;
    }

    /** For the next transaction, once all are closed. */
    void restart() {
        command = 0;
        opened = 0;
    }
}
