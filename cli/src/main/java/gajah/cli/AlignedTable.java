package gajah.cli;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Lays rows out in columns, under a header and above a count. NULL prints as nothing, as in psql. */
final class AlignedTable {
    private AlignedTable() {}

    static String format(ResultSet result) throws SQLException {
        int columns = result.getMetaData().getColumnCount();
        List<String[]> rows = new ArrayList<>();
        String[] header = new String[columns];
        for (int i = 0; i < columns; i++) {
            header[i] = result.getMetaData().getColumnLabel(i + 1);
        }
        rows.add(header);
        while (result.next()) {
            String[] row = new String[columns];
            for (int i = 0; i < columns; i++) {
                row[i] = Objects.requireNonNullElse(result.getString(i + 1), "");
            }
            rows.add(row);
        }
        int[] widths = new int[columns];
        StringJoiner rule = new StringJoiner("-+-", "-", "-\n");
        for (int i = 0; i < columns; i++) {
            for (String[] row : rows) {
                widths[i] = Math.max(widths[i], width(row[i]));
            }
            rule.add("-".repeat(widths[i]));
        }
        StringBuilder text = new StringBuilder(line(header, widths)).append(rule);
        for (String[] row : rows.subList(1, rows.size())) {
            text.append(line(row, widths));
        }
        return text.append('(')
                .append(rows.size() - 1)
                .append(rows.size() == 2 ? " row)\n\n" : " rows)\n\n")
                .toString();
    }

    private static String line(String[] cells, int[] widths) {
        StringJoiner line = new StringJoiner(" | ", " ", "\n");
        for (int i = 0; i < cells.length; i++) {
            line.add(i == cells.length - 1 ? cells[i] : cells[i] + " ".repeat(widths[i] - width(cells[i])));
        }
        return line.toString();
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
