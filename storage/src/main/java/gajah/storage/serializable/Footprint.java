package gajah.storage.serializable;

/** One transaction's reads and writes of one table. */
final class Footprint {
    /** The layout of marks that were made under several. */
    static final long MIXED = 0;

    final Participant owner;
    final TableUsers table;
    final Marks reads = new Marks();
    final Marks writes = new Marks();

    /** Addresses and keys can be compared only while the table has the same files and indexes. */
    long layout;

    /** Its place among the table's open footprints. */
    int place;

    Footprint(Participant owner, TableUsers table, long layout) {
        this.owner = owner;
        this.table = table;
        this.layout = layout;
    }

    Marks marks(boolean written) {
        return written ? writes : reads;
    }

    boolean isComparableTo(Footprint other) {
        return layout == other.layout && layout != MIXED;
    }
}
