package gajah.sql.execute;

/** One session's instance of a plan node. */
abstract class Operator {
    /** Starts from the first row, whatever happened before. */
    abstract void open();

    /** Puts the next row in the frame. It is not called again after false, until the next {@link #open}. */
    abstract boolean next();

    /** Promises that no more rows than this will be asked for after the next {@link #open}. */
    void limit(long rows) {}
}
