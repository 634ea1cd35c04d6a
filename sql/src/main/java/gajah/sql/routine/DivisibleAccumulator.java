package gajah.sql.routine;

/** A state whose result does not depend on the order of its rows, so that several threads can each take some. */
public interface DivisibleAccumulator extends Accumulator {
    /** Adds the rows of another state of the same call. */
    void absorb(Accumulator other);
}
