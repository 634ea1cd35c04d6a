package gajah.sql.function.number;

import gajah.sql.type.Environment;
import java.math.BigInteger;

/**
 * The greatest common divisor by Lehmer's method. BigInteger's own takes many seconds on the longest numbers, with no
 * pause.
 */
final class CommonDivisor {
    private static final int MAX_DIRECT_BITS = 2048;

    /** Leaves room for the sums of a leading part and a cofactor. */
    private static final int LEADING_BITS = 61;

    private CommonDivisor() {}

    static BigInteger of(BigInteger left, BigInteger right, Environment environment) {
        BigInteger larger = left.abs().max(right.abs());
        BigInteger smaller = left.abs().min(right.abs());
        while (smaller.bitLength() > MAX_DIRECT_BITS) {
            environment.checkInterrupt();
            int shift = larger.bitLength() - LEADING_BITS;
            long x = larger.shiftRight(shift).longValue();
            long y = smaller.shiftRight(shift).longValue();
            long[] first = {1, 0};
            long[] second = {0, 1};
            // Euclid's steps on the leading bits, for as long as the rest could not change a quotient.
            while (y + second[0] != 0 && y + second[1] != 0) {
                long quotient = (x + first[0]) / (y + second[0]);
                if (quotient != (x + first[1]) / (y + second[1])) {
                    break;
                }
                long[] third = {first[0] - quotient * second[0], first[1] - quotient * second[1]};
                long remainder = x - quotient * y;
                first = second;
                second = third;
                x = y;
                y = remainder;
            }
            BigInteger rest = first[1] == 0 ? larger.mod(smaller) : combine(second, larger, smaller);
            larger = first[1] == 0 ? smaller : combine(first, larger, smaller);
            smaller = rest;
        }
        return larger.gcd(smaller);
    }

    private static BigInteger combine(long[] factors, BigInteger larger, BigInteger smaller) {
        return larger.multiply(BigInteger.valueOf(factors[0])).add(smaller.multiply(BigInteger.valueOf(factors[1])));
    }
}
