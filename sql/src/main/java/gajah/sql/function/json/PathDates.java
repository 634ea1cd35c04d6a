package gajah.sql.function.json;

import gajah.sql.function.format.TemplateFunctions;
import gajah.sql.function.format.TemplateFunctions.Temporal;
import gajah.sql.type.Environment;
import gajah.sql.type.JsonDates;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode;
import gajah.sql.type.json.JsonPath;
import gajah.sql.type.json.Jsonb;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Zone;
import gajah.sql.type.time.ZonedTimes;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The dates and times of a path. Only a function that is not immutable may use the session's time zone on them. */
final class PathDates {
    private final Environment environment;
    private final boolean usesZone;

    PathDates(Environment environment, boolean usesZone) {
        this.environment = environment;
        this.usesZone = usesZone;
    }

    static byte[] format(Temporal temporal) {
        ByteSink out = new ByteSink();
        Zone zone = new Zone(ZoneOffset.ofTotalSeconds(temporal.offset()));
        JsonDates.append(temporal.type(), temporal.value(), zone, out);
        return out.toByteArray();
    }

    Temporal read(JsonPath.Method method, Object item) {
        Jsonb string = PathEvaluator.as(JsonNode.Kind.STRING, item);
        if (string == null) {
            throw invalid("jsonpath item method ." + method.name() + "() can only be applied to a string");
        }
        String text = Utf8.decode(string.string());
        if (method.name().equals("datetime") && !method.arguments().isEmpty()) {
            return TemplateFunctions.readStandard(
                    environment, text, method.arguments().getFirst().string());
        }
        Temporal found = readIso(text);
        Temporal converted = found == null || method.name().equals("datetime")
                ? found
                : convert(
                        found, Objects.requireNonNull(Types.byName(method.name().replace("_", ""))));
        if (converted == null) {
            throw invalid(method.name() + " format is not recognized: \"" + text + "\"");
        }
        if (method.arguments().isEmpty()) {
            return converted;
        }
        int precision = Math.min(PathMethods.modifiers(method)[0], 6);
        long rounded = converted.type() == Types.TIMETZ
                ? ZonedTimes.fit(converted.value(), precision)
                : Calendar.round(converted.value(), precision);
        return new Temporal(converted.type(), rounded, converted.offset());
    }

    private static DatabaseException invalid(String message) {
        return new DatabaseException(SqlState.INVALID_ARGUMENT_FOR_SQL_JSON_DATETIME_FUNCTION, message);
    }

    /** The text's punctuation chooses the template, with or without a zone. */
    private @Nullable Temporal readIso(String text) {
        int colon = text.indexOf(':');
        String date = colon < 0
                ? "yyyy-mm-dd"
                : text.lastIndexOf('-', colon) <= 0
                        ? ""
                        : text.lastIndexOf('T', colon) > 0 ? "yyyy-mm-dd\"T\"" : "yyyy-mm-dd ";
        String template = colon < 0 ? date : date + (text.contains(".") ? "HH24:MI:SS.US" : "HH24:MI:SS");
        boolean zoned =
                colon >= 0 && !text.substring(colon).chars().allMatch(c -> Ascii.isDigit(c) || ":. ".indexOf(c) >= 0);
        try {
            return TemplateFunctions.readStandard(environment, text, Utf8.encode(zoned ? template + "TZ" : template));
        } catch (DatabaseException e) {
            JsonRecords.requireDataError(e);
            return null;
        }
    }

    private static boolean isZoned(Type type) {
        return type == Types.TIMETZ || type == Types.TIMESTAMPTZ;
    }

    private static boolean isTime(Type type) {
        return type == Types.TIME || type == Types.TIMETZ;
    }

    /** Null if there is no such conversion. */
    private @Nullable Temporal convert(Temporal from, Type type) {
        Type source = from.type();
        if (source == type) {
            return from;
        }
        if ((isTime(source) && !isTime(type))
                || (source == Types.DATE && isTime(type))
                || (source == Types.TIMESTAMP && type == Types.TIMETZ)) {
            return null;
        }
        if (isZoned(source) != isZoned(type) && !usesZone) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "cannot convert value from " + source.name() + " to " + type.name()
                                    + " without time zone usage")
                    .hint("The functions whose names end in _tz use the session's time zone.");
        }
        Zone zone = environment.formats().zone();
        long local = local(from, zone);
        int offset = !isZoned(type) ? 0 : isZoned(source) ? zone.offsetAt(from.value()) : zone.offsetOfLocal(local);
        long value = type == Types.DATE
                ? Calendar.dateOf(local)
                : type == Types.TIME
                        ? Calendar.timeOf(local)
                        : type == Types.TIMETZ
                                ? ZonedTimes.of(Calendar.timeOf(local), offset)
                                : Calendar.checkTimestamp(local - offset * Calendar.MICROS_PER_SECOND);
        return new Temporal(type, value, offset);
    }

    /** As a timestamp without a zone. A time is taken to be today's. */
    private long local(Temporal temporal, Zone zone) {
        Type type = temporal.type();
        if (isTime(type)) {
            long today = Calendar.dateOf(zone.toLocal(environment.transactionTimestamp()));
            return Calendar.timestamp(today, type == Types.TIME ? temporal.value() : ZonedTimes.time(temporal.value()));
        }
        return type == Types.DATE
                ? Calendar.timestamp(temporal.value(), 0)
                : isZoned(type) ? zone.toLocal(temporal.value()) : temporal.value();
    }

    /** Null for a time and a date, which have no order. */
    @Nullable
    Integer compare(Temporal left, Temporal right) {
        if (isTime(left.type()) != isTime(right.type())) {
            return null;
        }
        Type type = isZoned(left.type()) || right.type() == Types.DATE ? left.type() : right.type();
        return type.compare(in(left, type), 0, in(right, type), 0);
    }

    private Values in(Temporal temporal, Type type) {
        return Values.ofBoxed(Objects.requireNonNull(convert(temporal, type)).value());
    }
}
