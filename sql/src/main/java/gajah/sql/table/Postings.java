package gajah.sql.table;

/** The addresses of some index entries, ascending. For one thread. */
public interface Postings {
    long END = Long.MAX_VALUE;

    /** The first address that is not below the target, or {@link #END}. Targets never fall. */
    long advance(long target);
}
