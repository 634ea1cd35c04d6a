package gajah.decoding.reorder;

/** What decoding has done, in the terms of {@code pg_stat_replication_slots}. Sizes are accounted ones. */
public final class DecodingCounters {
    public long spillTransactions;
    public long spillCount;
    public long spillBytes;
    public long streamTransactions;
    public long streamCount;
    public long streamBytes;
    public long totalTransactions;
    public long totalBytes;

    /** Transactions found to have aborted before their abort record, and the WAL bytes stepped over for them. */
    public long skippedTransactions;

    public long skippedBytes;

    public void add(DecodingCounters other) {
        spillTransactions += other.spillTransactions;
        spillCount += other.spillCount;
        spillBytes += other.spillBytes;
        streamTransactions += other.streamTransactions;
        streamCount += other.streamCount;
        streamBytes += other.streamBytes;
        totalTransactions += other.totalTransactions;
        totalBytes += other.totalBytes;
        skippedTransactions += other.skippedTransactions;
        skippedBytes += other.skippedBytes;
    }

    public void clear() {
        spillTransactions = 0;
        spillCount = 0;
        spillBytes = 0;
        streamTransactions = 0;
        streamCount = 0;
        streamBytes = 0;
        totalTransactions = 0;
        totalBytes = 0;
        skippedTransactions = 0;
        skippedBytes = 0;
    }
}
