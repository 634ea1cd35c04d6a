package gajah.sql.type;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/**
 * The array type of any element type. Its typmod is its elements'. The stored form is a byte for the number of
 * dimensions, the length and lower bound of each, and then each element's length (-1 for NULL) and stored form; all
 * lengths and bounds have 32 bits.
 */
final class ArrayType extends Type {
    private final Type element;

    ArrayType(int oid, Type element) {
        super(
                oid,
                0,
                "_" + element.name(),
                element.displayName() + "[]",
                element.category() == 'P' ? 'P' : 'A',
                -1,
                false);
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
        formatDimension(array, 0, 0, environment, new ByteSink(), out);
    }

    /** Returns the index of the next element. */
    private int formatDimension(
            ArrayValue array, int dimension, int first, Environment environment, ByteSink item, ByteSink out) {
        int next = first;
        for (int i = 0; i < array.length(dimension); i++) {
            out.put(i == 0 ? '{' : ',');
            if (dimension + 1 < array.dimensions()) {
                next = formatDimension(array, dimension + 1, next, environment, item, out);
            } else if (array.elements().nulls[next++]) {
                out.putUtf8("NULL");
            } else {
                item.clear();
                element.format(array.elements(), next - 1, environment, item);
                ItemText.appendElement(item, out);
            }
        }
        out.put('}');
        return next;
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        int end = offset + length;
        int dimensions = receiveInt(bytes, offset, end);
        if (dimensions < 0) {
            throw DataErrors.invalidBinary("invalid number of dimensions: " + dimensions);
        }
        ArrayValue.checkDimensions(dimensions);
        if ((receiveInt(bytes, offset + 4, end) & ~1) != 0) {
            throw DataErrors.invalidBinary("invalid array flags");
        }
        int elementOid = receiveInt(bytes, offset + 8, end);
        if (elementOid != element.oid()) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH,
                    "binary data has array element type " + elementOid + " instead of expected " + element.oid() + " ("
                            + element + ")");
        }
        int at = offset + 12;
        int[] lengths = new int[dimensions];
        int[] lowerBounds = new int[dimensions];
        for (int i = 0; i < dimensions; i++, at += 8) {
            lengths[i] = receiveInt(bytes, at, end);
            lowerBounds[i] = receiveInt(bytes, at + 4, end);
        }
        int size = ArrayValue.sizeOf(lengths);
        if (size > (end - at) / Integer.BYTES) {
            throw truncated();
        }
        Values elements = new Values(size);
        for (int i = 0; i < size; i++) {
            int itemLength = receiveInt(bytes, at, end);
            at += Integer.BYTES;
            if (itemLength < -1 || itemLength > end - at) {
                throw truncated();
            }
            if (itemLength >= 0) {
                element.receive(bytes, at, itemLength, typmod, elements, i);
                at += itemLength;
            }
        }
        DataErrors.checkBinaryLength(length, at - offset);
        out.setObject(slot, new ArrayValue(element, elements, lengths, lowerBounds));
    }

    private static int receiveInt(byte[] bytes, int at, int end) {
        DataErrors.checkBinaryLength(Math.min(end - at, Integer.BYTES), Integer.BYTES);
        return Bytes.getIntBigEndian(bytes, at);
    }

    private static DatabaseException truncated() {
        return DataErrors.invalidBinary("insufficient data left in message");
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {
        ArrayValue array = (ArrayValue) in.object(slot);
        out.putIntBigEndian(array.dimensions())
                .putIntBigEndian(array.hasNulls() ? 1 : 0)
                .putIntBigEndian(element.oid());
        for (int i = 0; i < array.dimensions(); i++) {
            out.putIntBigEndian(array.length(i)).putIntBigEndian(array.lowerBound(i));
        }
        for (int i = 0; i < array.size(); i++) {
            element.writeItem(array.elements(), i, true, out);
        }
    }

    @Override
    public void store(Values in, int slot, ByteSink out) {
        ArrayValue array = (ArrayValue) in.object(slot);
        out.put(array.dimensions());
        for (int i = 0; i < array.dimensions(); i++) {
            out.putInt(array.length(i)).putInt(array.lowerBound(i));
        }
        for (int i = 0; i < array.size(); i++) {
            element.writeItem(array.elements(), i, false, out);
        }
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        int[] lengths = new int[bytes[offset]];
        int[] lowerBounds = new int[lengths.length];
        int at = offset + 1;
        for (int i = 0; i < lengths.length; i++, at += 8) {
            lengths[i] = Bytes.getInt(bytes, at);
            lowerBounds[i] = Bytes.getInt(bytes, at + 4);
        }
        Values elements = new Values(ArrayValue.sizeOf(lengths));
        for (int i = 0; i < elements.size(); i++) {
            at = element.loadItem(bytes, at, elements, i);
        }
        out.setObject(slot, new ArrayValue(element, elements, lengths, lowerBounds));
    }

    @Override
    public boolean isOrdered() {
        return element.isOrdered();
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        return ArrayValue.compare((ArrayValue) left.object(leftSlot), (ArrayValue) right.object(rightSlot));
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
}
