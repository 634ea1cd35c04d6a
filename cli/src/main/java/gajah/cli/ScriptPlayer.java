package gajah.cli;

import gajah.sql.syntax.ParsedStatement;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Utility;
import gajah.storage.error.DatabaseException;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.util.PSQLWarning;
import org.postgresql.util.ServerErrorMessage;

/** Sends a script one statement at a time, as psql does, and prints rows, notices and the first error. */
final class ScriptPlayer {
    private static final Pattern COPY_DATA_END = Pattern.compile("^\\\\\\.$", Pattern.MULTILINE);
    private static final Pattern COPY_WORD = Pattern.compile("\\bcopy\\b", Pattern.CASE_INSENSITIVE);

    private final Connection connection;
    private final String script;
    private final PrintStream out;
    private final PrintStream err;
    private int position;

    ScriptPlayer(Connection connection, String script, PrintStream out, PrintStream err) {
        this.connection = connection;
        this.script = script;
        this.out = out;
        this.err = err;
    }

    /** Returns whether every statement succeeded. */
    boolean play() throws IOException {
        while (position < script.length()) {
            int start = position;
            position = Parser.statementEnd(script, start);
            int end = position;
            try {
                run(script.substring(start, end));
            } catch (SQLException e) {
                long line = script.substring(0, end).stripTrailing().lines().count();
                err.println("line " + line + ": " + e.getMessage() + " (SQLSTATE " + e.getSQLState() + ")");
                return false;
            }
        }
        return true;
    }

    private void run(String sql) throws SQLException, IOException {
        Utility.Copy copy = clientCopy(sql);
        if (copy != null) {
            CopyManager copier = connection.unwrap(PGConnection.class).getCopyAPI();
            if (copy.from()) {
                copier.copyIn(sql, new StringReader(takeCopyData()));
            } else {
                copier.copyOut(sql, out);
            }
            return;
        }
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            boolean hasRows;
            try {
                hasRows = statement.execute(sql);
            } finally {
                printNotices(statement.getWarnings());
            }
            if (hasRows) {
                out.print(AlignedTable.format(statement.getResultSet()));
            }
        }
    }

    /** The driver has a separate interface for a COPY that exchanges data. */
    private static Utility.@Nullable Copy clientCopy(String sql) {
        if (!COPY_WORD.matcher(sql).find()) {
            return null;
        }
        try {
            List<ParsedStatement> parsed = Parser.parseScript(sql);
            return parsed.size() == 1
                            && parsed.getFirst().statement() instanceof Utility.Copy copy
                            && copy.file() == null
                    ? copy
                    : null;
        } catch (DatabaseException reportedWhenItRuns) {
            return null;
        }
    }

    /** The lines after the statement, up to one that holds only a backslash and a dot. */
    private String takeCopyData() {
        int lineEnd = script.indexOf('\n', position);
        int start = lineEnd < 0 ? script.length() : lineEnd + 1;
        Matcher end = COPY_DATA_END.matcher(script);
        boolean found = end.find(start);
        position = found ? end.end() : script.length();
        return script.substring(start, found ? end.start() : position);
    }

    private void printNotices(@Nullable SQLWarning first) {
        for (SQLWarning notice = first; notice != null; notice = notice.getNextWarning()) {
            ServerErrorMessage fields = notice instanceof PSQLWarning warning ? warning.getServerErrorMessage() : null;
            err.println((fields == null ? "WARNING" : fields.getSeverity()) + ":  " + notice.getMessage());
        }
    }
}
