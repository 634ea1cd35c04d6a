package gajah.storage.buffer;

/** The pages that one reader has asked for. They are its own, so that counting writes nothing shared. */
public final class PageCounts {
    /** Found in the pool. */
    public long hits;

    /** Brought into it. */
    public long reads;
}
