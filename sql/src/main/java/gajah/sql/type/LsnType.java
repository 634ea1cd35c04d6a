package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import java.util.HexFormat;

/** pg_lsn: an unsigned WAL position, written as two hexadecimal halves. */
final class LsnType extends UnsignedType {
    LsnType() {
        super(3220, 3221, "pg_lsn", TypeCategory.USER, Long.BYTES);
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        String written = Utf8.decode(text, offset, length);
        int slash = written.indexOf('/');
        if (slash > 0 && slash < written.length() - 1) {
            try {
                return (long) HexFormat.fromHexDigits(written, 0, slash) << Integer.SIZE
                        | Integer.toUnsignedLong(HexFormat.fromHexDigits(written, slash + 1, written.length()));
            } catch (IllegalArgumentException notHexadecimal) {
                // Reported below.
            }
        }
        throw DataErrors.invalidText(name(), written);
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        formatHalf((int) (value >>> Integer.SIZE), out);
        formatHalf((int) value, out.put('/'));
    }

    private static void formatHalf(int half, ByteSink out) {
        for (int shift = (31 - Integer.numberOfLeadingZeros(half | 1)) & ~3; shift >= 0; shift -= 4) {
            out.put("0123456789ABCDEF".charAt(half >>> shift & 0xF));
        }
    }
}
