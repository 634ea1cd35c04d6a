package gajah.sql.catalog;

import java.util.List;

/** Which of its parent's rows a partition holds. */
public sealed interface PartitionBound {
    /** Those that no other partition holds. */
    record Default() implements PartitionBound {}

    /** Each is a value or NULL. */
    record InList(List<Datum> values) implements PartitionBound {}

    /** From inclusive, to exclusive, each with a datum for every key. None is NULL. */
    record InRange(List<Datum> from, List<Datum> to) implements PartitionBound {}

    record Hashed(int modulus, int remainder) implements PartitionBound {}

    /** The bytes are the stored form of a value of the key's type, and are empty for the other kinds. */
    @SuppressWarnings("ArrayRecordComponent") // never written, and bounds are not compared
    record Datum(Kind kind, byte[] stored) {
        public enum Kind {
            MINVALUE,
            VALUE,
            MAXVALUE,
            NULL
        }
    }
}
