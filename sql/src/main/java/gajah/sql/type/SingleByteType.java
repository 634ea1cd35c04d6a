package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.storage.bytes.ByteSink;

/** The catalogs' "char": one unsigned byte. */
final class SingleByteType extends LongType {
    SingleByteType() {
        super(18, 1002, "char", "\"char\"", TypeCategory.INTERNAL, 1);
    }

    @Override
    long fromBits(long bits) {
        return bits & 0xFF;
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        if (length == 4 && text[offset] == '\\') {
            int high = Ascii.digit(text[offset + 1], 8);
            int middle = Ascii.digit(text[offset + 2], 8);
            int low = Ascii.digit(text[offset + 3], 8);
            if ((high | middle | low) >= 0) {
                return fromBits(high << 6 | middle << 3 | low);
            }
        }
        return length == 0 ? 0 : fromBits(text[offset]);
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        if (value >= 0x80) {
            out.put('\\').putUtf8(Long.toOctalString(value));
        } else if (value != 0) {
            out.put((int) value);
        }
    }
}
