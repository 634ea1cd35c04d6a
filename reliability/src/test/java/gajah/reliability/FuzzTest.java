package gajah.reliability;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each target on its seeds, among them every input that has found a fault, and on random changes of those. A seed
 * is one line of {@code fuzz/TARGET.txt}, in which {@code %XX} is a byte. This is also Jazzer's entry point.
 */
public final class FuzzTest {
    private static final int MUTANTS = 400;

    private static FuzzTargets forJazzer;
    private static String jazzerTarget;

    static List<String> targets() {
        return FuzzTargets.NAMES;
    }

    @ParameterizedTest
    @MethodSource("targets")
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void noInputCausesAnInternalError(String target) throws IOException {
        List<byte[]> inputs = seeds(target);
        Random random = new Random(1);
        for (int count = 0; count < MUTANTS; count++) {
            inputs.add(mutate(inputs.get(random.nextInt(inputs.size())), random));
        }
        try (FuzzTargets targets = new FuzzTargets()) {
            for (byte[] input : inputs) {
                try {
                    targets.run(target, input);
                } catch (RuntimeException | AssertionError e) {
                    throw new AssertionError(new String(input, StandardCharsets.ISO_8859_1), e);
                }
            }
        }
    }

    private static byte[] mutate(byte[] input, Random random) {
        byte[] mutant =
                Arrays.copyOf(input, Math.max(1, input.length - (random.nextInt(4) == 0 ? random.nextInt(4) : 0)));
        mutant[random.nextInt(mutant.length)] =
                random.nextBoolean() ? mutant[random.nextInt(mutant.length)] : (byte) random.nextInt();
        return mutant;
    }

    private static List<byte[]> seeds(String target) throws IOException {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(
                FuzzTest.class.getResourceAsStream("/fuzz/" + target + ".txt"), StandardCharsets.ISO_8859_1))) {
            return lines.lines()
                    .map(line -> URLDecoder.decode(line.replace("+", "%2B"), StandardCharsets.ISO_8859_1)
                            .getBytes(StandardCharsets.ISO_8859_1))
                    .collect(Collectors.toCollection(ArrayList::new));
        }
    }

    /** Takes the target's name, and the directory of the corpus, to which it adds the seeds. */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        jazzerTarget = arguments[0];
        for (byte[] seed : seeds(jazzerTarget)) {
            Files.write(Path.of(arguments[1], "seed" + Arrays.hashCode(seed)), seed);
        }
        forJazzer = new FuzzTargets();
    }

    public static void fuzzerTestOneInput(byte[] input) {
        forJazzer.run(jazzerTarget, input);
    }
}
