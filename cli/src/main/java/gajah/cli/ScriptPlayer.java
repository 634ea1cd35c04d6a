package gajah.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ServerErrorMessage;

/** Sends a script one statement at a time, as psql does, up to its first error. */
final class ScriptPlayer {
    /** A script that includes itself must end some time. */
    private static final int MAX_INCLUDE_DEPTH = 32;

    private final Conversation conversation;
    private final Copies copies;
    private final BackslashCommands commands;
    private int depth;

    ScriptPlayer(Conversation conversation) {
        this.conversation = conversation;
        this.copies = new Copies(conversation);
        this.commands = new BackslashCommands(conversation, copies, this::play);
    }

    boolean hasQuit() {
        return commands.hasQuit();
    }

    /** Returns whether every statement succeeded. */
    boolean play(Path file) throws IOException {
        if (Files.isDirectory(file) || depth == MAX_INCLUDE_DEPTH) {
            throw new Failure(
                    Failure.FAILED,
                    "\"" + file
                            + (depth == MAX_INCLUDE_DEPTH
                                    ? "\" is included too deeply"
                                    : "\" is a directory, not a script"));
        }
        depth++;
        try (InputStream in = Files.newInputStream(file)) {
            ScriptText script = new ScriptText(in);
            return play(script, depth > 1 ? file + ", " : "", script);
        } finally {
            depth--;
        }
    }

    /** An error's line is named after {@code place}, unless that is null. COPY FROM STDIN reads {@code data}. */
    boolean play(ScriptText script, @Nullable String place, Copies.Data data) throws IOException {
        while (!hasQuit() && script.next(conversation.hasConformingStrings()) instanceof ScriptText.Item item) {
            long startNanos = System.nanoTime();
            try {
                if (!run(item.text(), data)) {
                    return false;
                }
            } catch (SQLException | IOException | Failure e) {
                report(e, item, place);
                return false;
            }
            if (conversation.timing
                    && (!item.text().startsWith("\\") || item.text().startsWith("\\copy"))) {
                conversation.out.printf(Locale.ROOT, "Time: %.3f ms%n", (System.nanoTime() - startNanos) / 1e6);
            }
            if (conversation.out.checkError()) {
                throw new Failure(Failure.FAILED, "could not write to standard output");
            }
        }
        return true;
    }

    private boolean run(String text, Copies.Data data) throws SQLException, IOException {
        if (text.startsWith("\\")) {
            return commands.run(text.strip(), data);
        }
        if (!copies.runIfCopy(text, data)) {
            conversation.send(text);
        }
        return true;
    }

    private void report(Exception failure, ScriptText.Item item, @Nullable String place) {
        ServerErrorMessage fields = failure instanceof SQLException error ? Failure.fields(error) : null;
        String text = item.text();
        int position = fields == null || text.startsWith("\\") ? 0 : fields.getPosition();
        int at = text.offsetByCodePoints(0, Math.clamp(position - 1, 0, text.codePointCount(0, text.length())));
        String line = place == null
                ? ""
                : place + "line " + (item.line() + ScriptText.lineFeeds(text.substring(0, at))) + ": ";
        conversation.complain(line
                + (fields == null ? Failure.describe(failure) : Conversation.describe(fields, true))
                + (position == 0 ? "" : pointer(text, at)));
    }

    /** The part of the line around the fault, and a caret under it. */
    private static String pointer(String text, int at) {
        int start = Math.max(text.lastIndexOf('\n', at - 1) + 1, at - 60);
        int feed = text.indexOf('\n', at);
        int end = Math.min(feed < 0 ? text.length() : feed, at + 30);
        return "\n  " + text.substring(start, end).replace('\t', ' ') + "\n  "
                + " ".repeat(AlignedTable.width(text.substring(start, at))) + "^";
    }
}
