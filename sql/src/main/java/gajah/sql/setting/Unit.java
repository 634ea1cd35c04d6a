package gajah.sql.setting;

import java.util.List;

/** What an integer setting counts. */
public enum Unit {
    NONE("", 1),
    BYTES("B", 1),
    KILOBYTES("kB", 1L << 10),
    PAGES("8kB", 8L << 10),
    MEGABYTES("MB", 1L << 20),
    MILLISECONDS("ms", 1_000),
    SECONDS("s", 1_000_000);

    /** A suffix that users may write. The size is in bytes or microseconds. */
    record Suffix(String name, long size) {}

    private static final List<Suffix> MEMORY = List.of(
            new Suffix("TB", 1L << 40),
            new Suffix("GB", 1L << 30),
            new Suffix("MB", 1L << 20),
            new Suffix("kB", 1L << 10),
            new Suffix("B", 1));

    private static final List<Suffix> TIME = List.of(
            new Suffix("d", 86_400_000_000L),
            new Suffix("h", 3_600_000_000L),
            new Suffix("min", 60_000_000),
            new Suffix("s", 1_000_000),
            new Suffix("ms", 1_000),
            new Suffix("us", 1));

    private final String label;
    private final long size;

    Unit(String label, long size) {
        this.label = label;
        this.size = size;
    }

    /** As in {@code pg_settings}; empty for none. */
    public String label() {
        return label;
    }

    /** In bytes or microseconds. */
    long size() {
        return size;
    }

    /** The largest first. */
    List<Suffix> suffixes() {
        if (this == NONE) {
            return List.of();
        }
        return isTime() ? TIME : MEMORY;
    }

    String hint() {
        return isTime()
                ? "Valid units for this parameter are \"us\", \"ms\", \"s\", \"min\", \"h\", and \"d\"."
                : "Valid units for this parameter are \"B\", \"kB\", \"MB\", \"GB\", and \"TB\".";
    }

    /** With the largest suffix that leaves a whole number. */
    String format(long count) {
        for (Suffix suffix : suffixes()) {
            if (count > 0 && count * size % suffix.size() == 0) {
                return Long.toString(count * size / suffix.size()).concat(suffix.name());
            }
        }
        return Long.toString(count);
    }

    /** The same for an amount that may have a fraction. */
    String format(double amount) {
        for (Suffix suffix : amount > 0 ? suffixes() : List.<Suffix>of()) {
            double count = amount * (double) size / (double) suffix.size();
            if (Math.abs(Math.rint(count) / count - 1) <= 1e-8 || suffix.size() == 1) {
                return ValueParser.formatReal(count).concat(suffix.name());
            }
        }
        return ValueParser.formatReal(amount);
    }

    private boolean isTime() {
        return this == MILLISECONDS || this == SECONDS;
    }
}
