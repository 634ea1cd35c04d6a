package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;

/** Reads the big-endian parts of a binary or stored value in order, and never past its end. */
final class ByteReader {
    private static final int FIRST_VARYING_OID = 10_000;

    private final byte[] bytes;
    private final int end;
    private int at;

    ByteReader(byte[] bytes, int offset, int length) {
        this.bytes = bytes;
        this.at = offset;
        this.end = offset + length;
    }

    int remaining() {
        return end - at;
    }

    /** Steps over some bytes, and returns their offset. */
    private int take(int count) {
        DataErrors.checkBinaryLength(Math.min(count, remaining()), count);
        at += count;
        return at - count;
    }

    int nextByte() {
        return bytes[take(1)] & 0xFF;
    }

    int nextUnsignedShort() {
        return nextByte() << Byte.SIZE | nextByte();
    }

    /** The bytes before a zero byte, which is stepped over too. */
    byte[] nextTerminated() {
        int zero = at;
        while (zero < end && bytes[zero] != 0) {
            zero++;
        }
        return Arrays.copyOfRange(bytes, take(zero + 1 - at), zero);
    }

    int nextInt() {
        return Bytes.getIntBigEndian(bytes, take(Integer.BYTES));
    }

    long nextLong() {
        return Bytes.getLongBigEndian(bytes, take(Long.BYTES));
    }

    byte[] nextBytes(int count) {
        int start = take(count);
        return HeapRoom.copyOfRange(bytes, start, at);
    }

    /** Reads what {@link Type#writeItem} stored, into a slot that is NULL so far. */
    void loadItem(Type type, Values out, int slot) {
        int length = nextInt();
        if (length >= 0) {
            type.load(bytes, take(length), length, out, slot);
        }
    }

    void skipItem() {
        take(Math.max(0, nextInt()));
    }

    void receiveItem(Type type, int typmod, Values out, int slot) {
        int length = nextInt();
        if (length < -1 || length > remaining()) {
            throw DataErrors.invalidBinary("insufficient data left in message");
        }
        if (length >= 0) {
            type.receive(bytes, take(length), length, typmod, out, slot);
        }
    }

    void expectEnd() {
        DataErrors.checkBinaryLength(remaining(), 0);
    }

    /** Only built-in types are compared, because the OIDs of others differ between databases. */
    static void checkBinaryType(int oid, Type expected) {
        if (oid != expected.oid()
                && Integer.compareUnsigned(oid, FIRST_VARYING_OID) < 0
                && expected.oid() < FIRST_VARYING_OID) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH,
                    "binary data has type " + oid + " instead of expected " + expected.oid() + " (" + expected + ")");
        }
    }
}
