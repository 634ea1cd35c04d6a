package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;

/** boolean. */
final class BooleanType extends LongType {
    BooleanType() {
        super(16, 1000, "bool", "boolean", TypeCategory.BOOLEAN, 1);
    }

    @Override
    public boolean isPreferred() {
        return true;
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        if (length == 1 && (text[offset] == 't' || text[offset] == 'f')) {
            return text[offset] == 't' ? 1 : 0;
        }
        String written = Utf8.decode(text, offset, length);
        return switch (Ascii.toLower(Ascii.trim(written))) {
            case "t", "tr", "tru", "true", "y", "ye", "yes", "on", "1" -> 1;
            case "f", "fa", "fal", "fals", "false", "n", "no", "of", "off", "0" -> 0;
            default -> throw DataErrors.invalidText(displayName(), written);
        };
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        out.put(value != 0 ? 't' : 'f');
    }

    @Override
    long received(long value, int typmod) {
        return value != 0 ? 1 : 0;
    }
}
