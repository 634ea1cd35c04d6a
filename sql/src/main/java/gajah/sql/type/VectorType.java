package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** int2vector and oidvector: arrays of one dimension, counted from 0, that are written with spaces between. */
final class VectorType extends ArrayType {
    private final Type element;

    VectorType(int oid, int arrayOid, String name, Type element) {
        super(oid, arrayOid, name, element);
        this.element = element;
    }

    @Override
    public String displayName(int typmod) {
        return displayName();
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        List<Object> items = new ArrayList<>();
        for (String word : Utf8.decode(text, offset, length).split("\\s", -1)) {
            // An OID ends with its last digit, and needs no space after it.
            boolean decimalOid = element == Types.OID && !word.regionMatches(true, 0, "0x", 0, 2);
            for (String item : decimalOid ? word.split("(?<=\\d)(?=\\D)", -1) : new String[] {word}) {
                if (!item.isEmpty()) {
                    items.add(element.parseBoxed(item, NO_TYPMOD, environment));
                }
            }
        }
        out.setObject(slot, ArrayValue.of(element, ArrayValue.of(element, items).elements(), 0));
    }

    @Override
    public void format(Values in, int slot, Environment environment, ByteSink out) {
        ArrayValue vector = (ArrayValue) in.object(slot);
        if (vector.dimensions() > 1 || vector.hasNulls()) {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "array is not a valid " + name());
        }
        Values items = vector.elements();
        for (int i = 0; i < items.size(); i++) {
            if (i > 0) {
                out.put(' ');
            }
            element.format(items, i, environment, out);
        }
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        super.receive(bytes, offset, length, typmod, out, slot);
        ArrayValue array = (ArrayValue) out.object(slot);
        if (array.size() > 0 && (array.dimensions() != 1 || array.lowerBound(0) != 0 || array.hasNulls())) {
            throw DataErrors.invalidBinary("invalid " + name() + " data");
        }
    }
}
