package gajah.cli;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGNotification;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Field;
import org.postgresql.core.NativeQuery;
import org.postgresql.core.Query;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.ResultCursor;
import org.postgresql.core.ResultHandlerBase;
import org.postgresql.core.TransactionState;
import org.postgresql.core.Tuple;
import org.postgresql.util.PSQLWarning;
import org.postgresql.util.ServerErrorMessage;

/** The connection of {@code gajah sql}, and how its answers are printed. */
final class Conversation implements AutoCloseable {
    /** JDBC's own calls would cut the text at its semicolons, and keep the command tag to themselves. */
    private static final int AS_TYPED = QueryExecutor.QUERY_EXECUTE_AS_SIMPLE
            | QueryExecutor.QUERY_ONESHOT
            | QueryExecutor.QUERY_SUPPRESS_BEGIN
            | QueryExecutor.QUERY_BOTH_ROWS_AND_STATUS;

    final PrintStream out;
    final PrintStream err;
    OutputFormat format = OutputFormat.ALIGNED;
    boolean timing;

    /** Whether a statement that returns no rows prints its tag, such as "INSERT 0 1". */
    boolean printsTags;

    private final ConnectionOptions options;
    private volatile BaseConnection connection;

    Conversation(ConnectionOptions options, PrintStream out, PrintStream err) throws SQLException {
        this.options = options;
        this.out = out;
        this.err = err;
        this.connection = open(options, null);
    }

    private static BaseConnection open(ConnectionOptions options, @Nullable String database) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("preferQueryMode", "simple");
        return options.connect("gajah sql", database, properties).unwrap(BaseConnection.class);
    }

    /** Keeps the old connection if the new one is refused. */
    void switchTo(String database) throws SQLException {
        try (Connection old = replace(open(options, database))) {
            printTag("Connected to database " + database);
        }
    }

    /** A new session in place of a lost one. Fails if none can be had. */
    void reconnect() throws SQLException {
        connection = open(options, database());
        complain("The connection was lost, with any open transaction. This is a new session.");
    }

    String database() {
        return connection.getQueryExecutor().getDatabase();
    }

    boolean hasConformingStrings() {
        return connection.getStandardConformingStrings();
    }

    private Connection replace(BaseConnection next) {
        Connection old = connection;
        connection = next;
        return old;
    }

    BaseConnection connection() {
        return connection;
    }

    TransactionState state() {
        return connection.getTransactionState();
    }

    void send(String sql) throws SQLException {
        QueryExecutor executor = connection.getQueryExecutor();
        Query query = executor.wrap(List.of(new NativeQuery(sql, org.postgresql.core.SqlCommand.BLANK)));
        executor.execute(query, null, new Printer(), 0, 0, AS_TYPED);
        for (PGNotification notification : executor.getNotifications()) {
            out.println("Notification \"" + notification.getName() + "\" from session " + notification.getPID()
                    + (notification.getParameter().isEmpty() ? "" : ": " + notification.getParameter()));
        }
    }

    void printTag(String tag) {
        if (printsTags) {
            out.println(tag);
        }
    }

    /** From any thread. */
    void cancel() {
        try {
            if (!connection.isClosed()) {
                connection.cancelQuery();
            }
        } catch (SQLException e) {
            err.println("could not cancel: " + e.getMessage());
        }
    }

    /** Standard output goes first, so that the two stay in order on one screen. */
    void complain(String message) {
        out.flush();
        err.println(message);
    }

    /** The severity and message, then the detail, hint and context on lines of their own. */
    static String describe(ServerErrorMessage fields, boolean isError) {
        return fields.getSeverity() + ":  " + fields.getMessage()
                + (isError ? " (SQLSTATE " + fields.getSQLState() + ")" : "") + line("DETAIL", fields.getDetail())
                + line("HINT", fields.getHint()) + line("CONTEXT", isError ? fields.getWhere() : null);
    }

    private static String line(String label, @Nullable String text) {
        return text == null ? "" : "\n" + label + ":  " + text;
    }

    private final class Printer extends ResultHandlerBase {
        private boolean hadRows;

        @Override
        public void handleResultRows(Query query, Field[] fields, List<Tuple> tuples, @Nullable ResultCursor cursor) {
            List<@Nullable String[]> rows = new ArrayList<>(tuples.size());
            for (Tuple tuple : tuples) {
                @Nullable String[] row = new String[fields.length];
                for (int i = 0; i < row.length; i++) {
                    byte[] value = tuple.get(i);
                    row[i] = value == null ? null : new String(value, StandardCharsets.UTF_8);
                }
                rows.add(row);
            }
            format.print(
                    new Result(
                            Arrays.stream(fields)
                                    .map(field -> new Result.Column(field.getColumnLabel(), field.getOID()))
                                    .toList(),
                            rows),
                    out);
            hadRows = true;
        }

        @Override
        public void handleCommandStatus(String tag, long count, long oid) {
            if (!hadRows && !tag.equals("EMPTY")) {
                printTag(tag);
            }
        }

        @Override
        public void handleWarning(SQLWarning notice) {
            ServerErrorMessage fields = notice instanceof PSQLWarning warning ? warning.getServerErrorMessage() : null;
            complain(fields == null ? "WARNING:  " + notice.getMessage() : describe(fields, false));
        }
    }

    @Override
    public void close() throws SQLException {
        out.flush();
        connection.close();
    }
}
