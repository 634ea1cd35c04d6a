package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.heap.RowAddress;

/** tid: a row address. */
final class TidType extends LongType {
    TidType() {
        super(27, 1010, "tid", "tid", TypeCategory.USER, Long.BYTES);
    }

    @Override
    public int declaredLength() {
        return 6;
    }

    @Override
    long received(long value, int typmod) {
        return value & 0xFFFF_FFFF_FFFFL;
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        String written = Utf8.decode(text, offset, length);
        int open = written.indexOf('(');
        int comma = written.indexOf(',', open + 1);
        int close = written.indexOf(')', comma + 1);
        if (open >= 0 && comma > open && close > comma) {
            try {
                long page = Long.parseLong(written.substring(open + 1, comma).stripLeading());
                int slot = Integer.parseInt(written.substring(comma + 1, close).stripLeading());
                if ((page >>> Integer.SIZE == 0 || page == (int) page) && slot == (char) slot) {
                    return RowAddress.of((int) page, slot);
                }
            } catch (NumberFormatException notANumber) {
                // Reported below.
            }
        }
        throw DataErrors.invalidText(name(), written);
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        out.put('(').putDecimal(Integer.toUnsignedLong(RowAddress.page(value)));
        out.put(',').putDecimal(RowAddress.slot(value)).put(')');
    }
}
