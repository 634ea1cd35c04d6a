package gajah.sql.type;

import gajah.storage.bytes.ByteSink;

/** What named and anonymous rows share. Their values are {@link RecordValue}s, which know the types of their fields. */
abstract class RowType extends Type {
    RowType(TypeIdentity identity, char category) {
        super(identity.oid(), identity.arrayOid(), identity.name(), identity.displayName(), category, -1, false);
    }

    @Override
    public final void format(Values in, int slot, Environment environment, ByteSink out) {
        RecordValue row = (RecordValue) in.object(slot);
        out.put('(');
        for (int i = 0; i < row.size(); i++) {
            if (i > 0) {
                out.put(',');
            }
            if (!row.fields().nulls[i]) {
                int start = out.length();
                row.types().get(i).format(row.fields(), i, environment, out);
                ItemText.quoteField(start, out);
            }
        }
        out.put(')');
    }

    @Override
    public final void send(Values in, int slot, ByteSink out) {
        RecordValue row = (RecordValue) in.object(slot);
        out.putIntBigEndian(row.size());
        for (int i = 0; i < row.size(); i++) {
            Type type = row.types().get(i);
            type.writeItem(row.fields(), i, true, out.putIntBigEndian(type.oid()));
        }
    }

    @Override
    public final int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return RecordValue.compare((RecordValue) left.object(leftSlot), (RecordValue) right.object(rightSlot));
    }

    @Override
    public final int hash(Values in, int slot) {
        RecordValue row = (RecordValue) in.object(slot);
        int hash = 1;
        for (int i = 0; i < row.size(); i++) {
            hash = 31 * hash + (row.fields().nulls[i] ? 0 : row.types().get(i).hash(row.fields(), i));
        }
        return hash;
    }

    /** A last byte above all others stands for the NULLs at the end, so that adding an attribute changes no key. */
    @Override
    public final void appendKey(Values in, int slot, ByteSink out) {
        RecordValue row = (RecordValue) in.object(slot);
        int count = row.size();
        while (count > 0 && row.fields().nulls[count - 1]) {
            count--;
        }
        for (int i = 0; i < count; i++) {
            row.types().get(i).appendItemKey(row.fields(), i, out);
        }
        out.put(0xFF);
    }
}
