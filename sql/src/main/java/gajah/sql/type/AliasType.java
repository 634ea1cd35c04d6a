package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;

/** regclass and its kin: an OID that reads and prints as the name of its object. */
public final class AliasType extends UnsignedType {
    AliasType(int oid, int arrayOid, String name) {
        super(oid, arrayOid, name, TypeCategory.NUMERIC, Integer.BYTES);
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        String written = Utf8.decode(text, offset, length);
        if (written.equals(none())) {
            return 0;
        }
        int digits = 0;
        while (digits < length && Ascii.isDigit(text[offset + digits])) {
            digits++;
        }
        return length > 0 && digits == length
                ? super.parse(text, offset, length, typmod, environment)
                : fromBits(environment.objectOid(this, written));
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        String name = value == 0 ? none() : environment.objectName(this, (int) value);
        if (name == null) {
            out.putDecimal(value);
        } else {
            out.putUtf8(name);
        }
    }

    /** How the OID 0 is written. A minus sign is the name of an operator. */
    private String none() {
        return name().startsWith("regoper") ? "0" : "-";
    }
}
