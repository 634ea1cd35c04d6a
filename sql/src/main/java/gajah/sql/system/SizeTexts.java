package gajah.sql.system;

import gajah.sql.routine.Builtin;
import gajah.sql.type.number.Numeric;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Sizes in bytes, to and from text with a unit. */
public final class SizeTexts {
    private static final List<String> UNITS = List.of("bytes", "kB", "MB", "GB", "TB", "PB");
    private static final int BITS_PER_UNIT = 10;

    private SizeTexts() {}

    @Builtin("pg_size_pretty #2288")
    public static String pretty(long bytes) {
        return prettyNumeric(Numeric.of(bytes));
    }

    /** Uses the smallest unit in which the size is below ten of the next. */
    @Builtin("pg_size_pretty #3166")
    public static String prettyNumeric(Numeric bytes) {
        if (!bytes.isFinite()) {
            return bytes + " " + UNITS.getLast();
        }
        BigDecimal limit = BigDecimal.valueOf(10 << BITS_PER_UNIT);
        BigDecimal size = bytes.toBigDecimal();
        int unit = 0;
        while (size.abs().compareTo(limit) >= 0 && unit + 1 < UNITS.size()) {
            size = bytes.toBigDecimal().divide(bytesIn(++unit), 0, RoundingMode.HALF_UP);
        }
        return size.toPlainString() + " " + UNITS.get(unit);
    }

    @Builtin("pg_size_bytes #3334")
    public static long bytes(String text) {
        String trimmed = text.strip();
        int numberEnd = trimmed.length();
        while (numberEnd > 0 && Character.isLetter(trimmed.charAt(numberEnd - 1))) {
            numberEnd--;
        }
        if (numberEnd > Numeric.MAX_INTEGER_DIGITS) {
            throw Numeric.overflow();
        }
        String word = trimmed.substring(numberEnd);
        int unit = word.isEmpty() || word.equalsIgnoreCase("B")
                ? 0
                : UNITS.stream()
                        .map(name -> name.equalsIgnoreCase(word))
                        .toList()
                        .indexOf(true);
        DatabaseException invalid =
                new DatabaseException(SqlState.INVALID_PARAMETER_VALUE, "invalid size: \"" + text + "\"");
        try {
            BigDecimal number = Numeric.of(
                            new BigDecimal(trimmed.substring(0, numberEnd).strip()))
                    .toBigDecimal();
            if (unit < 0) {
                throw invalid.detail("Invalid size unit: \"" + word + "\".");
            }
            return number.multiply(bytesIn(unit))
                    .setScale(0, RoundingMode.HALF_UP)
                    .longValueExact();
        } catch (NumberFormatException e) {
            throw invalid;
        } catch (ArithmeticException e) {
            throw new DatabaseException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "bigint out of range");
        }
    }

    private static BigDecimal bytesIn(int unit) {
        return BigDecimal.valueOf(1L << unit * BITS_PER_UNIT);
    }
}
