package gajah.sql.execute;

import gajah.sql.evaluate.Batches;
import gajah.sql.parallel.Stretches;
import org.jspecify.annotations.Nullable;

/** One session's instance of a plan node. */
abstract class Operator {
    /** Starts from the first row, whatever happened before. */
    abstract void open();

    /** Puts the next row in the frame. It is not called again after false, until the next {@link #open}. */
    abstract boolean next();

    /** As {@link #next}, for a row that nobody will read. */
    boolean skip() {
        return next();
    }

    /**
     * Once it is open, in the place of {@link #next}: all its rows. Null if {@link Batching} has not asked for them, or
     * it cannot give them this time.
     */
    @Nullable
    Batches batches() {
        return null;
    }

    /** Promises that no more rows than this will be asked for after the next {@link #open}. */
    void limit(long rows) {}

    /** Just after {@link #open}: the pages of the scan that drives it, or 0 if others cannot {@link #follow}. */
    int sharablePages() {
        return 0;
    }

    /**
     * In the place of {@link #open}: gives those rows of an opened instance of the same node that these pages yield.
     */
    void follow(Operator opened, Stretches stretches) {
        throw new IllegalStateException("not sharable");
    }

    /** Once it is open: no row that the sieve rejects is wanted, and leaving one out has no other effect. */
    void offer(Sieve sieve) {}
}
