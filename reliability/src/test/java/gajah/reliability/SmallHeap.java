package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs a class's {@code main} in a JVM of its own with {@code -Xmx256m}, which any {@link OutOfMemoryError} ends. */
final class SmallHeap {
    private SmallHeap() {}

    /** The program's arguments are a data directory and the size. */
    static void run(Class<?> program, String collector, Path directory, int size)
            throws IOException, InterruptedException {
        Path output = directory.resolve("output");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-ea",
                        "-Xmx256m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:+Use" + collector + "GC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        program.getName(),
                        directory.resolve("data").toString(),
                        Integer.toString(size))
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            int status = process.waitFor();
            assertThat(status).as(Files.readString(output)).isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
