package gajah.sql.analyze;

import gajah.sql.type.codec.EditDistance;
import java.util.ArrayList;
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
                int edits = EditDistance.between(field.name(), name);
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
}
