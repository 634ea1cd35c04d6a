package gajah.sql.type;

import gajah.sql.type.codec.Utf8;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.DateTimeParser;
import gajah.sql.type.time.DateTimeText;
import gajah.sql.type.time.IsoInput;
import gajah.storage.bytes.ByteSink;

/** date. */
final class DateType extends LongType {
    DateType() {
        super(1082, 1182, "date", "date", TypeCategory.DATE_TIME, Integer.BYTES);
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        long days = IsoInput.date(text, offset, length);
        return days != IsoInput.OTHER_FORM
                ? days
                : DateTimeParser.parse(Utf8.decode(text, offset, length), name(), false, environment)
                        .date();
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        DateTimeText.appendDate(value, environment.formats(), out);
    }

    @Override
    long received(long value, int typmod) {
        return Calendar.isInfiniteDate(value) ? value : Calendar.checkDate(value);
    }
}
