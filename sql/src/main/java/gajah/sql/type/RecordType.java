package gajah.sql.type;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The type of anonymous rows. No table has a column of it, but sorts store it: for each field the OID of its type, its
 * length (-1 for NULL) and its stored form, with 32 bits for the first two.
 */
final class RecordType extends PseudoType {
    RecordType(int oid, int arrayOid) {
        super(oid, arrayOid, "record", false);
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        throw new DatabaseException(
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
                appendQuoted(field, out);
            }
        }
        out.put(')');
    }

    private static void appendQuoted(ByteSink field, ByteSink out) {
        byte[] text = field.array();
        boolean quoted = field.length() == 0;
        for (int i = 0; i < field.length() && !quoted; i++) {
            quoted = "\"\\(),".indexOf(text[i]) >= 0 || Ascii.isSpace(text[i]);
        }
        if (!quoted) {
            out.put(text, 0, field.length());
            return;
        }
        out.put('"');
        for (int i = 0; i < field.length(); i++) {
            if (text[i] == '"' || text[i] == '\\') {
                out.put(text[i]);
            }
            out.put(text[i]);
        }
        out.put('"');
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {
        RecordValue row = (RecordValue) in.object(slot);
        out.putIntBigEndian(row.types().size());
        for (int i = 0; i < row.types().size(); i++) {
            Type type = row.types().get(i);
            int start = out.putIntBigEndian(type.oid()).putInt(-1).length();
            if (!row.fields().nulls[i]) {
                type.send(row.fields(), i, out);
                Bytes.putIntBigEndian(out.array(), start - Integer.BYTES, out.length() - start);
            }
        }
    }

    @Override
    public void store(Values in, int slot, ByteSink out) {
        RecordValue row = (RecordValue) in.object(slot);
        for (int i = 0; i < row.types().size(); i++) {
            Type type = row.types().get(i);
            int start = out.putInt(type.oid()).putInt(-1).length();
            if (!row.fields().nulls[i]) {
                type.store(row.fields(), i, out);
                Bytes.putInt(out.array(), start - Integer.BYTES, out.length() - start);
            }
        }
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        List<Type> types = new ArrayList<>();
        for (int at = offset; at < offset + length; at = nextField(bytes, at)) {
            types.add(Objects.requireNonNull(Types.byOid(Bytes.getInt(bytes, at))));
        }
        Values fields = new Values(types.size());
        for (int i = 0, at = offset; i < types.size(); i++, at = nextField(bytes, at)) {
            int fieldLength = Bytes.getInt(bytes, at + Integer.BYTES);
            if (fieldLength >= 0) {
                types.get(i).load(bytes, at + 2 * Integer.BYTES, fieldLength, fields, i);
            }
        }
        out.setObject(slot, new RecordValue(types, fields));
    }

    private static int nextField(byte[] bytes, int at) {
        return at + 2 * Integer.BYTES + Math.max(0, Bytes.getInt(bytes, at + Integer.BYTES));
    }

    @Override
    public boolean isOrdered() {
        return true;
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

    /** Each field as 1 and its key, or as 2 for NULL; then 0. */
    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        RecordValue row = (RecordValue) in.object(slot);
        for (int i = 0; i < row.types().size(); i++) {
            if (row.fields().nulls[i]) {
                out.put(2);
            } else {
                row.types().get(i).appendKey(row.fields(), i, out.put(1));
            }
        }
        out.put(0);
    }
}
