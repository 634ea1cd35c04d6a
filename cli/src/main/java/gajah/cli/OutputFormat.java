package gajah.cli;

import gajah.sql.type.json.JsonText;
import gajah.storage.bytes.ByteSink;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** The ways to print rows. */
enum OutputFormat {
    ALIGNED,
    /** One line for each value. */
    EXPANDED,
    /** No header, and a bar between values: for a script that wants one value. */
    PLAIN,
    /** As COPY writes it, with a header: an empty string is quoted, and NULL is not. */
    CSV,
    /** An array with an object for each row. */
    JSON;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    void print(Result result, PrintStream out) {
        switch (this) {
            case ALIGNED -> AlignedTable.print(result, out);
            case EXPANDED -> AlignedTable.printExpanded(result, out);
            case PLAIN -> result.rows().forEach(row -> out.println(join(row, "|", value -> value)));
            case CSV -> {
                out.println(join(
                        result.columns().stream().map(Result.Column::name).toArray(String[]::new),
                        ",",
                        OutputFormat::csv));
                result.rows().forEach(row -> out.println(join(row, ",", OutputFormat::csv)));
            }
            case JSON -> printJson(result, out);
        }
    }

    private static String join(@Nullable String[] row, String separator, UnaryOperator<String> quote) {
        StringJoiner line = new StringJoiner(separator);
        for (String value : row) {
            line.add(value == null ? "" : quote.apply(value));
        }
        return line.toString();
    }

    private static String csv(String value) {
        boolean plain =
                !value.isEmpty() && !value.equals("\\.") && value.chars().noneMatch(c -> ",\"\r\n".indexOf(c) >= 0);
        return plain ? value : '"' + value.replace("\"", "\"\"") + '"';
    }

    private static void printJson(Result result, PrintStream out) {
        String separator = "";
        out.print('[');
        for (@Nullable String[] row : result.rows()) {
            StringJoiner object = new StringJoiner(", ", separator + "\n  {", "}");
            for (int i = 0; i < row.length; i++) {
                Result.Column column = result.columns().get(i);
                object.add(jsonString(column.name()) + ": " + json(column, row[i]));
            }
            out.print(object);
            separator = ",";
        }
        out.println(result.rows().isEmpty() ? "]" : "\n]");
    }

    private static String json(Result.Column column, @Nullable String value) {
        if (value == null) {
            return "null";
        }
        if (column.typeOid() == Oid.BOOL) {
            return Boolean.toString(value.equals("t"));
        }
        // NaN and the infinities are not JSON numbers.
        boolean isNumber = column.isNumeric() && Character.isDigit(value.charAt(value.length() - 1));
        return isNumber || column.typeOid() == Oid.JSON || column.typeOid() == Oid.JSONB ? value : jsonString(value);
    }

    private static String jsonString(String text) {
        ByteSink quoted = new ByteSink();
        JsonText.quote(text.getBytes(StandardCharsets.UTF_8), quoted);
        return quoted.toString();
    }
}
