package gajah.sql.function;

import static gajah.sql.routine.Volatility.VOLATILE;

import gajah.sql.function.time.TimestampFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.type.Environment;
import gajah.sql.type.UuidType;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Interval;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Making UUIDs, whose random bits come from a secure source, and reading their fields. */
public final class UuidFunctions {
    private static final int STANDARD_VARIANT = 2;
    /** Version 7 has this many bits for the part of a millisecond. */
    private static final int FRACTION_BITS = 12;

    private static final long UNIX_MICROS_AT_EPOCH = Calendar.EPOCH_SECONDS * Calendar.MICROS_PER_SECOND;

    private UuidFunctions() {}

    @Comparisons("uuid_")
    public static int compare(UUID left, UUID right) {
        return UuidType.compare(left, right);
    }

    @Builtin(
            value = {"gen_random_uuid", "uuidv4"},
            volatility = VOLATILE)
    public static UUID random() {
        return UUID.randomUUID();
    }

    @Builtin(value = "uuidv7", volatility = VOLATILE)
    public static UUID timeOrdered(Environment environment) {
        return timeOrdered(environment, Interval.ZERO);
    }

    @Builtin(value = "uuidv7(shift interval)", volatility = VOLATILE)
    public static UUID timeOrdered(Environment environment, Interval shift) {
        long now = environment.random().ascending(TimestampFunctions.clock());
        long shifted = TimestampFunctions.addToMoment(environment, now, shift);
        long micros = shifted + UNIX_MICROS_AT_EPOCH;
        if (Calendar.isInfinite(shifted) || micros < 0 || micros / 1000 >= 1L << 48) {
            throw DataErrors.dateTimeOverflow("timestamp out of range for UUID version 7");
        }
        long fraction = (micros % 1000 << FRACTION_BITS) / 1000;
        return new UUID((micros / 1000) << 16 | 7 << FRACTION_BITS | fraction, random().getLeastSignificantBits());
    }

    @Builtin("uuid_extract_version -> int2")
    public static @Nullable Integer version(UUID value) {
        return value.variant() == STANDARD_VARIANT ? value.version() : null;
    }

    @Builtin("uuid_extract_timestamp -> timestamptz")
    public static @Nullable Long timestamp(UUID value) {
        return switch (value.variant() == STANDARD_VARIANT ? value.version() : 0) {
            case 1 -> Calendar.timestamp(Calendar.days(1582, 10, 15), value.timestamp() / 10);
            case 7 -> (value.getMostSignificantBits() >>> 16) * 1000 - UNIX_MICROS_AT_EPOCH;
            default -> null;
        };
    }
}
