package gajah.sql.type;

import java.math.BigInteger;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;

/**
 * One session's source of random numbers, which is not secure. It is xoroshiro128**, seeded and sampled as PostgreSQL
 * does, so that a script that calls setseed gets the same numbers from both.
 */
public final class SessionRandom implements RandomGenerator {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private long first;
    private long second;
    private long lastTick;

    public SessionRandom() {
        seed(ThreadLocalRandom.current().nextLong());
    }

    public void seed(long seed) {
        first = splitMix(seed + GOLDEN_RATIO);
        second = splitMix(seed + GOLDEN_RATIO + GOLDEN_RATIO);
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

    /** From zero to the limit, which is included. */
    public BigInteger upTo(BigInteger limit) {
        byte[] bytes = new byte[limit.bitLength() / Byte.SIZE + 1];
        BigInteger value;
        do {
            nextBytes(bytes);
            value = new BigInteger(1, bytes).shiftRight(bytes.length * Byte.SIZE - limit.bitLength());
        } while (value.compareTo(limit) > 0);
        return value;
    }

    /** The clock's reading, or one past the last result if that is more. It keeps a session's UUIDs in order. */
    public long ascending(long tick) {
        lastTick = Math.max(tick, lastTick + 1);
        return lastTick;
    }
}
