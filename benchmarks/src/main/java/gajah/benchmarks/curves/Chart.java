package gajah.benchmarks.curves;

import static gajah.benchmarks.harness.Ratios.number;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Lines of measured points, and the goals that were checked against them. */
final class Chart {
    private record Goal(String what, double value, String bound, boolean met) {}

    private final String name;
    final String title;
    final String xLabel;
    final String yLabel;
    final boolean logarithmicX;
    final Map<String, NavigableMap<Long, Double>> lines = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final List<Goal> goals = new ArrayList<>();

    Chart(String name, String title, String xLabel, String yLabel, boolean logarithmicX) {
        this.name = name;
        this.title = title;
        this.xLabel = xLabel;
        this.yLabel = yLabel;
        this.logarithmicX = logarithmicX;
    }

    String name() {
        return name;
    }

    NavigableMap<Long, Double> line(String label) {
        return lines.computeIfAbsent(label, absent -> new TreeMap<>());
    }

    /** The line's last value over its first. */
    double growth(String label) {
        return line(label).lastEntry().getValue() / line(label).firstEntry().getValue();
    }

    void note(String text) {
        notes.add(text);
    }

    void atLeast(String what, double value, double bound) {
        goals.add(new Goal(what, value, "at least " + bound, value >= bound));
    }

    void atMost(String what, double value, double bound) {
        goals.add(new Goal(what, value, "at most " + bound, value <= bound));
    }

    boolean meetsGoals() {
        return goals.stream().allMatch(Goal::met);
    }

    String markdown() {
        TreeSet<Long> xs = new TreeSet<>();
        lines.values().forEach(line -> xs.addAll(line.keySet()));
        StringBuilder text = new StringBuilder("### " + title + " (" + yLabel + ")\n\n| " + xLabel + " |");
        xs.forEach(x -> text.append(' ').append(number(x)).append(" |"));
        text.append("\n|---|").append("--:|".repeat(xs.size())).append('\n');
        lines.forEach((label, line) -> {
            text.append("| ").append(label).append(" |");
            xs.forEach(x -> text.append(' ')
                    .append(line.containsKey(x) ? number(line.get(x)) : "")
                    .append(" |"));
            text.append('\n');
        });
        text.append('\n');
        notes.forEach(note -> text.append("- ").append(note).append('\n'));
        for (Goal goal : goals) {
            text.append("- %s: %s (goal: %s%s)\n"
                    .formatted(goal.what, number(goal.value), goal.bound, goal.met ? "" : "; MISSED"));
        }
        return text.toString();
    }
}
