package gajah.cli;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.jdbc.PgResultSet;

/** The small queries that the commands make for themselves. */
final class Queries {
    private Queries() {}

    /** NULL reads as an empty string. */
    static List<List<String>> rows(Connection connection, String sql, String... parameters) throws SQLException {
        return result(connection, sql, parameters).rows().stream()
                .map(row -> Arrays.stream(row)
                        .map(value -> Objects.requireNonNullElse(value, ""))
                        .toList())
                .toList();
    }

    /** The server infers the parameters' types. */
    static Result result(Connection connection, String sql, String... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i], Types.OTHER);
            }
            ResultSet found = statement.executeQuery();
            List<Result.Column> columns = new ArrayList<>();
            for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                columns.add(new Result.Column(
                        found.getMetaData().getColumnLabel(i),
                        found.unwrap(PgResultSet.class).getColumnOID(i)));
            }
            List<@Nullable String[]> rows = new ArrayList<>();
            while (found.next()) {
                @Nullable String[] row = new String[columns.size()];
                for (int i = 0; i < row.length; i++) {
                    row[i] = found.getString(i + 1);
                }
                rows.add(row);
            }
            return new Result(columns, rows);
        }
    }

    /** For work that takes as long as the database is large. */
    static void liftTimeouts(Connection connection) throws SQLException {
        rows(
                connection,
                "select pg_catalog.set_config(name, '0', false) from (values ('statement_timeout'), ('transaction_timeout'),"
                        + " ('idle_in_transaction_session_timeout')) limits (name)");
    }

    /** So that no user's function or table can stand in for one that a command names. */
    static void useSystemSchemaOnly(Connection connection) throws SQLException {
        rows(connection, "select pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', false)");
    }
}
