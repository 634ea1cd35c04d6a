package gajah.sql.function.text;

import static gajah.sql.routine.Cast.Context.ASSIGNMENT;
import static gajah.sql.routine.Cast.Context.EXPLICIT;
import static gajah.sql.routine.Cast.Context.IMPLICIT;

import gajah.sql.function.number.IntegerFunctions;
import gajah.sql.routine.BinaryCasts;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Comparisons;
import gajah.sql.routine.Volatility;
import gajah.sql.type.CharacterType;
import gajah.sql.type.Environment;
import gajah.sql.type.NameType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import java.util.Arrays;

/** Comparison, concatenation and casts of the string types and bytea. varchar uses the operators of text. */
@BinaryCasts(
        implicit = {"text -> varchar", "text -> bpchar", "varchar -> text", "varchar -> bpchar", "name -> text"},
        assignment = {"name -> varchar", "name -> bpchar"})
public final class TextOperators {
    private TextOperators() {}

    @Comparisons(
            value = {
                "text/text_(text, text)",
                "name(name, name)",
                "name*text(name, text)",
                "text*name(text, name)",
                "bytea(bytea, bytea)",
                "bit(bit, bit)",
                "varbit(varbit, varbit)"
            },
            equality = "equal")
    public static int compare(byte[] left, byte[] right) {
        return Arrays.compareUnsigned(left, right);
    }

    public static boolean equal(byte[] left, byte[] right) {
        return Arrays.equals(left, right);
    }

    @Comparisons("bpchar(bpchar, bpchar)")
    public static int comparePadded(byte[] left, byte[] right) {
        return Arrays.compareUnsigned(
                left, 0, CharacterType.unpaddedLength(left), right, 0, CharacterType.unpaddedLength(right));
    }

    // These ignore the collation, and so does the default one.

    @Builtin(value = "text_pattern_lt", operator = "~<~")
    public static boolean isBefore(byte[] left, byte[] right) {
        return compare(left, right) < 0;
    }

    @Builtin(value = "text_pattern_le", operator = "~<=~")
    public static boolean isNotAfter(byte[] left, byte[] right) {
        return compare(left, right) <= 0;
    }

    @Builtin(value = "text_pattern_ge", operator = "~>=~")
    public static boolean isNotBefore(byte[] left, byte[] right) {
        return compare(left, right) >= 0;
    }

    @Builtin(value = "text_pattern_gt", operator = "~>~")
    public static boolean isAfter(byte[] left, byte[] right) {
        return compare(left, right) > 0;
    }

    @Comparisons("char(char, char)")
    public static int compareSingleBytes(long left, long right) {
        return Long.compare(left, right);
    }

    @Builtin(
            value = {"textcat", "byteacat(bytea, bytea) -> bytea", "bitcat(varbit, varbit) -> varbit"},
            operator = "||")
    public static byte[] join(byte[] left, byte[] right) {
        byte[] joined = HeapRoom.copyOf(left, DataErrors.checkLength((long) left.length + right.length));
        System.arraycopy(right, 0, joined, left.length, right.length);
        return joined;
    }

    @Builtin(value = "textanycat(text, anynonarray)", operator = "||")
    public static byte[] joinValue(Environment environment, CallTypes types, byte[] left, Object right) {
        return join(left, castToText(right, types.argument(1), environment));
    }

    @Builtin(value = "anytextcat(anynonarray, text)", operator = "||")
    public static byte[] joinToValue(Environment environment, CallTypes types, Object left, byte[] right) {
        return join(castToText(left, types.argument(0), environment), right);
    }

    public static byte[] castToText(Object value, Type type, Environment environment) {
        if (type.bare() == Types.BPCHAR) {
            return unpad((byte[]) value);
        }
        if (type == Types.BOOL) {
            return Utf8.encode(Boolean.toString((Long) value != 0));
        }
        ByteSink text = new ByteSink(24);
        if (type == Types.INT4 || type == Types.INT8) {
            text.putDecimal((Long) value);
        } else {
            type.format(Values.ofBoxed(value), 0, environment, text);
        }
        return text.toByteArray();
    }

    @Builtin(
            value = {"text(bpchar)", "varchar(bpchar) -> varchar"},
            cast = IMPLICIT)
    public static byte[] unpad(byte[] text) {
        return TextFunctions.slice(text, 0, CharacterType.unpaddedLength(text));
    }

    @Builtin(
            value = {"name(text) -> name", "name(varchar) -> name"},
            cast = IMPLICIT)
    public static byte[] toName(byte[] text) {
        return TextFunctions.slice(text, 0, Utf8.clip(text, 0, text.length, NameType.MAX_BYTES));
    }

    @Builtin(value = "name(bpchar) -> name", cast = IMPLICIT)
    public static byte[] paddedToName(byte[] text) {
        return unpad(toName(text));
    }

    @Builtin(value = "varchar(varchar, int4, bool) -> varchar", cast = IMPLICIT)
    public static byte[] fitVarchar(byte[] text, int typmod, boolean explicit) {
        return ((CharacterType) Types.VARCHAR).fit(text, typmod, explicit);
    }

    @Builtin(value = "bpchar(bpchar, int4, bool) -> bpchar", cast = IMPLICIT)
    public static byte[] fitPadded(byte[] text, int typmod, boolean explicit) {
        return ((CharacterType) Types.BPCHAR).fit(text, typmod, explicit);
    }

    @Builtin(
            value = {"char(text) -> char", "char(varchar) -> char", "char(bpchar) -> char"},
            cast = ASSIGNMENT,
            volatility = Volatility.IMMUTABLE)
    public static long toSingleByte(Environment environment, String text) {
        return (Long) Types.CHAR.parseBoxed(text, Type.NO_TYPMOD, environment);
    }

    @Builtin(value = "text(char)", cast = IMPLICIT, volatility = Volatility.IMMUTABLE)
    @Builtin(
            value = {"varchar(char) -> varchar", "bpchar(char) -> bpchar"},
            cast = ASSIGNMENT,
            volatility = Volatility.IMMUTABLE)
    public static String fromSingleByte(Environment environment, long value) {
        return Types.CHAR.formatBoxed(value, environment);
    }

    @Builtin(value = "int4(char)", cast = EXPLICIT)
    public static int singleByteToInt4(long value) {
        return (byte) value;
    }

    @Builtin(value = "char(int4) -> char", cast = EXPLICIT)
    public static long int4ToSingleByte(int value) {
        if (value != (byte) value) {
            throw IntegerFunctions.outOfRange(Types.CHAR);
        }
        return value & 0xFF;
    }

    @Builtin(value = "bpchar_pattern_lt(bpchar, bpchar)", operator = "~<~")
    public static boolean isPaddedBefore(byte[] left, byte[] right) {
        return compare(unpad(left), unpad(right)) < 0;
    }

    @Builtin(value = "bpchar_pattern_gt(bpchar, bpchar)", operator = "~>~")
    public static boolean isPaddedAfter(byte[] left, byte[] right) {
        return compare(unpad(left), unpad(right)) > 0;
    }

    @Builtin(value = "bpchar_pattern_le(bpchar, bpchar)", operator = "~<=~")
    public static boolean isPaddedNotAfter(byte[] left, byte[] right) {
        return !isPaddedAfter(left, right);
    }

    @Builtin(value = "bpchar_pattern_ge(bpchar, bpchar)", operator = "~>=~")
    public static boolean isPaddedNotBefore(byte[] left, byte[] right) {
        return !isPaddedBefore(left, right);
    }
}
