package gajah.sql.plan.explain;

import gajah.sql.plan.Estimate;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One node as EXPLAIN shows it. A value is a string, a number, a boolean or a list of strings. */
final class PlanStep {
    /** The heading in the text format. */
    String title;

    /** What the other formats show in its place. */
    final Map<String, Object> identity = new LinkedHashMap<>();

    final Map<String, Object> details = new LinkedHashMap<>();
    final List<PlanStep> children = new ArrayList<>();
    final Estimate estimate;
    final @Nullable Measurement actual;

    /** That of a subquery or a common table. */
    @Nullable
    String label;

    String relationship = "";

    PlanStep(String type, Estimate estimate, @Nullable Measurement actual) {
        this.estimate = estimate;
        this.actual = actual;
        title = type;
        identity.put("Node Type", type);
    }

    void add(PlanStep child, String childRelationship) {
        child.relationship = childRelationship;
        children.add(child);
    }

    void addLines(ExplainOptions options, int indent, List<String> lines) {
        int start = indent;
        if (label != null) {
            lines.add(" ".repeat(indent) + label);
            start += 2;
        }
        String margin = " ".repeat(start) + (start == 0 ? "" : "->  ");
        String costs = String.format(
                Locale.ROOT,
                "  (cost=%.2f..%.2f rows=%.0f width=%d)",
                estimate.startupCost(),
                estimate.totalCost(),
                estimate.rows(),
                estimate.widthBytes());
        lines.add(margin
                + title
                + (options.costs() ? costs : "")
                + (options.measurements() == null ? "" : actualText(options)));
        int inner = margin.length() + 2;
        details.forEach((name, value) -> lines.add(" ".repeat(inner) + name + ": "
                + (value instanceof List<?> items
                        ? items.stream().map(String::valueOf).collect(Collectors.joining(", "))
                        : value)));
        children.forEach(child -> child.addLines(options, inner, lines));
    }

    private String actualText(ExplainOptions options) {
        if (actual == null || actual.loops == 0) {
            return " (never executed)";
        }
        String time =
                "time=" + average(actual.firstRowNanos / 1e6, 3) + ".." + average(actual.totalNanos / 1e6, 3) + " ";
        return " (actual " + (options.timing() ? time : "") + "rows=" + average((double) actual.rows, 2) + " loops="
                + actual.loops + ")";
    }

    /** For one loop. */
    private BigDecimal average(double total, int digits) {
        return ExplainFormat.rounded(total / (double) Math.max(1, actual == null ? 0 : actual.loops), digits);
    }

    Map<String, Object> properties(ExplainOptions options) {
        Map<String, Object> all = new LinkedHashMap<>();
        all.put("Node Type", identity.get("Node Type"));
        if (!relationship.isEmpty()) {
            all.put("Parent Relationship", relationship);
        }
        if (label != null) {
            all.put("Subplan Name", label);
        }
        all.put("Parallel Aware", false);
        all.put("Async Capable", false);
        all.putAll(identity);
        if (options.costs()) {
            all.put("Startup Cost", ExplainFormat.rounded(estimate.startupCost(), 2));
            all.put("Total Cost", ExplainFormat.rounded(estimate.totalCost(), 2));
            all.put("Plan Rows", ExplainFormat.rounded(estimate.rows(), 0));
            all.put("Plan Width", estimate.widthBytes());
        }
        if (options.measurements() != null) {
            Measurement done = Objects.requireNonNullElseGet(actual, Measurement::new);
            if (options.timing()) {
                all.put("Actual Startup Time", average(done.firstRowNanos / 1e6, 3));
                all.put("Actual Total Time", average(done.totalNanos / 1e6, 3));
            }
            all.put("Actual Rows", average((double) done.rows, 2));
            all.put("Actual Loops", done.loops);
        }
        all.put("Disabled", false);
        all.putAll(details);
        if (!children.isEmpty()) {
            all.put(
                    "Plans",
                    children.stream().map(child -> child.properties(options)).toList());
        }
        return all;
    }
}
