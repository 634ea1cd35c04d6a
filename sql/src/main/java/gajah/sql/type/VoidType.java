package gajah.sql.type;

import gajah.storage.bytes.ByteSink;

/** The result of a function that returns nothing. It prints as an empty string. */
final class VoidType extends PseudoType {
    VoidType() {
        super(2278, 0, "void", true);
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        out.setLong(slot, 0);
    }

    @Override
    public void format(Values in, int slot, Environment environment, ByteSink out) {}

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        out.setLong(slot, 0);
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {}

    @Override
    public void store(Values in, int slot, ByteSink out) {
        out.putInt(0);
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        out.setLong(slot, 0);
    }
}
