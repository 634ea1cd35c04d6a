package gajah.server.wire;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Reads the start-up packet's {@code options}: words split at spaces that no backslash precedes. */
final class StartupOptions {
    private StartupOptions() {}

    static void parse(String options, Map<String, String> settings) {
        Iterator<String> words = split(options).iterator();
        while (words.hasNext()) {
            String word = words.next();
            String assignment;
            if (word.equals("-c") && words.hasNext()) {
                assignment = words.next();
            } else if (word.length() > 2 && (word.startsWith("-c") || word.startsWith("--"))) {
                assignment = word.substring(2);
            } else {
                throw new DatabaseException(
                        SqlState.SYNTAX_ERROR, "invalid command-line argument for server process: " + word);
            }
            int equals = assignment.indexOf('=');
            if (equals < 0) {
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "-c " + assignment + " requires a value");
            }
            settings.put(assignment.substring(0, equals).replace('-', '_'), assignment.substring(equals + 1));
        }
    }

    private static List<String> split(String options) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean escaped = false;
        for (int i = 0; i < options.length(); i++) {
            char c = options.charAt(i);
            if (escaped || (c != '\\' && !Character.isWhitespace(c))) {
                word.append(c);
                escaped = false;
            } else if (c == '\\') {
                escaped = true;
            } else if (!word.isEmpty()) {
                words.add(word.toString());
                word.setLength(0);
            }
        }
        if (!word.isEmpty()) {
            words.add(word.toString());
        }
        return words;
    }
}
