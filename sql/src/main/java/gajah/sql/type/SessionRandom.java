package gajah.sql.type;

import gajah.storage.bytes.Hashing;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;

/**
 * One session's source of random numbers, which is not secure. It is xoroshiro128**, seeded and sampled as PostgreSQL
 * does, so that a script that calls setseed gets the same numbers from both.
 */
public final class SessionRandom implements RandomGenerator {

    private static final int GROUP = 10_000;

    private long first;
    private long second;
    private long lastTick;

    public SessionRandom() {
        seed(ThreadLocalRandom.current().nextLong());
    }

    public void seed(long seed) {
        first = splitMix(seed + Hashing.GOLDEN_RATIO);
        second = splitMix(seed + Hashing.GOLDEN_RATIO + Hashing.GOLDEN_RATIO);
    }

    private static long splitMix(long state) {
        long mixed = (state ^ state >>> 30) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D049BB133111EBL;
        return mixed ^ mixed >>> 31;
    }

    @Override
    public long nextLong() {
        long result = Long.rotateLeft(first * 5, 7) * 9;
        long mixed = first ^ second;
        first = Long.rotateLeft(first, 24) ^ mixed ^ mixed << 16;
        second = Long.rotateLeft(mixed, 37);
        return result;
    }

    @Override
    public double nextDouble() {
        return (double) (nextLong() >>> 12) * 0x1p-52;
    }

    /** Both bounds are included. */
    public long between(long min, long max) {
        long span = max - min;
        long steps = 0;
        if (span != 0) {
            do {
                steps = nextLong() >>> Long.numberOfLeadingZeros(span);
            } while (Long.compareUnsigned(steps, span) > 0);
        }
        return min + steps;
    }

    /**
     * From zero to the limit, which is included, at its scale. It is drawn in groups of four digits, the first ones
     * together.
     */
    public BigDecimal upTo(BigDecimal limit) {
        int scale = Math.max(0, limit.scale());
        int unused = -scale & 3;
        long step = BigInteger.TEN.pow(unused).longValueExact();
        BigInteger last = limit.movePointRight(scale + unused).toBigIntegerExact();
        int groups = Math.ceilDiv(last.toString().length(), 4);
        int leading = Math.min(groups, 4);
        long first = last.divide(BigInteger.TEN.pow(4 * (groups - leading))).longValueExact();
        BigInteger value;
        do {
            value = BigInteger.valueOf(leading == groups ? between(0, first / step) * step : between(0, first));
            for (int left = groups - leading; left > 0; ) {
                int count = left - (unused == 0 ? 0 : 1) >= 4 ? 4 : 1;
                left -= count;
                long unit = left == 0 ? step : 1;
                long drawn = between(0, (count == 4 ? 10_000_000_000_000_000L : GROUP) / unit - 1) * unit;
                for (; count > 0; count--, drawn /= GROUP) {
                    value = value.multiply(BigInteger.valueOf(GROUP)).add(BigInteger.valueOf(drawn % GROUP));
                }
            }
        } while (value.compareTo(last) > 0);
        return new BigDecimal(value, scale + unused).setScale(scale, RoundingMode.UNNECESSARY);
    }

    /** The clock's reading, or one past the last result if that is more. It keeps a session's UUIDs in order. */
    public long ascending(long tick) {
        lastTick = Math.max(tick, lastTick + 1);
        return lastTick;
    }
}
