package gajah.benchmarks.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A Markdown table of figures for Gajah and a peer, with the goals that they are held against. */
public final class Ratios {
    private final StringBuilder text = new StringBuilder();
    private final List<Double> ratios = new ArrayList<>();
    private boolean met = true;

    public Ratios(String title, String peer) {
        text.append("### %s\n\n| Work | %s | Gajah | Ratio | Goal |\n|---|--:|--:|--:|--:|\n".formatted(title, peer));
    }

    /** A figure of which more is better. */
    public void rate(String work, double peer, double gajah, double goal) {
        add(work, number(peer), number(gajah), gajah / peer, goal);
    }

    /** A figure of which less is better. */
    public void cost(String work, double peer, double gajah, double goal) {
        add(work, number(peer), number(gajah), peer / gajah, goal);
    }

    /** Adds the geometric mean of the ratios so far. */
    public void mean(double goal) {
        add(
                "Geometric mean",
                "",
                "",
                Math.exp(ratios.stream().mapToDouble(Math::log).average().orElse(0)),
                goal);
    }

    private void add(String work, String peer, String gajah, double ratio, double goal) {
        ratios.add(ratio);
        met &= ratio >= goal;
        text.append("| %s | %s | %s | %sx | %sx%s |\n"
                .formatted(work, peer, gajah, number(ratio), goal, ratio >= goal ? "" : ", missed"));
    }

    public boolean meetsGoals() {
        return met;
    }

    public static String number(double value) {
        return String.format(
                Locale.ROOT,
                value >= 100 || value == Math.rint(value) ? "%,.0f" : value < 0.1 ? "%.3f" : "%.2f",
                value);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
