package gajah.decoding.wal;

import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.transaction.TransactionRecords;
import gajah.storage.wal.WalRecord;

/**
 * Where a transaction's changes come from, from this record on. The record is: u16 id, u64 position, u64 time, the
 * name.
 *
 * @param lsn the commit's position at the origin, or 0
 * @param time its time there, in microseconds since 2000, or 0
 */
public record Origin(int id, String name, long lsn, long time) {
    public static final int KIND = TransactionRecords.FIRST_FOREIGN_KIND + 1;

    /** Changes that were made here, not replayed. */
    public static final Origin LOCAL = new Origin(0, "", 0, 0);

    private static final int LSN = 2;
    private static final int TIME = 10;
    private static final int NAME = 18;

    public byte[] encode() {
        return new ByteSink()
                .putShort(id)
                .putLong(lsn)
                .putLong(time)
                .putUtf8(name)
                .toByteArray();
    }

    public static Origin decode(WalRecord record) {
        byte[] bytes = record.bytes();
        int start = record.payloadOffset();
        return new Origin(
                Bytes.getUnsignedShort(bytes, start),
                Utf8.decode(bytes, start + NAME, record.payloadLength() - NAME),
                Bytes.getLong(bytes, start + LSN),
                Bytes.getLong(bytes, start + TIME));
    }
}
