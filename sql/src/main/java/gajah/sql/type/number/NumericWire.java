package gajah.sql.type.number;

import gajah.sql.type.codec.DataErrors;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The protocol's binary form of numeric: 16-bit count, weight, sign and scale, then the digits in base 10,000. */
public final class NumericWire {
    private static final int HEADER_BYTES = 8;
    private static final int POSITIVE = 0;
    private static final int NEGATIVE = 0x4000;
    private static final int NAN = 0xC000;
    private static final int INFINITY = 0xD000;
    private static final int NEGATIVE_INFINITY = 0xF000;
    /** What PostgreSQL happens to send as the scale of an infinity. */
    private static final int INFINITY_SCALE = 32;

    private NumericWire() {}

    public static Numeric receive(byte[] bytes, int offset, int length) {
        int count = length < HEADER_BYTES ? 0 : word(bytes, offset);
        DataErrors.checkBinaryLength(length, HEADER_BYTES + count * Short.BYTES);
        int weight = Bytes.getShortBigEndian(bytes, offset + 2);
        int sign = word(bytes, offset + 4);
        int scale = word(bytes, offset + 6);
        if (scale > Numeric.MAX_SCALE) {
            throw invalid("scale");
        }
        ByteSink digits = new ByteSink().put('0');
        for (int i = 0; i < count; i++) {
            int group = word(bytes, offset + HEADER_BYTES + i * Short.BYTES);
            if (group >= 10_000) {
                throw invalid("digit");
            }
            digits.putDigits(group, 4);
        }
        return switch (sign) {
            case NAN -> Numeric.NAN;
            case INFINITY -> Numeric.INFINITY;
            case NEGATIVE_INFINITY -> Numeric.NEGATIVE_INFINITY;
            case POSITIVE, NEGATIVE -> {
                BigDecimal value =
                        new BigDecimal(NumericText.toInteger(digits.toString(), 10), 4 * (count - weight - 1));
                yield Numeric.of((sign == NEGATIVE ? value.negate() : value).setScale(scale, RoundingMode.DOWN));
            }
            default -> throw invalid("sign");
        };
    }

    private static int word(byte[] bytes, int offset) {
        return Bytes.getShortBigEndian(bytes, offset) & 0xFFFF;
    }

    private static DatabaseException invalid(String part) {
        return DataErrors.invalidBinary("invalid " + part + " in external \"numeric\" value");
    }

    public static void send(Numeric value, ByteSink out) {
        if (!value.isFinite()) {
            out.putInt(0).putShortBigEndian(value.isNaN() ? NAN : value.signum() > 0 ? INFINITY : NEGATIVE_INFINITY);
            out.putShortBigEndian(value.isNaN() ? 0 : INFINITY_SCALE);
            return;
        }
        String digits = NumericForms.significantDigits(value);
        int weight = value.groupWeight();
        int leadingZeros = digits.isEmpty() ? 0 : 4 * (weight + 1) - value.magnitude();
        int count = (leadingZeros + digits.length() + 3) / 4;
        out.putShortBigEndian(count).putShortBigEndian(weight);
        out.putShortBigEndian(value.signum() < 0 ? NEGATIVE : POSITIVE).putShortBigEndian(value.scale());
        for (int first = -leadingZeros; first < digits.length(); first += 4) {
            int group = 0;
            for (int at = first; at < first + 4; at++) {
                group = group * 10 + (at >= 0 && at < digits.length() ? digits.charAt(at) - '0' : 0);
            }
            out.putShortBigEndian(group);
        }
    }
}
