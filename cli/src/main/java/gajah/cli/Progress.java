package gajah.cli;

import gajah.sql.system.SizeTexts;
import java.io.PrintStream;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One line on the terminal that tells how far long work has come. Short work, and work with no terminal, shows none.
 */
final class Progress implements AutoCloseable {
    private static final long QUIET_NANOS = 500_000_000;
    private static final long REFRESH_NANOS = 100_000_000;

    private final String label;
    private final @Nullable PrintStream terminal;
    private final LongSupplier nanoClock;
    private long dueNanos;
    private int shownWidth;

    Progress(String label) {
        this(label, Main.console() == null ? null : System.err, System::nanoTime);
    }

    Progress(String label, @Nullable PrintStream terminal, LongSupplier nanoClock) {
        this.label = label;
        this.terminal = terminal;
        this.nanoClock = nanoClock;
        this.dueNanos = nanoClock.getAsLong() + QUIET_NANOS;
    }

    /** The total is 0 if it is not known, and may be an estimate. */
    void show(long doneBytes, long totalBytes) {
        if (terminal != null && nanoClock.getAsLong() - dueNanos >= 0) {
            dueNanos = nanoClock.getAsLong() + REFRESH_NANOS;
            String share = totalBytes <= 0
                    ? ""
                    : " of " + size(totalBytes) + " (" + Math.min(100, 100 * doneBytes / totalBytes) + "%)";
            draw(label + ": " + size(doneBytes) + share);
        }
    }

    static String size(long bytes) {
        return SizeTexts.pretty(bytes);
    }

    private void draw(String line) {
        Objects.requireNonNull(terminal)
                .print("\r" + line + " ".repeat(Math.max(0, shownWidth - line.length())) + "\r");
        shownWidth = line.length();
    }

    /** Wipes the line. It comes back with the next {@link #show}. */
    @Override
    public void close() {
        if (shownWidth > 0) {
            draw("");
        }
    }
}
