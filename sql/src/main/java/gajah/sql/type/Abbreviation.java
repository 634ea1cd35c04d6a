package gajah.sql.type;

import gajah.sql.type.number.Numeric;
import gajah.sql.type.number.NumericForms;
import gajah.storage.bytes.Bytes;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** A long that stands for a value: equal values have the same one, and a greater value never has a smaller one. */
public enum Abbreviation {
    /** The value itself. */
    INTEGER,
    /** The first eight bytes. */
    BYTES,
    /** The same, without trailing spaces. */
    PADDED,
    /** Ten-thousandths, rounded down, as far as a long goes. */
    NUMERIC;

    private static final int DECIMALS = 4;

    public static @Nullable Abbreviation of(Type type) {
        if (type == Types.TEXT || type == Types.VARCHAR || type == Types.BYTEA) {
            return BYTES;
        }
        if (type == Types.BPCHAR || type == Types.NUMERIC) {
            return type == Types.BPCHAR ? PADDED : NUMERIC;
        }
        return type.isStoredAsInteger() || type == Types.BOOL ? INTEGER : null;
    }

    /** Of a value that is not NULL. */
    public long of(Values values, int slot) {
        if (this == INTEGER) {
            return values.longs[slot];
        }
        if (values instanceof ValueVector vector) {
            return ofStored(vector, slot);
        }
        if (values.object(slot) instanceof byte[] bytes) {
            return ofStored(bytes, 0, bytes.length);
        }
        return ofNumeric((Numeric) values.object(slot));
    }

    /** Of the stored form of a value that is not passed by value. */
    public long ofStored(ValueVector vector, int row) {
        long span = vector.longs[row];
        return ofStored(vector.bytes(span), ValueVector.offset(span), ValueVector.length(span));
    }

    /** Whether bytes that are no value's stored form at worst cause an index error. */
    public boolean toleratesGarbage() {
        return this != NUMERIC;
    }

    /** Replaces the spans of stored forms in one array by their abbreviations. */
    public void replaceSpans(byte[] bytes, long[] spans, int count) {
        for (int i = 0; i < count; i++) {
            spans[i] = ofStored(bytes, ValueVector.offset(spans[i]), ValueVector.length(spans[i]));
        }
    }

    private long ofStored(byte[] bytes, int offset, int storedLength) {
        if (this == NUMERIC) {
            return ofNumeric(NumericForms.load(bytes, offset, storedLength));
        }
        int length = this == PADDED ? CharacterType.unpaddedLength(bytes, offset, storedLength) : storedLength;
        long bits = 0;
        if (bytes.length - offset >= Long.BYTES) {
            bits = Bytes.getLongBigEndian(bytes, offset);
            bits &= length >= Long.BYTES ? -1 : ~(-1L >>> (length * Byte.SIZE));
        } else {
            for (int i = 0; i < length; i++) {
                bits |= (bytes[offset + i] & 0xFFL) << (Long.SIZE - Byte.SIZE * (i + 1));
            }
        }
        return bits ^ Long.MIN_VALUE;
    }

    private static long ofNumeric(Numeric value) {
        if (value.isSmall() && value.scale() <= DECIMALS && Math.abs(value.unscaled()) < 1L << 48) {
            return value.unscaled() * Numeric.powerOfTen(DECIMALS - value.scale());
        }
        if (value.isSmall() && value.scale() > DECIMALS && value.scale() <= Numeric.MAX_POWER) {
            return Math.floorDiv(value.unscaled(), Numeric.powerOfTen(value.scale() - DECIMALS));
        }
        if (!value.isFinite() || (value.signum() != 0 && value.magnitude() > Numeric.MAX_POWER - DECIMALS)) {
            return value.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return value.toBigDecimal()
                .setScale(DECIMALS, RoundingMode.FLOOR)
                .unscaledValue()
                .longValue();
    }
}
