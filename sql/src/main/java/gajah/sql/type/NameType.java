package gajah.sql.type;

import gajah.sql.type.codec.Utf8;
import java.util.Arrays;

/** name: text that is cut to the length of an identifier. */
public final class NameType extends TextType {
    public static final int MAX_BYTES = 63;

    NameType() {
        super(19, 1003, "name", "name", TypeCategory.STRING);
    }

    @Override
    public int declaredLength() {
        return MAX_BYTES + 1;
    }

    @Override
    byte[] accept(byte[] text, int offset, int length, int typmod) {
        return Arrays.copyOfRange(text, offset, offset + Utf8.clip(text, offset, length, MAX_BYTES));
    }
}
