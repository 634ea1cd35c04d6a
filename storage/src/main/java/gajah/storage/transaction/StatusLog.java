package gajah.storage.transaction;

import gajah.storage.buffer.BufferPool;
import gajah.storage.buffer.Frame;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/**
 * Two bits of outcome for each id, and for each subtransaction id its distance from its top level's. A subtransaction
 * is only ever marked aborted, so a commit changes one entry.
 */
final class StatusLog {
    static final int COMMITTED = 1;
    static final int ABORTED = 2;

    private static final int IDS_PER_WORD = 16;
    private static final int ALL_COMMITTED = 0x5555_5555 * COMMITTED;
    private static final long MAX_DISTANCE = 0xFFFF_FFFFL;

    private final IdPages outcomes;
    private final IdPages distances;
    private final CommittedWords committedWords = new CommittedWords();

    /** Below this id no row names a writer that did not commit, and every snapshot sees them all. */
    private volatile long floor;

    StatusLog(BufferPool pool) {
        outcomes = new IdPages(pool.statusFile());
        distances = new IdPages(pool.subtransactionFile());
    }

    long floor() {
        return floor;
    }

    void setFloor(long id) {
        floor = id;
    }

    /** The top-level id for any id. */
    long topOf(long id) {
        return id < floor ? id : id - Integer.toUnsignedLong(distances.get(id));
    }

    long topOfStamp(long stamp) {
        return Stamp.isSubtransaction(stamp) ? topOf(Stamp.id(stamp)) : Stamp.id(stamp);
    }

    boolean isCommitted(long topXid) {
        long word = topXid / IDS_PER_WORD;
        if (topXid < floor || committedWords.contains(word)) {
            return true;
        }
        int bits = outcomes.get(word);
        if (bits == ALL_COMMITTED) {
            committedWords.add(word);
        }
        return (bits >>> shift(topXid) & 3) == COMMITTED;
    }

    /** Whether the stamp names a subtransaction that was rolled back by itself. */
    boolean isRolledBack(long stamp) {
        long id = Stamp.id(stamp);
        return Stamp.isSubtransaction(stamp) && id >= floor && outcome(id) == ABORTED;
    }

    private int outcome(long id) {
        return outcomes.get(id / IDS_PER_WORD) >>> shift(id) & 3;
    }

    /** Sets the outcome of the ids from {@code first} up to {@code end}. It reaches disk after the log up to lsn. */
    void setOutcome(long first, long end, int outcome, long lsn) {
        long id = Math.max(first, floor);
        while (id < end) {
            long stop = Math.min(end, IdPages.pageEnd(id / IDS_PER_WORD) * IDS_PER_WORD);
            Frame frame = outcomes.latch(id / IDS_PER_WORD);
            for (; id < stop; id++) {
                long word = id / IDS_PER_WORD;
                int others = IdPages.read(frame, word) & ~(3 << shift(id));
                IdPages.write(frame, word, others | (outcome << shift(id)));
            }
            IdPages.finish(frame, lsn);
        }
    }

    /** Needs no record of its own: every record of a subtransaction names both ids. */
    void setTop(long first, long end, long topXid) {
        if (end - topXid > MAX_DISTANCE) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "transaction is too old to write in a new subtransaction");
        }
        long id = Math.max(first, floor);
        while (id < end) {
            long stop = Math.min(end, IdPages.pageEnd(id));
            Frame frame = distances.latch(id);
            for (; id < stop; id++) {
                IdPages.write(frame, id, (int) (id - topXid));
            }
            IdPages.finish(frame, 0);
        }
    }

    /** The first id from the given one on that is past every entry. Entries may reach disk with no record. */
    long firstUnused(long from) {
        long unused = Math.max(from, distances.lastSetFrom(from) + 1);
        long word = outcomes.lastSetFrom(unused / IDS_PER_WORD);
        if (word < 0) {
            return unused;
        }
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(outcomes.get(word));
        return Math.max(unused, word * IDS_PER_WORD + (bits + 1) / 2);
    }

    /** Reads the pages of the ids from this one on. */
    void loadFrom(long id) {
        outcomes.loadFrom(id / IDS_PER_WORD);
        distances.loadFrom(id);
    }

    void dropBefore(long id) {
        outcomes.dropBefore(id / IDS_PER_WORD);
        committedWords.dropBefore(id / IDS_PER_WORD);
        distances.dropBefore(id);
    }

    void countLookups(long ofOutcomes, long ofTops) {
        outcomes.countLookups(ofOutcomes);
        distances.countLookups(ofTops);
    }

    private static int shift(long id) {
        return 2 * ((int) id & IDS_PER_WORD - 1);
    }
}
