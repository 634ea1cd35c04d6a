package gajah.cli;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/**
 * Lays rows out for people, as psql does. Control characters are shown as escapes, so that no value can steer the
 * terminal.
 */
final class AlignedTable {
    private static final int TAB_COLUMNS = 8;

    private enum Side {
        LEFT,
        MIDDLE,
        RIGHT
    }

    private AlignedTable() {}

    static void print(Result result, PrintStream out) {
        printRows(result, out);
        int count = result.rows().size();
        out.println("(" + count + (count == 1 ? " row)" : " rows)"));
        out.println();
    }

    /** With no count below. */
    static void printRows(Result result, PrintStream out) {
        String[] header = result.columns().stream().map(Result.Column::name).toArray(String[]::new);
        int[] widths = new int[header.length];
        widen(widths, header);
        result.rows().forEach(row -> widen(widths, row));
        StringJoiner rule = new StringJoiner("-+-", "-", "-");
        Arrays.stream(widths).forEach(width -> rule.add("-".repeat(width)));
        printRow(header, widths, column -> Side.MIDDLE, out);
        out.println(rule);
        for (@Nullable String[] row : result.rows()) {
            printRow(row, widths, column -> result.columns().get(column).isNumeric() ? Side.RIGHT : Side.LEFT, out);
        }
    }

    static void printExpanded(Result result, PrintStream out) {
        int[] widths = new int[2];
        result.columns().forEach(column -> widen(widths, new String[] {column.name()}));
        int number = 0;
        for (@Nullable String[] row : result.rows()) {
            out.println("-[ RECORD " + ++number + " ]-");
            for (int i = 0; i < row.length; i++) {
                printRow(new String[] {result.columns().get(i).name(), row[i]}, widths, column -> Side.LEFT, out);
            }
        }
        out.println(number == 0 ? "(0 rows)\n" : "");
    }

    private static void widen(int[] widths, @Nullable String[] row) {
        for (int i = 0; i < row.length; i++) {
            for (String line : lines(row[i])) {
                widths[i] = Math.max(widths[i], width(line));
            }
        }
    }

    /** A value of several lines goes on below, after a plus sign. */
    private static void printRow(@Nullable String[] row, int[] widths, IntFunction<Side> sides, PrintStream out) {
        List<List<String>> cells = Arrays.stream(row).map(AlignedTable::lines).toList();
        int height = cells.stream().mapToInt(List::size).max().orElse(0);
        for (int line = 0; line < height; line++) {
            StringJoiner text = new StringJoiner("| ", " ", "");
            for (int i = 0; i < row.length; i++) {
                List<String> cell = cells.get(i);
                String part = line < cell.size() ? cell.get(line) : "";
                int spare = Math.max(0, widths[i] - width(part));
                int before = switch (sides.apply(i)) {
                    case LEFT -> 0;
                    case MIDDLE -> spare / 2;
                    case RIGHT -> spare;
                };
                boolean continues = line + 1 < cell.size();
                String after = " ".repeat(spare - before) + (continues ? "+" : " ");
                text.add(" ".repeat(before) + part + (continues || i + 1 < row.length ? after : ""));
            }
            out.println(text);
        }
    }

    static List<String> lines(@Nullable String value) {
        if (value == null || value.chars().noneMatch(Character::isISOControl)) {
            return List.of(value == null ? "" : value);
        }
        return Arrays.stream(value.split("\n", -1)).map(AlignedTable::visible).toList();
    }

    private static String visible(String line) {
        StringBuilder shown = new StringBuilder();
        int column = 0;
        for (int point : line.codePoints().toArray()) {
            String part = point == '\t'
                    ? " ".repeat(TAB_COLUMNS - column % TAB_COLUMNS)
                    : point == '\r'
                            ? "\\r"
                            : Character.isISOControl(point) ? "\\x%02X".formatted(point) : Character.toString(point);
            shown.append(part);
            column += width(part);
        }
        return shown.toString();
    }

    static int width(String text) {
        return text.codePoints()
                .map(point -> point < 0x80 ? 1 : Math.max(0, WCWidth.wcwidth(point)))
                .sum();
    }
}
