package gajah.sql.type;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * record: an anonymous row. No table holds one, but a sort may, so it has a stored form: as in the binary form, the
 * number of fields, and then each one's type, length (-1 for NULL) and content.
 */
final class RecordType extends Type {
    RecordType() {
        super(2249, 2287, "record", "record", 'P', -1, false);
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        throw noInput();
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        throw noInput();
    }

    private static DatabaseException noInput() {
        return new DatabaseException(
                SqlState.FEATURE_NOT_SUPPORTED, "input of anonymous composite types is not implemented");
    }

    @Override
    public void format(Values in, int slot, Environment environment, ByteSink out) {
        RecordValue row = (RecordValue) in.object(slot);
        ByteSink field = new ByteSink();
        out.put('(');
        for (int i = 0; i < row.types().size(); i++) {
            if (i > 0) {
                out.put(',');
            }
            if (!row.fields().nulls[i]) {
                field.clear();
                row.types().get(i).format(row.fields(), i, environment, field);
                ItemText.appendField(field, out);
            }
        }
        out.put(')');
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {
        write((RecordValue) in.object(slot), true, out);
    }

    @Override
    public void store(Values in, int slot, ByteSink out) {
        write((RecordValue) in.object(slot), false, out);
    }

    private static void write(RecordValue row, boolean binary, ByteSink out) {
        out.putIntBigEndian(row.types().size());
        for (int i = 0; i < row.types().size(); i++) {
            Type type = row.types().get(i);
            type.writeItem(row.fields(), i, binary, out.putIntBigEndian(type.oid()));
        }
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        Values fields = new Values(Bytes.getIntBigEndian(bytes, offset));
        List<Type> types = new ArrayList<>();
        int at = offset + Integer.BYTES;
        for (int i = 0; i < fields.size(); i++) {
            types.add(Objects.requireNonNull(Types.byOid(Bytes.getIntBigEndian(bytes, at))));
            at = types.get(i).loadItem(bytes, at + Integer.BYTES, fields, i);
        }
        out.setObject(slot, new RecordValue(types, fields));
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return RecordValue.compare((RecordValue) left.object(leftSlot), (RecordValue) right.object(rightSlot));
    }

    @Override
    public int hash(Values in, int slot) {
        RecordValue row = (RecordValue) in.object(slot);
        int hash = 1;
        for (int i = 0; i < row.types().size(); i++) {
            hash = 31 * hash + (row.fields().nulls[i] ? 0 : row.types().get(i).hash(row.fields(), i));
        }
        return hash;
    }

    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        RecordValue row = (RecordValue) in.object(slot);
        for (int i = 0; i < row.types().size(); i++) {
            row.types().get(i).appendItemKey(row.fields(), i, out);
        }
        out.put(0);
    }
}
