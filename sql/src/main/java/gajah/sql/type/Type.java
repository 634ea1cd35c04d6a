package gajah.sql.type;

import gajah.sql.type.codec.Keys;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type and all that can be done with its values without knowing which type it is. Built-in types are
 * singletons. No method is called for a NULL.
 *
 * <p>Passed by value, in a {@code long}: bool (0 or 1), integers, oid, xid, pg_lsn, date (days since 2000), time and
 * timestamps (microseconds), and both floats (the bits of a {@code double}). The rest are immutable objects: UTF-8
 * {@code byte[]} for text, varchar, char, name and unknown, {@code byte[]} for bytea, and classes of their own.
 */
public abstract class Type {
    public static final int NO_TYPMOD = -1;

    private final int oid;
    private final String name;
    private final String displayName;
    private final char category;
    private final int storedLength;
    private final boolean byValue;
    private final @Nullable Type arrayType;

    /** An {@code arrayOid} of 0 makes a type that has no array type. */
    protected Type(
            int oid, int arrayOid, String name, String displayName, char category, int storedLength, boolean byValue) {
        this.oid = oid;
        this.name = name;
        this.displayName = displayName;
        this.category = category;
        this.storedLength = storedLength;
        this.byValue = byValue;
        this.arrayType = arrayOid == 0 ? null : new ArrayType(arrayOid, this);
    }

    public final int oid() {
        return oid;
    }

    /** As in {@code pg_type}: int4. */
    public final String name() {
        return name;
    }

    public final TypeIdentity identity() {
        return new TypeIdentity(oid, arrayType == null ? 0 : arrayType.oid, name, displayName);
    }

    /** As in messages: integer. */
    public final String displayName() {
        return displayName;
    }

    /** As {@code format_type} prints it: numeric(12,2). */
    public String displayName(int typmod) {
        return displayName;
    }

    /** See {@link TypeCategory}. */
    public final char category() {
        return category;
    }

    public final boolean isIn(char... categories) {
        for (char wanted : categories) {
            if (category == wanted) {
                return true;
            }
        }
        return false;
    }

    public boolean isPreferred() {
        return false;
    }

    /** PostgreSQL's {@code typlen}, which clients are told. */
    public int declaredLength() {
        return storedLength;
    }

    /** How many bytes {@link #store} writes, or -1 if that varies. */
    public final int storedLength() {
        return storedLength;
    }

    public final boolean byValue() {
        return byValue;
    }

    /** Null unless this is an array type. */
    public @Nullable Type elementType() {
        return null;
    }

    /** Whether this is its element's array type. A vector has elements too, but goes by a name of its own. */
    public final boolean isPlainArray() {
        Type element = elementType();
        return element != null && element.arrayType != null && element.arrayType.oid == oid;
    }

    public final @Nullable Type arrayType() {
        return arrayType;
    }

    /** Whether this is anyelement or one of its kin, which a call resolves to a real type. Not true of "any". */
    public boolean isPolymorphic() {
        return false;
    }

    /** This type, or for a domain the first type under it that is no domain. */
    public Type baseType() {
        return this;
    }

    /** The typmod that goes with {@link #baseType}, given this type's. */
    public int baseTypmod(int typmod) {
        return typmod;
    }

    public boolean isCollatable() {
        return false;
    }

    /** Null for the default collation, and for a type that has none. */
    public @Nullable Collation collation() {
        return null;
    }

    /** This type under another collation, if it is collatable. */
    public Type withCollation(@Nullable Collation collation) {
        return this;
    }

    /** This type as its name alone denotes it, without what {@link #withCollation} did. */
    public Type bare() {
        return this;
    }

    /** Whether this is a domain, or has one among its elements or fields at any depth. */
    public boolean containsDomain() {
        return false;
    }

    /** Checks a value, which may be NULL, against each domain that the type contains. Whoever reads input calls it. */
    public void checkDomains(Values in, int slot, Environment environment) {}

    /** Checks the modifiers of a type name, such as (12, 2), and packs them as PostgreSQL does. */
    public int typmod(int[] modifiers) {
        if (modifiers.length == 0) {
            return NO_TYPMOD;
        }
        throw new DatabaseException(SqlState.SYNTAX_ERROR, "type modifier is not allowed for type \"" + name + "\"");
    }

    /** Text input. The bytes are valid UTF-8, and are not kept. */
    public abstract void parse(
            byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot);

    /** Text output. */
    public abstract void format(Values in, int slot, Environment environment, ByteSink out);

    /** Binary input. */
    public abstract void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot);

    /** Binary output. */
    public abstract void send(Values in, int slot, ByteSink out);

    /**
     * The stored form, with no length. Integer-like values are little-endian and sign-extend, unless {@link #load}
     * says otherwise; text and bytea are their bytes.
     */
    public abstract void store(Values in, int slot, ByteSink out);

    public abstract void load(byte[] bytes, int offset, int length, Values out, int slot);

    /** As {@link #load}, from an array that the value may keep. */
    public void loadOwned(byte[] bytes, Values out, int slot) {
        load(bytes, 0, bytes.length, out, slot);
    }

    /** Text output straight from the stored form; the common types create no object. */
    public void formatStored(byte[] bytes, int offset, int length, Environment environment, ByteSink out) {
        Values value = new Values(1);
        load(bytes, offset, length, value, 0);
        format(value, 0, environment, out);
    }

    /** Text input for cold paths. The result is boxed as by {@link Values#boxed}. */
    public final Object parseBoxed(String text, int typmod, Environment environment) {
        return parseBoxed(Utf8.encode(text), typmod, environment);
    }

    public final Object parseBoxed(byte[] bytes, int typmod, Environment environment) {
        Values value = new Values(1);
        parse(bytes, 0, bytes.length, typmod, environment, value, 0);
        return byValue ? Long.valueOf(value.longs[0]) : value.object(0);
    }

    /** Text output for cold paths. */
    public final String formatBoxed(Object boxed, Environment environment) {
        ByteSink text = new ByteSink();
        format(Values.ofBoxed(boxed), 0, environment, text);
        return text.toString();
    }

    /** Whether compare, hash and appendKey work. */
    public boolean isOrdered() {
        return true;
    }

    /** Fails with 42883 unless the type is ordered. */
    public final void requireOrdered() {
        if (!isOrdered()) {
            throw unordered();
        }
    }

    final DatabaseException unordered() {
        return new DatabaseException(
                SqlState.UNDEFINED_FUNCTION, "could not identify a comparison function for type " + displayName);
    }

    public abstract int compare(Values left, int leftSlot, Values right, int rightSlot);

    /** Equal for values that compare equal. */
    public abstract int hash(Values in, int slot);

    /**
     * Bytes whose unsigned order is the type's order. Equal values give equal bytes, and no key is a prefix of
     * another, so keys can be joined, and inverted for descending order.
     */
    public abstract void appendKey(Values in, int slot, ByteSink out);

    /**
     * The key straight from the stored form; the common types create no object, and others use the first slot of the
     * scratch.
     */
    public void appendStoredKey(byte[] bytes, int offset, int length, Values scratch, ByteSink out) {
        load(bytes, offset, length, scratch, 0);
        appendKey(scratch, 0, out);
    }

    /** Unlike the other methods, takes NULLs: they equal each other, and follow every value. */
    public final int compareNullsLast(Values left, int leftSlot, Values right, int rightSlot) {
        return left.nulls[leftSlot] || right.nulls[rightSlot]
                ? Boolean.compare(left.nulls[leftSlot], right.nulls[rightSlot])
                : compare(left, leftSlot, right, rightSlot);
    }

    /** The key of an element or field: 1 and the value's key, or 2 for NULL. That leaves 0 to end a list of them. */
    final void appendItemKey(Values in, int slot, ByteSink out) {
        if (in.nulls[slot]) {
            out.put(2);
        } else {
            appendKey(in, slot, out.put(1));
        }
    }

    /** An element or field in its binary or stored form, after its big-endian length, which is -1 for NULL. */
    final void writeItem(Values in, int slot, boolean binary, ByteSink out) {
        int start = out.putInt(-1).length();
        if (in.nulls[slot]) {
            return;
        }
        if (binary) {
            send(in, slot, out);
        } else {
            store(in, slot, out);
        }
        Bytes.putIntBigEndian(out.array(), start - Integer.BYTES, out.length() - start);
    }

    @Override
    public final String toString() {
        return displayName;
    }

    /** Whether a value is a signed integer of the stored width, and sorts as one. */
    public final boolean isStoredAsInteger() {
        return this == Types.INT4
                || this == Types.INT8
                || this == Types.INT2
                || this == Types.DATE
                || this == Types.TIMESTAMP
                || this == Types.TIMESTAMPTZ;
    }

    /** A {@link #hash} for a type that has no faster one. */
    final int hashOfKey(Values in, int slot) {
        ByteSink key = new ByteSink();
        appendKey(in, slot, key);
        return Keys.hash(key.array(), key.length());
    }
}
