package gajah.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static final long MEGABYTE = 1 << 20;

    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private long nowMillis;
    private final Progress progress = new Progress(
            "Copying",
            new PrintStream(screen, true, StandardCharsets.UTF_8),
            () -> TimeUnit.MILLISECONDS.toNanos(nowMillis));

    private String drawnAt(long millis, Runnable step) {
        nowMillis = millis;
        screen.reset();
        step.run();
        return screen.toString(StandardCharsets.UTF_8);
    }

    @Test
    void shortWorkShowsNothing() {
        assertThat(drawnAt(400, () -> progress.show(MEGABYTE, 2 * MEGABYTE))).isEmpty();
        assertThat(drawnAt(900, progress::close)).isEmpty();
    }

    @Test
    void longWorkRedrawsOneLineAndWipesIt() {
        assertThat(drawnAt(600, () -> progress.show(50 * MEGABYTE, 200 * MEGABYTE)))
                .isEqualTo("\rCopying: 50 MB of 200 MB (25%)\r");
        assertThat(drawnAt(610, () -> progress.show(51 * MEGABYTE, 200 * MEGABYTE)))
                .isEmpty();
        assertThat(drawnAt(800, () -> progress.show(220 * MEGABYTE, 200 * MEGABYTE)))
                .isEqualTo("\rCopying: 220 MB of 200 MB (100%)\r");
        assertThat(drawnAt(810, progress::close)).isEqualTo("\r" + " ".repeat(32) + "\r");
    }
}
