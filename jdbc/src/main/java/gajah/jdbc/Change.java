package gajah.jdbc;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Subscription} delivers: for each committed transaction a {@link Begin}, its changes, and a
 * {@link Commit}.
 *
 * <p>A row maps column names to values, in the table's order. A value is null, or a Boolean, Short, Integer, Long,
 * Float, Double, BigDecimal, byte[], UUID, LocalDate, LocalTime, LocalDateTime, OffsetDateTime, or a List of these for
 * an array of one dimension. Any other is its text. A numeric that is not finite is a Double.
 */
public sealed interface Change {
    record Table(String schema, String name) {}

    /** The initial snapshot comes as one transaction of inserts, with the id 0. */
    record Begin(long transactionId, Instant commitTime) implements Change {}

    record Insert(Table table, Map<String, @Nullable Object> row) implements Change {}

    /**
     * Unless the replica identity is FULL, a large value that the update left alone is missing from the new row.
     *
     * @param oldRow the columns of the replica identity: the primary key by default, all with FULL, or none
     */
    record Update(Table table, Map<String, @Nullable Object> oldRow, Map<String, @Nullable Object> row)
            implements Change {}

    /** The old row is as for an {@link Update}. */
    record Delete(Table table, Map<String, @Nullable Object> oldRow) implements Change {}

    record Truncate(Table table) implements Change {}

    /** From {@code pg_logical_emit_message(true, prefix, content)}. */
    record Message(String prefix, byte[] content) implements Change {}

    /** Positions rise, and a transaction that is delivered again has the same one. */
    record Commit(long position) implements Change {}
}
