package gajah.storage.wal;

import gajah.storage.bytes.Bytes;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Finds the one bit that keeps a record from being whole. At the end of the log such a record may be an acknowledged
 * one that was damaged, or one whose torn write happened to lose no more than that bit. Either way, the record with the
 * bit put back is the one that was written: both of its checksums agree, which by chance they do once in 2^48 tries.
 */
final class FlippedBit {
    static final long NONE = -1;

    /** CRC32C's polynomial, with its highest power in the lowest bit. */
    private static final int POLYNOMIAL = 0x82F63B78;

    private static final int PIECE_BYTES = 64 * 1024;

    /** Every torn record would otherwise have all the spare segments read, for lengths that it never had. */
    private static final int MAX_GUESSED_LENGTH = 16 * 1024 * 1024;

    private record Body(int length, int checksum, int witness) {}

    private final SegmentReader source;
    private final long lsn;
    private final byte[] header = new byte[RecordFormat.KIND];

    private FlippedBit(SegmentReader source, long lsn) {
        this.source = source;
        this.lsn = lsn;
    }

    /** The bit's number, counted from the start of the bad record at this position, or {@link #NONE}. */
    static long find(Segments segments, long lsn) {
        try (SegmentReader source = new SegmentReader(segments)) {
            return new FlippedBit(source, lsn).find();
        }
    }

    private long find() {
        if (source.read(lsn, header, 0, header.length) < header.length) {
            return NONE;
        }
        int storedLength = length();
        Body stored = isPlausible() ? readBody(NONE) : null;
        for (int bit = 0; bit < header.length * Byte.SIZE; bit++) {
            flip(header, bit);
            if (isPlausible() && length() <= Math.max(storedLength, MAX_GUESSED_LENGTH)) {
                Body body = stored != null && stored.length == length() ? stored : readBody(NONE);
                if (agreesWith(body)) {
                    return bit;
                }
            }
            flip(header, bit);
        }
        long bit = stored == null ? NONE : bitThatExplains(mismatch(stored));
        return bit != NONE && agreesWith(readBody(bit)) ? bit : NONE;
    }

    private int length() {
        return Bytes.getInt(header, 0);
    }

    private boolean isPlausible() {
        return RecordFormat.isPlausible(header, 0, lsn);
    }

    private int mismatch(Body body) {
        return Bytes.getInt(header, RecordFormat.CHECKSUM) ^ RecordFormat.checksum(body.checksum, lsn, header, 0);
    }

    private boolean agreesWith(@Nullable Body body) {
        return body != null
                && mismatch(body) == 0
                && body.witness == Bytes.getUnsignedShort(header, RecordFormat.WITNESS);
    }

    /** A CRC is linear: what a flipped bit does to it depends only on the bit's distance from the end. */
    private long bitThatExplains(int mismatch) {
        int effect = POLYNOMIAL;
        for (long bit = (long) length() * Byte.SIZE - 1; bit >= (long) header.length * Byte.SIZE; bit--) {
            if (effect == mismatch) {
                return bit;
            }
            effect = effect >>> 1 ^ (-(effect & 1) & POLYNOMIAL);
        }
        return NONE;
    }

    /** Null if the log is too short. */
    private @Nullable Body readBody(long flippedBit) {
        CRC32C checksum = new CRC32C();
        CRC32 witness = new CRC32();
        byte[] piece = new byte[PIECE_BYTES];
        for (int at = header.length; at < length(); at += PIECE_BYTES) {
            int count = Math.min(PIECE_BYTES, length() - at);
            if (source.read(lsn + at, piece, 0, count) < count) {
                return null;
            }
            long bit = flippedBit - (long) at * Byte.SIZE;
            if (bit >= 0 && bit < (long) count * Byte.SIZE) {
                flip(piece, (int) bit);
            }
            checksum.update(piece, 0, count);
            witness.update(piece, 0, count);
        }
        return new Body(length(), (int) checksum.getValue(), (char) witness.getValue());
    }

    static void flip(byte[] bytes, int bit) {
        bytes[bit / Byte.SIZE] = (byte) (bytes[bit / Byte.SIZE] ^ 1 << bit % Byte.SIZE);
    }
}
