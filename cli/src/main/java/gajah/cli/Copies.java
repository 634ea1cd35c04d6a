package gajah.cli;

import gajah.sql.syntax.ParsedStatement;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Utility;
import gajah.storage.error.DatabaseException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;

/** COPY with this process at the other end: to and from the script, and {@code \copy} to and from its files. */
final class Copies {
    private static final int BLOCK_BYTES = 64 * 1024;

    /** The lines that follow COPY FROM STDIN. */
    interface Data {
        void beginData();

        /** Null after the last. */
        @Nullable
        String nextData() throws IOException;
    }

    private interface Blocks {
        byte @Nullable [] next() throws IOException;
    }

    private final Conversation conversation;

    Copies(Conversation conversation) {
        this.conversation = conversation;
    }

    /** Returns false for any other statement, and for a COPY of the server's own files. */
    boolean runIfCopy(String sql, Data data) throws SQLException, IOException {
        Utility.Copy copy = sql.regionMatches(true, 0, "copy", 0, 4) ? parse(sql) : null;
        if (copy == null || copy.file() != null) {
            return false;
        }
        if (copy.from()) {
            data.beginData();
            load(sql, 0, () -> data.nextData() instanceof String lines ? lines.getBytes(StandardCharsets.UTF_8) : null);
        } else {
            manager().copyOut(sql, conversation.out);
        }
        return true;
    }

    private static Utility.@Nullable Copy parse(String sql) {
        try {
            List<ParsedStatement> parsed = Parser.parseScript(sql);
            return parsed.size() == 1 && parsed.getFirst().statement() instanceof Utility.Copy copy ? copy : null;
        } catch (DatabaseException reportedWhenItRuns) {
            return null;
        }
    }

    /** The file is what follows the first FROM or TO that can end the head of a COPY statement. */
    void runWithLocalFile(String arguments, Data data) throws SQLException, IOException {
        Matcher clause = Pattern.compile("(?i)\\b(from|to)\\s+('(?:[^']|'')*+'|[^\\s;()']+)")
                .matcher(arguments);
        for (int from = 0; clause.find(from); from = clause.end(1)) {
            boolean loads = clause.group(1).equalsIgnoreCase("from");
            String head = "copy " + arguments.substring(0, clause.start(2)) + (loads ? "stdin" : "stdout");
            if (parse(head) == null) {
                continue;
            }
            String sql = head + arguments.substring(clause.end());
            if (parse(sql) == null) {
                // The server says what is wrong with it.
                conversation.send(sql);
            } else if (clause.group(2).equalsIgnoreCase(loads ? "stdin" : "stdout")) {
                runIfCopy(sql, data);
            } else if (loads) {
                loadFile(sql, BackslashCommands.path(clause.group(2)));
            } else {
                saveFile(sql, BackslashCommands.path(clause.group(2)));
            }
            return;
        }
        throw new Failure(
                Failure.USAGE, "usage: \\copy TABLE from|to 'FILE' [with (OPTIONS)], or \\copy (QUERY) to 'FILE'");
    }

    private void loadFile(String sql, Path file) throws SQLException, IOException {
        try (PushbackInputStream in = new PushbackInputStream(Files.newInputStream(file), 3)) {
            // Spreadsheets begin their CSV with a byte order mark, which the server would take for data.
            byte[] start = in.readNBytes(3);
            if (!Arrays.equals(start, "\uFEFF".getBytes(StandardCharsets.UTF_8))) {
                in.unread(start);
            }
            load(sql, Files.size(file), () -> {
                byte[] block = in.readNBytes(BLOCK_BYTES);
                return block.length == 0 ? null : block;
            });
        }
    }

    private void load(String sql, long totalBytes, Blocks blocks) throws SQLException, IOException {
        CopyIn copy = manager().copyIn(sql);
        try (Progress progress = new Progress("Loading")) {
            long doneBytes = 0;
            for (byte[] block = blocks.next(); block != null; block = blocks.next()) {
                copy.writeToCopy(block, 0, block.length);
                doneBytes += block.length;
                if (totalBytes > 0) {
                    progress.show(doneBytes, totalBytes);
                }
            }
            copy.endCopy();
        } finally {
            if (copy.isActive()) {
                copy.cancelCopy();
            }
        }
        conversation.printTag("COPY " + copy.getHandledRowCount());
    }

    /** The file is left as it was if the server refuses the statement. */
    private void saveFile(String sql, Path file) throws SQLException, IOException {
        org.postgresql.copy.CopyOut copy = manager().copyOut(sql);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), BLOCK_BYTES);
                Progress progress = new Progress("Saving")) {
            long doneBytes = 0;
            for (byte[] row = copy.readFromCopy(); row != null; row = copy.readFromCopy()) {
                out.write(row);
                doneBytes += row.length;
                progress.show(doneBytes, 0);
            }
        } catch (IOException e) {
            // The connection is of no use until the server has sent all.
            while (copy.isActive()) {
                copy.readFromCopy();
            }
            throw e;
        }
        conversation.printTag("COPY " + copy.getHandledRowCount());
    }

    private CopyManager manager() throws SQLException {
        return conversation.connection().getCopyAPI();
    }
}
