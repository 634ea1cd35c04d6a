package gajah.sql.type;

import gajah.sql.type.codec.Keys;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;

/** citext: text that compares as its lower case does. */
final class CaseInsensitiveTextType extends TextType {
    /** Among users' OIDs, so that the catalog tracks what depends on it, and far above any that they are given. */
    private static final int OID = 0x3FFF_0000;

    CaseInsensitiveTextType() {
        super(OID, OID + 1, "citext", "citext", TypeCategory.STRING);
    }

    private static byte[] folded(Values in, int slot) {
        return Utf8.changeCase((byte[]) in.object(slot), false);
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return Arrays.compareUnsigned(folded(left, leftSlot), folded(right, rightSlot));
    }

    @Override
    public int hash(Values in, int slot) {
        byte[] text = folded(in, slot);
        return Keys.hash(text, text.length);
    }

    @Override
    void appendKey(byte[] text, int offset, int length, ByteSink out) {
        out.put(Utf8.changeCase(Arrays.copyOfRange(text, offset, offset + length), false))
                .put(0);
    }
}
