package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;

/**
 * bit(n) and bit varying(n), whose typmod is n. A value is its text, a byte of '0' or '1' for each bit, so that it
 * shares its order and most functions with bytea. The stored and binary forms are packed.
 */
public final class BitType extends ObjectType<byte[]> {
    private static final int MAX_BITS = 83_886_080;

    private final boolean varying;

    BitType(TypeIdentity identity, boolean varying) {
        super(byte[].class, identity, TypeCategory.BIT_STRING, -1);
        this.varying = varying;
    }

    @Override
    public boolean isPreferred() {
        return varying;
    }

    @Override
    public String displayName(int typmod) {
        if (typmod < 0) {
            // A bare "bit" would read back as bit(1).
            return varying ? displayName() : "\"bit\"";
        }
        return displayName() + "(" + typmod + ")";
    }

    @Override
    public int typmod(int[] modifiers) {
        return modifiers.length == 0 ? NO_TYPMOD : DataErrors.checkLengthModifier(modifiers, name(), MAX_BITS);
    }

    /** Applies the typmod. Only an explicit cast may cut bits off, or add zeros. */
    public byte[] fit(byte[] bits, int typmod, boolean explicit) {
        if (typmod <= 0 || bits.length == typmod || (varying && bits.length < typmod)) {
            return bits;
        }
        if (!explicit) {
            throw varying
                    ? new DatabaseException(
                            SqlState.STRING_DATA_RIGHT_TRUNCATION,
                            "bit string too long for type " + displayName(typmod))
                    : new DatabaseException(
                            SqlState.STRING_DATA_LENGTH_MISMATCH,
                            "bit string length " + bits.length + " does not match type " + displayName(typmod));
        }
        byte[] fitted = HeapRoom.copyOf(bits, checkLength(typmod));
        Arrays.fill(fitted, Math.min(bits.length, typmod), typmod, (byte) '0');
        return fitted;
    }

    public static int checkLength(long bits) {
        if (bits > MAX_BITS) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "bit string length exceeds the maximum allowed (" + MAX_BITS + ")");
        }
        return (int) bits;
    }

    /** Binary digits, perhaps after a b; or hexadecimal ones after an x. */
    @Override
    byte[] parse(String text, int typmod, Environment environment) {
        int prefix = text.isEmpty() ? 0 : Ascii.toLower(text.charAt(0));
        int width = prefix == 'x' ? 4 : 1;
        ByteSink bits = new ByteSink();
        for (int at = prefix == 'x' || prefix == 'b' ? 1 : 0; at < text.length(); at++) {
            int digit = Ascii.digit(text.charAt(at), 1 << width);
            if (digit < 0) {
                throw new DatabaseException(
                        SqlState.INVALID_TEXT_REPRESENTATION,
                        "\"" + Character.toString(text.codePointAt(at)) + "\" is not a valid "
                                + (width == 1 ? "binary" : "hexadecimal") + " digit");
            }
            for (int shift = width - 1; shift >= 0; shift--) {
                bits.put('0' + (digit >> shift & 1));
            }
        }
        return fit(bits.toByteArray(), typmod, false);
    }

    @Override
    void format(byte[] bits, Environment environment, ByteSink out) {
        out.put(bits);
    }

    @Override
    byte[] receive(ByteReader in, int typmod) {
        int length = in.nextInt();
        if (length < 0 || length > ByteSink.MAX_LENGTH) {
            throw DataErrors.invalidBinary("invalid length in external bit string");
        }
        byte[] packed = in.nextBytes(Math.ceilDiv(length, Byte.SIZE));
        byte[] bits = new byte[length];
        for (int i = 0; i < length; i++) {
            bits[i] = (byte) ('0' + (packed[i / Byte.SIZE] >> (7 - i % Byte.SIZE) & 1));
        }
        return fit(bits, typmod, false);
    }

    @Override
    void send(byte[] bits, ByteSink out) {
        byte[] packed = new byte[Math.ceilDiv(bits.length, Byte.SIZE)];
        for (int i = 0; i < bits.length; i++) {
            packed[i / Byte.SIZE] |= (byte) ((bits[i] & 1) << (7 - i % Byte.SIZE));
        }
        out.putIntBigEndian(bits.length).put(packed);
    }

    @Override
    int compare(byte[] left, byte[] right) {
        return Arrays.compare(left, right);
    }

    /** Five bits to a byte, as digits in base 3 where 0 is past the end; the last byte has such a digit. */
    @Override
    void appendKey(byte[] bits, ByteSink out) {
        for (int first = 0; first <= bits.length; first += 5) {
            int group = 0;
            for (int i = first; i < first + 5; i++) {
                group = group * 3 + (i < bits.length ? 1 + (bits[i] & 1) : 0);
            }
            out.put(group);
        }
    }
}
