package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Keys;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;

/** varchar(n), and char(n), which is padded with spaces that comparisons ignore. The typmod is n + 4. */
public final class CharacterType extends TextType {
    private static final int TYPMOD_BASE = 4;
    private static final int MAX_LENGTH = 10_485_760;
    private static final long EIGHT_SPACES = 0x2020_2020_2020_2020L;

    private final boolean padded;

    CharacterType(int oid, int arrayOid, String name, String displayName, boolean padded) {
        super(oid, arrayOid, name, displayName, TypeCategory.STRING);
        this.padded = padded;
    }

    @Override
    public String displayName(int typmod) {
        if (typmod < TYPMOD_BASE) {
            // A bare "character" would read back as character(1).
            return padded ? name() : displayName();
        }
        return displayName() + "(" + (typmod - TYPMOD_BASE) + ")";
    }

    @Override
    public int typmod(int[] modifiers) {
        return modifiers.length == 0
                ? NO_TYPMOD
                : DataErrors.checkLengthModifier(modifiers, padded ? "char" : "varchar", MAX_LENGTH) + TYPMOD_BASE;
    }

    @Override
    byte[] accept(byte[] text, int offset, int length, int typmod) {
        return fit(Arrays.copyOfRange(text, offset, offset + length), typmod, false);
    }

    /** Applies the typmod. Only an explicit cast may cut off more than spaces. */
    public byte[] fit(byte[] text, int typmod, boolean explicit) {
        int limit = typmod - TYPMOD_BASE;
        if (limit < 0 || (!padded && text.length <= limit)) {
            return text;
        }
        int missing = limit - Utf8.characters(text, 0, text.length);
        if (missing < 0) {
            int end = Utf8.advance(text, 0, text.length, limit);
            if (!explicit && unpaddedLength(text) > end) {
                throw new DatabaseException(
                        SqlState.STRING_DATA_RIGHT_TRUNCATION, "value too long for type " + displayName(typmod));
            }
            return HeapRoom.copyOf(text, end);
        }
        if (missing == 0 || !padded) {
            return text;
        }
        byte[] longer = HeapRoom.copyOf(text, DataErrors.checkLength((long) text.length + missing));
        Arrays.fill(longer, text.length, longer.length, (byte) ' ');
        return longer;
    }

    public static int unpaddedLength(byte[] text) {
        return unpaddedLength(text, 0, text.length);
    }

    static int unpaddedLength(byte[] bytes, int offset, int paddedLength) {
        int length = paddedLength;
        while (length >= Long.BYTES && Bytes.getLong(bytes, offset + length - Long.BYTES) == EIGHT_SPACES) {
            length -= Long.BYTES;
        }
        while (length > 0 && bytes[offset + length - 1] == ' ') {
            length--;
        }
        return length;
    }

    private int significantLength(byte[] text) {
        return padded ? unpaddedLength(text) : text.length;
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        byte[] first = (byte[]) left.object(leftSlot);
        byte[] second = (byte[]) right.object(rightSlot);
        return Arrays.compareUnsigned(first, 0, significantLength(first), second, 0, significantLength(second));
    }

    @Override
    public int hash(Values in, int slot) {
        byte[] text = (byte[]) in.object(slot);
        return Keys.hash(text, significantLength(text));
    }

    @Override
    void appendKey(byte[] text, int offset, int length, ByteSink out) {
        super.appendKey(text, offset, padded ? unpaddedLength(text, offset, length) : length, out);
    }
}
