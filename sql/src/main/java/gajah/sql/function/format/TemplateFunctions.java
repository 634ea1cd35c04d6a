package gajah.sql.function.format;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.number.FloatText;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Interval;
import gajah.sql.type.time.ZonedTimes;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions that write and read by a template. */
public final class TemplateFunctions {
    /** What a text holds by a template of the SQL standard. The offset is in seconds east, for a type with a zone. */
    public record Temporal(Type type, long value, int offset) {}

    private TemplateFunctions() {}

    @Builtin("to_char(timestamp, text)")
    public static byte @Nullable [] ofTimestamp(Environment environment, long timestamp, byte[] template) {
        return Calendar.isInfinite(timestamp) ? null : write(environment, new DateWriter(timestamp, null), template);
    }

    @Builtin("to_char(timestamptz, text)")
    public static byte @Nullable [] ofMoment(Environment environment, long moment, byte[] template) {
        return Calendar.isInfinite(moment)
                ? null
                : write(
                        environment,
                        new DateWriter(moment, environment.formats().zone()),
                        template);
    }

    @Builtin("to_char(interval, text)")
    public static byte @Nullable [] ofInterval(Environment environment, Interval value, byte[] template) {
        return value.infinitySign() != 0 ? null : write(environment, new DateWriter(value), template);
    }

    private static byte @Nullable [] write(Environment environment, DateWriter writer, byte[] template) {
        return template.length == 0 ? null : writer.write(DateTemplate.of(environment, template));
    }

    @Builtin("to_char(numeric, text)")
    public static byte[] ofNumeric(Environment environment, Numeric value, byte[] template) {
        return NumberWriter.write(NumberTemplate.of(environment, template), value, false, Integer.MAX_VALUE);
    }

    @Builtin({"to_char(int4, text)", "to_char(int8, text)"})
    public static byte[] ofInteger(Environment environment, long value, byte[] template) {
        return ofNumeric(environment, Numeric.of(value), template);
    }

    @Builtin({"to_char(float4, text)", "to_char(float8, text)"})
    public static byte[] ofFloat(Environment environment, CallTypes types, double value, byte[] template) {
        Numeric exact = Double.isFinite(value)
                ? Numeric.of(new BigDecimal(value))
                : Double.isNaN(value) ? Numeric.NAN : Numeric.infinity(value > 0 ? 1 : -1);
        int safeDigits = FloatText.safeDigits(types.argument(0) == Types.FLOAT4);
        return NumberWriter.write(NumberTemplate.of(environment, template), exact, true, safeDigits);
    }

    @Builtin("to_number")
    public static @Nullable Numeric toNumber(Environment environment, String text, byte[] template) {
        return template.length == 0 ? null : new NumberReader(NumberTemplate.of(environment, template), text).read();
    }

    @Builtin("to_date(text, text) -> date")
    public static long toDate(Environment environment, String text, byte[] template) {
        DateReading reading = new DateReader(environment, text, DateTemplate.of(environment, template), false).read();
        reading.time();
        return Calendar.checkDate(reading.date());
    }

    @Builtin("to_timestamp(text, text) -> timestamptz")
    public static long toMoment(Environment environment, String text, byte[] template) {
        DateReading reading = new DateReader(environment, text, DateTemplate.of(environment, template), false).read();
        long local = local(reading);
        Integer offset = reading.offset();
        return Calendar.checkTimestamp(
                offset == null
                        ? environment.formats().zone().fromLocal(local)
                        : local - offset * Calendar.MICROS_PER_SECOND);
    }

    private static long local(DateReading reading) {
        long time = reading.time();
        return Calendar.round(Calendar.timestamp(reading.date(), time), reading.precision);
    }

    /** The type is the one that has just the template's fields. */
    public static Temporal readStandard(Environment environment, String text, byte[] template) {
        DateTemplate compiled = DateTemplate.of(environment, template);
        boolean dated = false;
        boolean timed = false;
        boolean zoned = false;
        for (DateTemplate.Item item : compiled.items()) {
            DateField field = item.field();
            if (field != null && field != DateField.FIXED) {
                zoned |= field.isOfZone();
                timed |= field.isOfTime();
                dated |= !field.isOfZone() && !field.isOfTime();
            }
        }
        DateReading reading = new DateReader(environment, text, compiled, true).read();
        if (!timed && (zoned || !dated)) {
            throw DateReader.invalid(
                    "datetime format is " + (zoned ? "zoned but not timed" : "not dated and not timed"));
        }
        int offset = Objects.requireNonNullElse(reading.offset(), 0);
        if (!timed) {
            return new Temporal(Types.DATE, Calendar.checkDate(reading.date()), 0);
        }
        if (!dated) {
            long time = Calendar.round(reading.time(), reading.precision);
            return zoned
                    ? new Temporal(Types.TIMETZ, ZonedTimes.of(time, offset), offset)
                    : new Temporal(Types.TIME, time, 0);
        }
        long moment = Calendar.checkTimestamp(local(reading) - offset * Calendar.MICROS_PER_SECOND);
        return new Temporal(zoned ? Types.TIMESTAMPTZ : Types.TIMESTAMP, moment, offset);
    }
}
