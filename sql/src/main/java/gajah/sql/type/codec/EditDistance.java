package gajah.sql.type.codec;

import java.util.Arrays;

/** For guessing what a misspelled name was meant to be. */
public final class EditDistance {
    private EditDistance() {}

    /** Levenshtein's distance, one row of the table at a time. */
    public static int between(String from, String to) {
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
