package gajah.storage.transaction;

/**
 * Where a slot may start. Both positions are boundaries of records.
 *
 * @param restartLsn no transaction that is open, or begins later, has a record before this position
 * @param visibleLsn the commits that end at or before this position are visible, and no others
 */
public record DecodingPosition(long restartLsn, long visibleLsn) {}
