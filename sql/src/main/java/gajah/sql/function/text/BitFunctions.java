package gajah.sql.function.text;

import static gajah.sql.routine.Cast.Context.EXPLICIT;
import static gajah.sql.routine.Cast.Context.IMPLICIT;

import gajah.sql.function.number.IntegerFunctions;
import gajah.sql.routine.BinaryCasts;
import gajah.sql.routine.Builtin;
import gajah.sql.type.BitType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.function.IntBinaryOperator;

/** Bit strings, which are held as their text. What they share with bytea is declared there. */
@BinaryCasts(implicit = {"bit -> varbit", "varbit -> bit"})
public final class BitFunctions {
    private BitFunctions() {}

    @Builtin(value = "bit(bit, int4, bool) -> bit", cast = IMPLICIT)
    public static byte[] fit(byte[] bits, int typmod, boolean explicit) {
        return ((BitType) Types.BIT).fit(bits, typmod, explicit);
    }

    @Builtin(value = "varbit(varbit, int4, bool) -> varbit", cast = IMPLICIT)
    public static byte[] fitVarying(byte[] bits, int typmod, boolean explicit) {
        return ((BitType) Types.VARBIT).fit(bits, typmod, explicit);
    }

    /** The low bits of the number, which goes on to the left with its sign. */
    @Builtin(
            value = {"bit(int4, int4) -> bit", "bit(int8, int4) -> bit"},
            cast = EXPLICIT)
    public static byte[] fromInteger(long value, int typmod) {
        byte[] bits = HeapRoom.newBytes(BitType.checkLength(Math.max(typmod, 1)));
        for (int i = 0; i < bits.length; i++) {
            bits[i] = (byte) ('0' + (value >> Math.min(bits.length - 1 - i, Long.SIZE - 1) & 1));
        }
        return bits;
    }

    @Builtin(value = "int4(bit)", cast = EXPLICIT)
    public static int toInt4(byte[] bits) {
        return (int) toInteger(bits, Types.INT4);
    }

    @Builtin(value = "int8(bit)", cast = EXPLICIT)
    public static long toInt8(byte[] bits) {
        return toInteger(bits, Types.INT8);
    }

    private static long toInteger(byte[] bits, Type type) {
        if (bits.length > type.storedLength() * Byte.SIZE) {
            throw IntegerFunctions.outOfRange(type);
        }
        long value = 0;
        for (byte bit : bits) {
            value = value << 1 | (bit & 1);
        }
        return value;
    }

    @Builtin(value = "bitand(bit, bit) -> bit", operator = "&")
    public static byte[] and(byte[] left, byte[] right) {
        return combine(left, right, "AND", (first, second) -> first & second);
    }

    @Builtin(value = "bitor(bit, bit) -> bit", operator = "|")
    public static byte[] or(byte[] left, byte[] right) {
        return combine(left, right, "OR", (first, second) -> first | second);
    }

    @Builtin(value = "bitxor(bit, bit) -> bit", operator = "#")
    public static byte[] xor(byte[] left, byte[] right) {
        return combine(left, right, "XOR", (first, second) -> first ^ second);
    }

    @Builtin(value = "bitnot(bit) -> bit", operator = "~")
    public static byte[] not(byte[] bits) {
        return combine(bits, bits, "NOT", (first, second) -> ~first);
    }

    private static byte[] combine(byte[] left, byte[] right, String verb, IntBinaryOperator operator) {
        if (left.length != right.length) {
            throw new DatabaseException(
                    SqlState.STRING_DATA_LENGTH_MISMATCH, "cannot " + verb + " bit strings of different sizes");
        }
        byte[] result = HeapRoom.newBytes(left.length);
        for (int i = 0; i < result.length; i++) {
            result[i] = (byte) ('0' + (operator.applyAsInt(left[i], right[i]) & 1));
        }
        return result;
    }

    @Builtin(value = "bitshiftleft(bit, int4) -> bit", operator = "<<")
    public static byte[] shiftLeft(byte[] bits, long count) {
        byte[] result = HeapRoom.newBytes(bits.length);
        for (int i = 0; i < bits.length; i++) {
            result[i] = i + count >= 0 && i + count < bits.length ? bits[(int) (i + count)] : (byte) '0';
        }
        return result;
    }

    @Builtin(value = "bitshiftright(bit, int4) -> bit", operator = ">>")
    public static byte[] shiftRight(byte[] bits, long count) {
        return shiftLeft(bits, -count);
    }

    @Builtin("octet_length(bit)")
    public static int octetLength(byte[] bits) {
        return Math.ceilDiv(bits.length, Byte.SIZE);
    }

    @Builtin("bit_count(bit)")
    public static long count(byte[] bits) {
        return ByteaFunctions.bitCount(bits) - (long) Integer.bitCount('0') * bits.length;
    }

    @Builtin("position(bit, bit)")
    public static int position(byte[] bits, byte[] part) {
        return bits.length == 0 ? 0 : ByteaFunctions.position(bits, part);
    }

    @Builtin("get_bit(bit, int4)")
    public static int get(byte[] bits, int index) {
        return ByteaFunctions.getByte(bits, index) & 1;
    }

    @Builtin("set_bit(bit, int4, int4) -> bit")
    public static byte[] set(byte[] bits, int index, int value) {
        return ByteaFunctions.setBit(bits, (long) index * Byte.SIZE, value);
    }
}
