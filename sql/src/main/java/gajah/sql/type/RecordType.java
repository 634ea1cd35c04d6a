package gajah.sql.type;

import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/**
 * record: an anonymous row. No table holds one, but a sort may, so it has a stored form, which describes its fields.
 */
final class RecordType extends RowType {
    RecordType() {
        super(TypeIdentity.builtin(2249, 2287, "record"), TypeCategory.PSEUDO);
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
    public void store(Values in, int slot, ByteSink out) {
        RecordValue row = (RecordValue) in.object(slot);
        out.putIntBigEndian(row.size());
        for (int i = 0; i < row.size(); i++) {
            TypeDescriptions.writeText(row.name(i), out);
            TypeDescriptions.write(row.types().get(i), out);
            row.types().get(i).writeItem(row.fields(), i, false, out);
        }
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        ByteReader in = new ByteReader(bytes, offset, length);
        Values fields = new Values(in.nextInt());
        List<String> names = new ArrayList<>();
        List<Type> types = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            names.add(TypeDescriptions.readText(in));
            types.add(TypeDescriptions.read(in));
            in.loadItem(types.get(i), fields, i);
        }
        out.setObject(slot, new RecordValue(names, types, fields));
    }
}
