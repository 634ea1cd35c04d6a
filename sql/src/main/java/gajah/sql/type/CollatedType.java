package gajah.sql.type;

import gajah.sql.type.codec.Keys;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A string type under a collation other than the default. It has that type's OID and name, but its own order, so
 * whatever sorts, hashes or indexes by type follows the collation. Unlike other types it is compared with equals.
 */
public final class CollatedType extends DelegatingType {
    private final Collation collation;

    public CollatedType(Type plain, Collation collation) {
        super(plain.identity(), plain.category(), plain);
        this.collation = collation;
    }

    @Override
    public Collation collation() {
        return collation;
    }

    @Override
    public boolean isCollatable() {
        return true;
    }

    @Override
    public Type withCollation(@Nullable Collation other) {
        return collation.equals(other) ? this : underlying.withCollation(other);
    }

    @Override
    public Type bare() {
        return underlying;
    }

    @Override
    public String displayName(int typmod) {
        return underlying.displayName(typmod);
    }

    @Override
    public int typmod(int[] modifiers) {
        return underlying.typmod(modifiers);
    }

    /** What the collation is to see of a value. */
    private byte[] significant(Values in, int slot) {
        byte[] text = (byte[]) in.object(slot);
        if (underlying == Types.BPCHAR) {
            return Arrays.copyOf(text, CharacterType.unpaddedLength(text));
        }
        return underlying == Types.CITEXT ? Utf8.changeCase(text, false) : text;
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return collation.ordersByCodePoint()
                ? super.compare(left, leftSlot, right, rightSlot)
                : collation.compare(significant(left, leftSlot), significant(right, rightSlot));
    }

    @Override
    public int hash(Values in, int slot) {
        if (collation.isDeterministic()) {
            return super.hash(in, slot);
        }
        ByteSink key = new ByteSink();
        appendKey(in, slot, key);
        return Keys.hash(key.array(), key.length());
    }

    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        if (collation.ordersByCodePoint()) {
            super.appendKey(in, slot, out);
        } else {
            collation.appendKey(significant(in, slot), out);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CollatedType that && underlying == that.underlying && collation.equals(that.collation);
    }

    @Override
    public int hashCode() {
        return oid();
    }
}
