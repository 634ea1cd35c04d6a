package gajah.storage.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jpountz.lz4.LZ4Factory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The usual library is the oracle, in both directions. */
class Lz4Test {
    private static final LZ4Factory LIBRARY = LZ4Factory.safeInstance();

    static IntStream seeds() {
        return IntStream.range(0, 200);
    }

    /** Runs of noise and of repeats, near and far, with lengths around each boundary of the format. */
    private static byte[] sample(Random random) {
        byte[] bytes = new byte[random.nextInt(1 << random.nextInt(2, 19))];
        int alphabet = 1 << random.nextInt(9);
        for (int at = 0; at < bytes.length; ) {
            int distance =
                    at == 0 || random.nextBoolean() ? 0 : 1 + random.nextInt(Math.max(1, at >> random.nextInt(16)));
            for (int end = Math.min(bytes.length, at + random.nextInt(1 << random.nextInt(1, 11))); at < end; at++) {
                bytes[at] = distance == 0 ? (byte) random.nextInt(alphabet) : bytes[at - distance];
            }
        }
        return bytes;
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachReadsWhatTheOtherWrote(int seed) {
        byte[] value = sample(new Random(seed));
        byte[] theirs = LIBRARY.fastCompressor().compress(value);
        byte[] read = new byte[value.length];
        assertThat(Lz4.decompress(theirs, 0, theirs.length, read)).isTrue();
        assertThat(Arrays.mismatch(read, value)).isNegative();

        byte[] padded = new byte[value.length + 10];
        System.arraycopy(value, 0, padded, 7, value.length);
        byte[] ours = new byte[2 * value.length + 16];
        int end = Lz4.compress(padded, 7, value.length, ours, 3);
        assertThat(end).isBetween(4, 20 + theirs.length + theirs.length / 5);
        assertThat(Arrays.mismatch(LIBRARY.safeDecompressor().decompress(ours, 3, end - 3, value.length), value))
                .isNegative();
        assertThat(Lz4.compress(padded, 7, value.length, new byte[end - 1], 3)).isEqualTo(Lz4.NO_ROOM);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aDamagedBlockIsNeverReadOutOfBounds(int seed) {
        Random random = new Random(seed);
        byte[] value = sample(random);
        byte[] block = LIBRARY.fastCompressor().compress(value);
        assertThat(Lz4.decompress(block, 0, random.nextInt(block.length), value))
                .isFalse();
        assertThat(Lz4.decompress(block, 0, block.length, new byte[value.length + 1]))
                .isFalse();
        for (int i = 0; i < 20; i++) {
            block[random.nextInt(block.length)] = (byte) random.nextInt();
            // Damage to a literal cannot be seen, so either answer may be right.
            Lz4.decompress(block, 0, block.length, value);
        }
    }
}
