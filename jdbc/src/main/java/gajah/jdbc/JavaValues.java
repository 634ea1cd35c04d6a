package gajah.jdbc;

import gajah.sql.catalog.Catalog;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns the engine's values into those that {@link Change} promises. */
final class JavaValues {
    private static final LocalDateTime EPOCH = LocalDateTime.of(2000, 1, 1, 0, 0);

    private JavaValues() {}

    static Instant instant(long micros) {
        return EPOCH.plus(micros, ChronoUnit.MICROS).toInstant(ZoneOffset.UTC);
    }

    static @Nullable Object of(Type declared, Values in, int slot, Environment environment) {
        if (in.nulls[slot]) {
            return null;
        }
        Type type = declared.baseType();
        long bits = in.longs[slot];
        if (type.isPlainArray() && in.object(slot) instanceof ArrayValue array && array.dimensions() <= 1) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (int n = 0; n < array.size(); n++) {
                elements.add(of(Objects.requireNonNull(type.elementType()), array.elements(), n, environment));
            }
            return Collections.unmodifiableList(elements);
        }
        return switch (type.oid() < Catalog.FIRST_USER_OID ? type.name() : "") {
            case "bool" -> bits != 0;
            case "int2" -> (Object) (short) bits;
            case "int4" -> (Object) (int) bits;
            case "int8" -> bits;
            case "float4" -> (Object) (float) in.getDouble(slot);
            case "float8" -> in.getDouble(slot);
            case "numeric" -> number(text(type, in, slot, environment));
            case "bytea" -> ((byte[]) in.object(slot)).clone();
            case "uuid" -> UUID.fromString(text(type, in, slot, environment));
            case "date" -> date(binary(type, in, slot).getInt());
            case "time" -> LocalTime.ofNanoOfDay(Math.min(bits * 1000, LocalTime.MAX.toNanoOfDay()));
            case "timestamp" -> timestamp(bits);
            case "timestamptz" ->
                bits == Long.MAX_VALUE
                        ? OffsetDateTime.MAX
                        : bits == Long.MIN_VALUE
                                ? OffsetDateTime.MIN
                                : timestamp(bits).atOffset(ZoneOffset.UTC);
            default -> text(type, in, slot, environment);
        };
    }

    private static String text(Type type, Values in, int slot, Environment environment) {
        return type.formatBoxed(Objects.requireNonNull(in.boxed(slot, type)), environment);
    }

    private static ByteBuffer binary(Type type, Values in, int slot) {
        ByteSink out = new ByteSink();
        type.send(in, slot, out);
        return ByteBuffer.wrap(out.array());
    }

    private static Object number(String text) {
        return Character.isDigit(text.charAt(text.length() - 1)) ? new BigDecimal(text) : (Object) Double.valueOf(text);
    }

    private static LocalDate date(int days) {
        return days == Integer.MAX_VALUE
                ? LocalDate.MAX
                : days == Integer.MIN_VALUE
                        ? LocalDate.MIN
                        : EPOCH.toLocalDate().plusDays(days);
    }

    private static LocalDateTime timestamp(long micros) {
        return micros == Long.MAX_VALUE
                ? LocalDateTime.MAX
                : micros == Long.MIN_VALUE ? LocalDateTime.MIN : EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
