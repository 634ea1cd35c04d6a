package gajah.decoding.wal;

import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.transaction.TransactionRecords;
import gajah.storage.wal.WalRecord;
import java.util.Arrays;

/**
 * What {@code pg_logical_emit_message} wrote. Its record is: u32 database, u16 origin, u32 length and the prefix, the
 * content. The record names a transaction only if the message is transactional.
 *
 * @param lsn the end of its record
 */
public record LogicalMessage(long lsn, boolean transactional, int originId, String prefix, byte[] content) {
    public static final int KIND = TransactionRecords.FIRST_FOREIGN_KIND;

    private static final int ORIGIN = 4;
    private static final int PREFIX_LENGTH = 6;
    private static final int PREFIX = 10;

    public static byte[] encode(int databaseOid, int originId, byte[] prefix, byte[] content) {
        return new ByteSink()
                .putInt(databaseOid)
                .putShort(originId)
                .putInt(prefix.length)
                .put(prefix)
                .put(content)
                .toByteArray();
    }

    public static int databaseOid(WalRecord record) {
        return Bytes.getInt(record.bytes(), record.payloadOffset());
    }

    public static LogicalMessage decode(WalRecord record) {
        byte[] bytes = record.bytes();
        int start = record.payloadOffset();
        int prefixLength = Bytes.getInt(bytes, start + PREFIX_LENGTH);
        return new LogicalMessage(
                record.endLsn(),
                record.topXid() != 0,
                Bytes.getUnsignedShort(bytes, start + ORIGIN),
                Utf8.decode(bytes, start + PREFIX, prefixLength),
                Arrays.copyOfRange(bytes, start + PREFIX + prefixLength, record.payloadEnd()));
    }
}
