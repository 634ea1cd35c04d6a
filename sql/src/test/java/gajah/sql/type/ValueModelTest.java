package gajah.sql.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import gajah.sql.type.codec.Utf8;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Zone;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The fast paths against the JDK's plain ways, on seeded random values. */
class ValueModelTest {
    private final Random random = new Random(18);

    private BigDecimal decimal() {
        long edge = random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE;
        return BigDecimal.valueOf(
                random.nextInt(20) == 0 ? edge : random.nextLong() >> random.nextInt(64), random.nextInt(22));
    }

    @Test
    void numericArithmeticMatchesBigDecimal() {
        for (int i = 0; i < 20_000; i++) {
            BigDecimal a = decimal();
            BigDecimal b = decimal();
            Numeric left = Numeric.of(a);
            Numeric right = Numeric.of(b);
            int scale = random.nextInt(26) - 3;
            assertThat(List.of(left.add(right), left.subtract(right), left.multiply(right), left.round(scale)))
                    .as("%s and %s", a, b)
                    .isEqualTo(List.of(
                            Numeric.of(a.add(b)),
                            Numeric.of(a.subtract(b)),
                            Numeric.of(a.multiply(b)),
                            Numeric.of(a.setScale(scale, RoundingMode.HALF_UP))));
            assertThat(left.compareTo(right)).isEqualTo(a.compareTo(b));
            assertThat(Types.NUMERIC.formatBoxed(left, FixedEnvironment.DEFAULT))
                    .isEqualTo(a.toPlainString());
        }
    }

    @Test
    void floatTextReadsBackExactly() {
        for (int i = 0; i < 2000; i++) {
            long bits = Double.doubleToLongBits(Double.longBitsToDouble(random.nextLong()));
            String text = Types.FLOAT8.formatBoxed(bits, FixedEnvironment.DEFAULT);
            assertThat(Types.FLOAT8.parseBoxed(text, -1, FixedEnvironment.DEFAULT))
                    .as(text)
                    .isEqualTo(bits);
        }
    }

    @Test
    void calendarMatchesLocalDate() {
        for (int i = 0; i < 20_000; i++) {
            long days = random.nextInt() >> random.nextInt(20);
            LocalDate date = LocalDate.of(2000, 1, 1).plusDays(days);
            assertThat(Calendar.Day.of(days))
                    .isEqualTo(new Calendar.Day(date.getYear(), date.getMonthValue(), date.getDayOfMonth()));
            assertThat(Calendar.days(date.getYear(), date.getMonthValue(), date.getDayOfMonth()))
                    .isEqualTo(days);
            assertThat(Calendar.daysInMonth(date.getYear(), date.getMonthValue()))
                    .isEqualTo(date.lengthOfMonth());
        }
    }

    @Test
    void rememberedOffsetMatchesTheRules() {
        ZoneId id = ZoneId.of("Australia/Lord_Howe");
        Zone zone = new Zone(id);
        LocalDateTime local = LocalDateTime.of(2020, 1, 1, 0, 0);
        for (int i = 0; i < 20_000; i++) {
            local = local.plusMinutes(15L * random.nextInt(8));
            long moment = local.atZone(id).withLaterOffsetAtOverlap().toEpochSecond();
            assertThat(zone.fromLocal(micros(local.toEpochSecond(ZoneOffset.UTC))))
                    .as("%s", local)
                    .isEqualTo(micros(moment));
            assertThat(zone.offsetAt(micros(moment)))
                    .isEqualTo(id.getRules()
                            .getOffset(Instant.ofEpochSecond(moment))
                            .getTotalSeconds());
        }
    }

    private static long micros(long unixSeconds) {
        return (unixSeconds - Calendar.EPOCH_SECONDS) * Calendar.MICROS_PER_SECOND;
    }

    @Test
    void utf8ValidationAndCountingMatchTheDecoder() {
        int[] characters = {'a', 'a', 'a', 'a', 0x7F, 0x80, 0x7FF, 0x800, 0xD7FF, 0xE000, 0x10000, 0x10FFFF};
        for (int i = 0; i < 10_000; i++) {
            StringBuilder text = new StringBuilder("x");
            random.ints(random.nextInt(30), 0, random.nextBoolean() ? 4 : characters.length)
                    .forEach(pick -> text.appendCodePoint(characters[pick]));
            byte[] bytes = Utf8.encode(text.toString());
            assertThat(Utf8.characters(bytes, 0, bytes.length)).isEqualTo(text.codePointCount(0, text.length()));

            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            boolean valid =
                    catchThrowable(() -> StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes))) == null
                            && Utf8.decode(bytes).indexOf(0) < 0;
            assertThat(catchThrowable(() -> Utf8.validate(bytes, 0, bytes.length)) == null)
                    .as(Arrays.toString(bytes))
                    .isEqualTo(valid);
        }
    }
}
