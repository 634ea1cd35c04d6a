package gajah.sql.analyze;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Suggests the column that a wrong name was probably meant to be. */
final class Misspellings {
    private static final int MAX_EDITS = 3;

    private Misspellings() {}

    /** Null unless one or two columns are nearer to the name than all others. */
    static @Nullable String hint(List<Range> ranges, String name) {
        List<String> nearest = new ArrayList<>();
        int fewest = Math.min(MAX_EDITS, name.length() / 2);
        for (Range range : ranges) {
            for (Range.Field field : range.source() == Range.NO_SOURCE ? List.<Range.Field>of() : range.fields()) {
                int edits = edits(field.name(), name);
                if (edits < fewest) {
                    fewest = edits;
                    nearest.clear();
                }
                if (edits == fewest) {
                    nearest.add("the column \"" + range.shownName() + "." + field.name() + "\"");
                }
            }
        }
        return nearest.isEmpty() || nearest.size() > 2
                ? null
                : "Perhaps you meant to reference " + String.join(" or ", nearest) + ".";
    }

    /** Levenshtein's distance, one row of the table at a time. */
    private static int edits(String from, String to) {
        int[] row = new int[to.length() + 1];
        Arrays.setAll(row, column -> column);
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replace, Math.min(diagonal, row[j]) + 1);
            }
        }
        return row[to.length()];
    }
}
