package gajah.jdbc.script;

import gajah.sql.type.Types;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLException;

/**
 * Runs a script, and gives it back with each statement's answer below it, in lines that start with {@code -->}.
 * A statement ends at a semicolon that ends a line, outside dollar quotes. Directives start with {@code --!}:
 *
 * <ul>
 *   <li>{@code session NAME} switches to another connection;
 *   <li>{@code blocks}: the next statement must wait, and {@code await NAME} gets its answer;
 *   <li>{@code waits} is the same for a lock, and goes on as soon as the server shows the wait;
 *   <li>{@code columns} and {@code message} add the next statement's column types, or its error's text;
 *   <li>lines that start with {@code --<} feed the adjacent COPY FROM STDIN.
 * </ul>
 */
final class ScriptRunner implements AutoCloseable {
    private static final String ANSWER = "-->";
    private static final long BLOCKED_MILLIS = 150;
    private static final Pattern COPY = Pattern.compile("(?is)\\s*copy\\b.*\\b(stdin|stdout)\\b.*");
    private static final Pattern CHANGE = Pattern.compile("(?is)\\s*(update|delete)\\b.*");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$[a-z_]*\\$");

    /** Opens one more connection to the database under test. */
    interface Connector {
        Connection connect(Properties properties) throws SQLException;
    }

    private final Connector connector;
    private final Map<String, Connection> sessions = new HashMap<>();
    private final Map<String, Future<List<String>>> blocked = new HashMap<>();
    private final Set<String> flags = new HashSet<>();
    private final StringBuilder copyData = new StringBuilder();
    private final List<String> transcript = new ArrayList<>();
    private String session = "a";

    ScriptRunner(Connector connector) {
        this.connector = connector;
    }

    List<String> run(List<String> script) throws Exception {
        List<String> lines =
                script.stream().filter(line -> !line.startsWith(ANSWER)).toList();
        StringBuilder sql = new StringBuilder();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            transcript.add(line);
            if (sql.isEmpty() && (line.isBlank() || line.startsWith("--"))) {
                comment(line);
                continue;
            }
            sql.append(line).append('\n');
            if (line.stripTrailing().endsWith(";")
                    && DOLLAR_QUOTE.matcher(sql).results().count() % 2 == 0) {
                boolean dataFollows = copyData.isEmpty() && COPY.matcher(sql).matches();
                while (dataFollows && i + 1 < lines.size() && lines.get(i + 1).startsWith("--<")) {
                    transcript.add(lines.get(++i));
                    comment(lines.get(i));
                }
                submit(sql.toString().strip());
                sql.setLength(0);
            }
        }
        if (!sql.isEmpty()) {
            throw new IllegalArgumentException("the script ends inside a statement: " + sql);
        }
        return transcript;
    }

    private void comment(String line) throws Exception {
        if (line.startsWith("--<")) {
            copyData.append(line.substring(Math.min(4, line.length()))).append('\n');
        } else if (line.startsWith("--! ")) {
            String[] words = line.substring(4).strip().split(" ", -1);
            switch (words[0]) {
                case "session" -> session = words[1];
                case "await" -> answer(blocked.remove(words[1]).get(20, TimeUnit.SECONDS));
                default -> flags.add(words[0]);
            }
        }
    }

    private void submit(String sql) throws Exception {
        Connection connection = connection(session);
        Set<String> options = Set.copyOf(flags);
        String data = copyData.toString();
        flags.clear();
        copyData.setLength(0);
        if (!options.contains("blocks") && !options.contains("waits")) {
            answer(execute(connection, sql, data, options));
            return;
        }
        FutureTask<List<String>> task = new FutureTask<>(() -> execute(connection, sql, data, options));
        Thread.ofPlatform().daemon().start(task);
        blocked.put(session, task);
        if (options.contains("waits")) {
            awaitLockWait(connection.unwrap(PGConnection.class).getBackendPID(), task);
            return;
        }
        try {
            task.get(BLOCKED_MILLIS, TimeUnit.MILLISECONDS);
            answer(List.of("(did not block)"));
        } catch (TimeoutException expected) {
            // It waits, as it should.
        }
    }

    private void awaitLockWait(int pid, Future<?> statement) throws Exception {
        String query =
                "select cardinality(pg_blocking_pids(%1$d) || pg_safe_snapshot_blocking_pids(%1$d)) > 0".formatted(pid);
        while (!execute(connection("watcher"), query, "", Set.of()).equals(List.of("t"))) {
            if (statement.isDone()) {
                answer(List.of("(did not block)"));
                return;
            }
            Thread.sleep(1);
        }
    }

    private Connection connection(String session) throws SQLException {
        Connection connection = sessions.get(session);
        if (connection == null) {
            Properties properties = new Properties();
            properties.setProperty("preferQueryMode", "simple");
            properties.setProperty("assumeMinServerVersion", "18");
            connection = connector.connect(properties);
            sessions.put(session, connection);
            try (Statement statement = connection.createStatement()) {
                statement.execute("set timezone = 'UTC'; set statement_timeout = '20s'");
            }
        }
        return connection;
    }

    private void answer(List<String> lines) {
        for (String line : lines) {
            transcript.add((ANSWER + " " + line.replace("\n", "\\n").replace("\r", "\\r")).stripTrailing());
        }
    }

    private static List<String> execute(Connection connection, String sql, String copyData, Set<String> options)
            throws SQLException, IOException {
        List<String> lines = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            try {
                if (COPY.matcher(sql).matches()) {
                    copy(connection.unwrap(PGConnection.class), sql, copyData, lines);
                } else {
                    statement.setEscapeProcessing(false);
                    for (boolean rows = statement.execute(sql);
                            rows || statement.getUpdateCount() >= 0;
                            rows = statement.getMoreResults()) {
                        if (rows) {
                            readRows(statement.getResultSet(), options.contains("columns"), lines);
                        } else if (CHANGE.matcher(sql).matches()) {
                            lines.add("changed " + statement.getUpdateCount());
                        }
                    }
                }
            } catch (PSQLException e) {
                if (e.getServerErrorMessage() == null) {
                    throw e;
                }
                boolean withMessage =
                        options.contains("message") || e.getSQLState().startsWith("XX");
                lines.add("ERROR " + e.getSQLState()
                        + (withMessage ? " " + e.getServerErrorMessage().getMessage() : ""));
            }
            int notices = 0;
            for (SQLWarning notice = statement.getWarnings(); notice != null; notice = notice.getNextWarning()) {
                lines.add(notices++, "NOTICE " + notice.getSQLState() + " " + notice.getMessage());
            }
        }
        return lines;
    }

    private static void copy(PGConnection connection, String sql, String data, List<String> lines)
            throws SQLException, IOException {
        if (sql.toLowerCase(Locale.ROOT).contains("stdin")) {
            lines.add("copied " + connection.getCopyAPI().copyIn(sql, new StringReader(data)));
        } else {
            StringWriter out = new StringWriter();
            connection.getCopyAPI().copyOut(sql, out);
            out.toString().lines().forEach(lines::add);
        }
    }

    private static void readRows(ResultSet rows, boolean withColumns, List<String> lines) throws SQLException {
        ResultSetMetaData columns = rows.getMetaData();
        if (withColumns) {
            StringJoiner header = new StringJoiner("|");
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                int oid = rows.unwrap(org.postgresql.jdbc.PgResultSet.class).getColumnOID(i);
                header.add(columns.getColumnLabel(i) + " "
                        + Objects.requireNonNull(Types.byOid(oid)).name());
            }
            lines.add(header.toString());
        }
        while (rows.next()) {
            StringJoiner row = new StringJoiner("|");
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                row.add(Objects.requireNonNullElse(rows.getString(i), "NULL"));
            }
            lines.add(row.toString());
        }
    }

    @Override
    public void close() throws SQLException {
        for (Connection connection : sessions.values()) {
            connection.abort(Runnable::run);
        }
    }
}
