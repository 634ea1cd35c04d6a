package gajah.sql.function;

import gajah.sql.routine.Builtin;
import gajah.storage.bytes.Bytes;
import java.util.Arrays;

/**
 * The hashes that applications use for advisory locks and sharding, with PostgreSQL's results. They are Bob Jenkins's
 * lookup3, and have nothing to do with the engine's own hash tables.
 */
public final class HashFunctions {
    private static final int BLOCK_BYTES = 12;

    private HashFunctions() {}

    @Builtin({"hashtext", "hashname(name)", "hashbytea(bytea)"})
    public static int ofBytes(byte[] bytes) {
        return (int) ofBytes(bytes, 0);
    }

    @Builtin({"hashtextextended", "hashnameextended(name, int8)", "hashbyteaextended(bytea, int8)"})
    public static long ofBytes(byte[] bytes, long seed) {
        int start = 0x9E3779B9 + bytes.length + 3_923_095;
        int[] state = {start, start, start};
        if (seed != 0) {
            state[0] += (int) (seed >>> Integer.SIZE);
            state[1] += (int) seed;
            mix(state);
        }
        int at = 0;
        for (; bytes.length - at >= BLOCK_BYTES; at += BLOCK_BYTES) {
            add(state, bytes, at, 0);
            mix(state);
        }
        add(state, Arrays.copyOfRange(bytes, at, at + BLOCK_BYTES), 0, Byte.SIZE);
        finish(state);
        return (long) state[1] << Integer.SIZE | Integer.toUnsignedLong(state[2]);
    }

    @Builtin({"hashint2(int2)", "hashint4(int4)", "hashint8"})
    public static int ofInteger(long value) {
        return (int) ofInteger(value, 0);
    }

    /** Folds the upper half in so that equal integers of any width have the same hash. */
    @Builtin({"hashint2extended(int2, int8)", "hashint4extended(int4, int8)", "hashint8extended"})
    public static long ofInteger(long value, long seed) {
        byte[] folded = new byte[Integer.BYTES];
        Bytes.putInt(folded, 0, (int) (value ^ (value < 0 ? ~value : value) >>> Integer.SIZE));
        return ofBytes(folded, seed);
    }

    private static void add(int[] state, byte[] block, int at, int lastShift) {
        state[0] += Bytes.getInt(block, at);
        state[1] += Bytes.getInt(block, at + Integer.BYTES);
        state[2] += Bytes.getInt(block, at + 2 * Integer.BYTES) << lastShift;
    }

    private static void mix(int[] state) {
        int[] rotations = {4, 6, 8, 16, 19, 4};
        for (int step = 0; step < rotations.length; step++) {
            int previous = (step + 2) % 3;
            state[step % 3] =
                    (state[step % 3] - state[previous]) ^ Integer.rotateLeft(state[previous], rotations[step]);
            state[previous] += state[(step + 1) % 3];
        }
    }

    private static void finish(int[] state) {
        int[] rotations = {14, 11, 25, 16, 4, 14, 24};
        for (int step = 0; step < rotations.length; step++) {
            int previous = state[(step + 1) % 3];
            state[(step + 2) % 3] = (state[(step + 2) % 3] ^ previous) - Integer.rotateLeft(previous, rotations[step]);
        }
    }
}
