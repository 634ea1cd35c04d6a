package gajah.sql.type;

import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** A type that only appears in signatures: it has no values of its own. */
class PseudoType extends Type {
    PseudoType(int oid, int arrayOid, String name, boolean byValue) {
        super(
                oid,
                arrayOid,
                name,
                name.equals("any") ? "\"any\"" : name,
                TypeCategory.PSEUDO,
                byValue ? Integer.BYTES : -1,
                byValue);
    }

    @Override
    public boolean isPolymorphic() {
        return name().startsWith("any") && name().length() > 3;
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        throw refusal("accept");
    }

    @Override
    public void format(Values in, int slot, Environment environment, ByteSink out) {
        throw refusal("display");
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        throw refusal("accept");
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {
        throw refusal("display");
    }

    @Override
    public void store(Values in, int slot, ByteSink out) {
        throw refusal("store");
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        throw refusal("load");
    }

    @Override
    public boolean isOrdered() {
        return false;
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        throw refusal("compare");
    }

    @Override
    public int hash(Values in, int slot) {
        throw refusal("hash");
    }

    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        throw refusal("compare");
    }

    private DatabaseException refusal(String verb) {
        return new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "cannot " + verb + " a value of type " + name());
    }
}
