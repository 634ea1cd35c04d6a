package gajah.sql.spill;

/** A sequence of records. */
interface Records {
    boolean next();

    /** Ask again after each {@link #next}. */
    RecordView record();
}
