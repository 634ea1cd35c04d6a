package gajah.jdbc.history;

import java.util.List;

/**
 * What one committed transaction did. Every appended value is unique in its history.
 *
 * @param appends those that no savepoint took back
 */
record Committed(int client, List<Append> appends, List<Read> reads) {
    record Append(int key, int value) {}

    /** The list as it was read, and what the transaction had itself appended to it by then. */
    record Read(int key, List<Integer> values, List<Integer> own) {}
}
