package gajah.benchmarks.everyday;

import gajah.benchmarks.harness.Ratios;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A Markdown table with a line for each case: at each size, PostgreSQL's time and its ratio to each interface's. */
final class SweepTable {
    private final StringBuilder text = new StringBuilder("### Features\n\n| Case |");
    private final List<String> misses = new ArrayList<>();

    SweepTable(
            List<String> names,
            List<Integer> sizes,
            Map<String, Timed> postgres,
            Map<String, Map<String, Timed>> byInterface) {
        List<List<String>> columns = new ArrayList<>();
        for (int size : sizes) {
            List<String> labels =
                    names.stream().map(name -> Sweep.label(name, size)).toList();
            text.append(" PostgreSQL, %s rows (ms) |".formatted(Ratios.number(size)));
            List<String> millis = new ArrayList<>();
            for (String label : labels) {
                Timed theirs = postgres.get(label);
                millis.add(theirs == null ? "" : Ratios.number(theirs.millis()));
            }
            millis.add("");
            columns.add(millis);
            byInterface.forEach((way, ours) -> {
                text.append(" Gajah ").append(way).append(" |");
                columns.add(ratios(labels, postgres, way, ours));
            });
        }
        text.append("\n|---|").append("--:|".repeat(columns.size())).append('\n');
        for (int line = 0; line <= names.size(); line++) {
            text.append("| ")
                    .append(line < names.size() ? names.get(line) : "Geometric mean")
                    .append(" |");
            for (List<String> column : columns) {
                text.append(' ').append(column.get(line)).append(" |");
            }
            text.append('\n');
        }
        misses.forEach(miss -> text.append("\n- ").append(miss));
    }

    /** A cell for each label, and one for their geometric mean. */
    private List<String> ratios(List<String> labels, Map<String, Timed> postgres, String way, Map<String, Timed> ours) {
        List<String> cells = new ArrayList<>();
        double logarithms = 0;
        int count = 0;
        for (String label : labels) {
            Timed own = ours.get(label);
            if (own == null) {
                cells.add("");
                continue;
            }
            Timed theirs = Objects.requireNonNull(postgres.get(label));
            double ratio = theirs.millis() / own.millis();
            logarithms += Math.log(ratio);
            count++;
            cells.add(Ratios.number(ratio) + "x");
            if (own.answer() != theirs.answer()) {
                misses.add("The answers differ: %s, %s".formatted(label, way));
            } else if (ratio < 1) {
                misses.add("Slower than PostgreSQL: %s, %s".formatted(label, way));
            }
        }
        cells.add(count == 0 ? "" : Ratios.number(Math.exp(logarithms / count)) + "x");
        return cells;
    }

    /** Whether every answer agrees, and no case is slower than in PostgreSQL. */
    boolean meetsGoals() {
        return misses.isEmpty();
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
