package gajah.sql.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import gajah.sql.type.codec.Utf8;
import gajah.sql.type.number.FloatText;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.number.NumericForms;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Zone;
import gajah.storage.bytes.ByteSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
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

    /** Often next to a power of two or ten, where a value changes its form or a digit carries. */
    private BigDecimal decimal() {
        BigInteger nudge = BigInteger.valueOf(random.nextInt(3) - 1);
        BigInteger digits = switch (random.nextInt(6)) {
            case 0 -> BigInteger.ONE.shiftLeft(62 + random.nextInt(3)).add(nudge);
            case 1 -> BigInteger.ONE.shiftLeft(random.nextInt(130)).add(nudge);
            case 2 ->
                BigInteger.TEN
                        .pow(random.nextInt(41))
                        .shiftRight(random.nextInt(2))
                        .add(nudge);
            case 3 -> new BigInteger(random.nextInt(135), random);
            default -> new BigInteger(random.nextInt(64), random);
        };
        return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(1 + random.nextInt(45)));
    }

    @Test
    void numericQuotientsRootsAndRoundingMatchBigDecimal() {
        List<RoundingMode> modes = List.of(
                RoundingMode.HALF_UP,
                RoundingMode.HALF_EVEN,
                RoundingMode.DOWN,
                RoundingMode.FLOOR,
                RoundingMode.CEILING);
        for (int i = 0; i < 20_000; i++) {
            BigDecimal a = decimal();
            BigDecimal b = decimal();
            int scale = random.nextInt(30);
            RoundingMode mode = modes.get(i % modes.size());
            Numeric value = Numeric.of(a);
            assertThat(value.round(scale, mode).toBigDecimal()).as("%s", a).isEqualTo(a.setScale(scale, mode));
            assertThat(value.abs().squareRoot(scale).toBigDecimal())
                    .as("%s", a)
                    .isEqualTo(a.abs()
                            .sqrt(new MathContext(100, RoundingMode.DOWN))
                            .setScale(scale, RoundingMode.HALF_UP));
            if (b.signum() != 0) {
                assertThat(Numeric.of(b).magnitude()).as("%s", b).isEqualTo(b.precision() - b.scale());
                assertThat(value.divide(Numeric.of(b), scale, mode).toBigDecimal())
                        .as("%s and %s", a, b)
                        .isEqualTo(a.divide(b, scale, mode));
            }
        }
    }

    @Test
    void longNumericIsStoredAsItsScaleAndTwosComplement() {
        for (int i = 0; i < 20_000; i++) {
            BigDecimal value = decimal();
            ByteSink stored = new ByteSink();
            NumericForms.store(Numeric.of(value), stored);
            assertThat(NumericForms.load(stored.array(), 0, stored.length()).toBigDecimal())
                    .isEqualTo(value);
            if (!Numeric.of(value).isSmall()) {
                assertThat(Arrays.copyOfRange(stored.array(), 3, stored.length()))
                        .isEqualTo(value.unscaledValue().toByteArray());
            }
        }
    }

    @Test
    void floatBecomesTheNumericOfItsRoundedDigits() {
        for (int i = 0; i < 50_000; i++) {
            double value =
                    i % 2 == 0 ? decimal().doubleValue() : Math.scalb((double) random.nextInt(), -random.nextInt(40));
            int precision = FloatText.safeDigits(random.nextBoolean());
            assertThat(FloatText.toNumeric(value, precision).toString())
                    .isEqualTo(FloatText.rounded(value, precision)
                            .stripTrailingZeros()
                            .toPlainString());
        }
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
