package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Keys;
import gajah.storage.bytes.ByteSink;
import org.jspecify.annotations.Nullable;

/**
 * The array type of any element type. Its typmod is its elements'. The stored form is a byte for the number of
 * dimensions, the length and lower bound of each, and then each element's length (-1 for NULL) and stored form; all
 * lengths and bounds have 32 bits, and are big-endian.
 */
class ArrayType extends Type {
    private final Type element;

    ArrayType(int oid, Type element) {
        super(
                oid,
                0,
                "_" + element.name(),
                element.displayName() + "[]",
                element.category() == TypeCategory.PSEUDO ? TypeCategory.PSEUDO : TypeCategory.ARRAY,
                -1,
                false);
        this.element = element;
    }

    /** For an array type that has a name of its own. */
    ArrayType(int oid, int arrayOid, String name, Type element) {
        super(oid, arrayOid, name, name, TypeCategory.ARRAY, -1, false);
        this.element = element;
    }

    @Override
    public Type elementType() {
        return element;
    }

    @Override
    public String displayName(int typmod) {
        return element.displayName(typmod) + "[]";
    }

    @Override
    public int typmod(int[] modifiers) {
        return element.typmod(modifiers);
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        out.setObject(slot, new ArrayParser(text, offset, length, element, typmod, environment).parse());
    }

    @Override
    public void format(Values in, int slot, Environment environment, ByteSink out) {
        ArrayValue array = (ArrayValue) in.object(slot);
        if (array.size() == 0) {
            out.put('{').put('}');
            return;
        }
        for (int dimension = 0; dimension < array.dimensions(); dimension++) {
            if (array.lowerBound(dimension) != 1) {
                out.putUtf8(array.boundsText()).put('=');
                break;
            }
        }
        formatDimension(array, 0, 0, environment, out);
    }

    /** Returns the index of the next element. */
    private int formatDimension(ArrayValue array, int dimension, int first, Environment environment, ByteSink out) {
        int next = first;
        for (int i = 0; i < array.length(dimension); i++) {
            out.put(i == 0 ? '{' : ',');
            if (dimension + 1 < array.dimensions()) {
                next = formatDimension(array, dimension + 1, next, environment, out);
            } else if (array.slots().nulls[next++]) {
                out.putUtf8("NULL");
            } else {
                int start = out.length();
                element.format(array.slots(), next - 1, environment, out);
                if (!(element instanceof IntegerType)) {
                    ItemText.quoteElement(start, out);
                }
            }
        }
        out.put('}');
        return next;
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        ByteReader in = new ByteReader(bytes, offset, length);
        int dimensions = in.nextInt();
        if (dimensions < 0) {
            throw DataErrors.invalidBinary("invalid number of dimensions: " + dimensions);
        }
        ArrayValue.checkDimensions(dimensions);
        if ((in.nextInt() & ~1) != 0) {
            throw DataErrors.invalidBinary("invalid array flags");
        }
        ByteReader.checkBinaryType(in.nextInt(), element);
        ArrayValue array = readShape(in, dimensions);
        for (int i = 0; i < array.size(); i++) {
            in.receiveItem(element, typmod, array.elements(), i);
        }
        in.expectEnd();
        out.setObject(slot, array);
    }

    /** An array whose elements are still to be read. */
    private ArrayValue readShape(ByteReader in, int dimensions) {
        int[] lengths = new int[dimensions];
        int[] lowerBounds = new int[dimensions];
        for (int i = 0; i < dimensions; i++) {
            lengths[i] = in.nextInt();
            lowerBounds[i] = in.nextInt();
        }
        int size = ArrayValue.sizeOf(lengths);
        if (size > in.remaining() / Integer.BYTES) {
            throw DataErrors.invalidBinary("insufficient data left in message");
        }
        return new ArrayValue(element, new Values(size), lengths, lowerBounds);
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {
        ArrayValue array = (ArrayValue) in.object(slot);
        out.putIntBigEndian(array.dimensions())
                .putIntBigEndian(array.hasNulls() ? 1 : 0)
                .putIntBigEndian(element.oid());
        write(array, true, out);
    }

    @Override
    public void store(Values in, int slot, ByteSink out) {
        ArrayValue array = (ArrayValue) in.object(slot);
        write(array, false, out.put(array.dimensions()));
    }

    private void write(ArrayValue array, boolean binary, ByteSink out) {
        for (int i = 0; i < array.dimensions(); i++) {
            out.putIntBigEndian(array.length(i)).putIntBigEndian(array.lowerBound(i));
        }
        for (int i = 0; i < array.size(); i++) {
            element.writeItem(array.elements(), i, binary, out);
        }
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        ByteReader in = new ByteReader(bytes, offset, length);
        ArrayValue array = readShape(in, in.nextByte());
        for (int i = 0; i < array.size(); i++) {
            in.loadItem(element, array.elements(), i);
        }
        out.setObject(slot, array);
    }

    @Override
    public boolean containsDomain() {
        return element.containsDomain();
    }

    @Override
    public void checkDomains(Values in, int slot, Environment environment) {
        if (!in.nulls[slot] && containsDomain()) {
            Values elements = ((ArrayValue) in.object(slot)).elements();
            for (int i = 0; i < elements.size(); i++) {
                element.checkDomains(elements, i, environment);
            }
        }
    }

    @Override
    public boolean isOrdered() {
        return element.isOrdered();
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return ArrayValue.compare(
                element.isCollatable() ? element : ((ArrayValue) left.object(leftSlot)).elementType(),
                (ArrayValue) left.object(leftSlot),
                (ArrayValue) right.object(rightSlot));
    }

    @Override
    public int hash(Values in, int slot) {
        Values elements = ((ArrayValue) in.object(slot)).elements();
        int hash = 1;
        for (int i = 0; i < elements.size(); i++) {
            hash = 31 * hash + (elements.nulls[i] ? 0 : element.hash(elements, i));
        }
        return hash;
    }

    /** The elements, and then the shape. */
    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        ArrayValue array = (ArrayValue) in.object(slot);
        for (int i = 0; i < array.size(); i++) {
            element.appendItemKey(array.elements(), i, out);
        }
        out.put(0).put(array.dimensions());
        for (int i = 0; i < array.dimensions(); i++) {
            Keys.appendSigned(array.length(i), out);
        }
        for (int i = 0; i < array.dimensions(); i++) {
            Keys.appendSigned(array.lowerBound(i), out);
        }
    }

    @Override
    public boolean isCollatable() {
        return element.isCollatable();
    }

    @Override
    public @Nullable Collation collation() {
        return element.collation();
    }

    @Override
    public Type withCollation(@Nullable Collation collation) {
        return isCollatable() ? Types.arrayOf(element.withCollation(collation)) : this;
    }

    @Override
    public Type bare() {
        return element.bare() == element ? this : Types.arrayOf(element.bare());
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof ArrayType that && oid() == that.oid() && element.equals(that.element);
    }

    @Override
    public final int hashCode() {
        return oid();
    }
}
