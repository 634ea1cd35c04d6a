package gajah.clients;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.postgresql.PGConnection;

/** The PostgreSQL JDBC driver gives on Gajah what it gives on PostgreSQL. */
@Timeout(120)
@ExtendWith(Reference.Resolver.class)
class DriverTest {
    /** These hold an OID, an estimate or the database's name. */
    private static final Set<String> UNSTABLE = Set.of(
            "specific_name",
            "cardinality",
            "pages",
            "table_cat",
            "table_catalog",
            "pktable_cat",
            "fktable_cat",
            "function_cat",
            "procedure_cat",
            "type_cat");

    private interface Work {
        void run(Connection connection, List<String> out) throws Exception;
    }

    private static void assertSameAsPostgres(Reference postgres, Work work) throws Exception {
        String expected = run(postgres.newDatabase(), work);
        for (Route route : Route.values()) {
            try (TestDatabase database = TestDatabase.open(route)) {
                Texts.assertSame(run(database, work), expected);
            }
        }
    }

    private static String run(TestDatabase database, Work work) throws Exception {
        List<String> out = new ArrayList<>();
        try (Connection connection = database.withLibrary().connect()) {
            work.run(connection, out);
        }
        return String.join("\n", out);
    }

    private static void add(List<String> out, ResultSet rows) throws SQLException {
        out.addAll(TestDatabase.lines(rows, UNSTABLE).stream().sorted().toList());
    }

    @Test
    void databaseMetadata(Reference postgres) throws Exception {
        assertSameAsPostgres(postgres, (connection, out) -> {
            DatabaseMetaData about = connection.getMetaData();
            out.add(about.getDatabaseProductName()
                    + about.getDatabaseMajorVersion()
                    + about.getUserName()
                    + about.getDefaultTransactionIsolation()
                    + about.getMaxTableNameLength()
                    + about.getSQLKeywords()
                    + about.getMaxColumnsInIndex()
                    + connection.getSchema());
            add(out, about.getSchemas(null, "%i%"));
            add(out, about.getClientInfoProperties());
            for (String schema : List.of("public", "lending", "Audit Trail")) {
                add(out, about.getTables(null, schema, "%", null));
                add(out, about.getColumns(null, schema, "%", "%"));
                add(out, about.getTablePrivileges(null, schema, "%"));
                add(out, about.getUDTs(null, schema, "%", null));
                add(out, about.getProcedures(null, schema, "%"));
                add(out, about.getProcedureColumns(null, schema, "lend", "%"));
                for (String function : List.of("slug", "half", "open_loans", "first_%", "same_city")) {
                    add(out, about.getFunctions(null, schema, function));
                    add(out, about.getFunctionColumns(null, schema, function, "%"));
                }
                for (String table : List.of("authors", "books", "members", "copies", "reservations", "loans")) {
                    add(out, about.getPrimaryKeys(null, schema, table));
                    add(out, about.getImportedKeys(null, schema, table));
                    add(out, about.getExportedKeys(null, schema, table));
                    add(out, about.getCrossReference(null, "public", "books", null, schema, table));
                    add(out, about.getIndexInfo(null, schema, table, false, true));
                    add(out, about.getBestRowIdentifier(null, schema, table, 0, true));
                    add(out, about.getVersionColumns(null, schema, table));
                    add(out, about.getColumnPrivileges(null, schema, table, "%"));
                }
            }
            TestDatabase.lines(about.getTypeInfo(), Set.of()).stream()
                    .filter(type ->
                            type.matches("_?(int.|numeric|varchar|timestamptz|jsonb|format|isbn|address|serial)\\|.*"))
                    .sorted()
                    .forEach(out::add);
        });
    }

    @Test
    void resultsAndParametersAreDescribed(Reference postgres) throws Exception {
        assertSameAsPostgres(postgres, (connection, out) -> {
            for (String table : List.of("books", "lending.members", "lending.reservations", "catalogue")) {
                ResultSetMetaData columns = connection
                        .prepareStatement("select *, 1.5 as more from " + table)
                        .getMetaData();
                for (int n = 1; n <= columns.getColumnCount(); n++) {
                    out.add(List.of(
                                    columns.getColumnName(n),
                                    columns.getTableName(n),
                                    columns.getColumnTypeName(n),
                                    columns.getColumnType(n),
                                    columns.getColumnClassName(n),
                                    columns.getPrecision(n),
                                    columns.getScale(n),
                                    columns.isNullable(n),
                                    columns.isAutoIncrement(n))
                            .toString());
                }
            }
            ParameterMetaData parameters = connection
                    .prepareStatement("update books set isbn = ?, formats = ?, price = price + ? where id = any(?)"
                            + " and added > ? and title like ? and details @> ? and exists (select limit ?)")
                    .getParameterMetaData();
            for (int n = 1; n <= parameters.getParameterCount(); n++) {
                out.add(parameters.getParameterTypeName(n));
            }
        });
    }

    @Test
    void valuesTravelInBinaryBothWays(Reference postgres) throws Exception {
        List<Object> values = List.of(
                (short) -7,
                Integer.MIN_VALUE,
                Long.MAX_VALUE,
                Float.NaN,
                -0.0,
                new BigDecimal("-1234567890.000100"),
                new BigDecimal("1E+30"),
                false,
                "ünï",
                new byte[] {0, -1},
                new UUID(-1, 2),
                LocalDate.of(-44, 3, 15),
                LocalDate.MAX,
                LocalTime.of(23, 59, 59, 999_999_000),
                OffsetTime.parse("08:00+07:00"),
                LocalDateTime.parse("1999-12-31T23:59:59.5"),
                OffsetDateTime.parse("2026-05-06T07:08:09Z"),
                new short[] {1},
                new int[][] {{1, 2}, {3, 4}},
                new Long[] {1L, null},
                new float[] {1.5f},
                new double[] {},
                new boolean[] {true},
                new String[] {"a\"", null},
                new byte[][] {{1}, {}},
                new org.postgresql.geometric.PGpoint(1.5, -2),
                new org.postgresql.util.PGInterval(1, 2, 3, 4, 5, 6.5));
        assertSameAsPostgres(postgres, (connection, out) -> {
            connection.unwrap(PGConnection.class).setPrepareThreshold(-1);
            for (Object value : values) {
                try (PreparedStatement echo =
                        connection.prepareStatement("select v, v::text, pg_typeof(v) from (select ? as v) s")) {
                    echo.setObject(1, value);
                    ResultSet row = echo.executeQuery();
                    row.next();
                    Object back =
                            row.getObject(1) instanceof java.sql.Array array ? array.getArray() : row.getObject(1);
                    out.add(Arrays.deepToString(new Object[] {back, row.getString(2), row.getString(3)}));
                }
            }
            for (String table :
                    List.of("authors", "books", "lending.members", "lending.reservations", "lending.loans_old")) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyOut(
                                "copy (select "
                                        + (table.equals("books")
                                                ? "id, isbn, price, details, raw, cover, shelf_grid, flags, added"
                                                : table.endsWith("members")
                                                        ? "id, email, home, last_address, network, balance, opens, closes, grace"
                                                        : "*")
                                        + " from " + table + " order by 1) to stdout (format binary)",
                                bytes);
                out.add(HexFormat.of().formatHex(bytes.toByteArray()));
            }
        });
    }

    @Test
    void batchesKeysCallsAndUpdatableResults(Reference postgres) throws Exception {
        assertSameAsPostgres(postgres, (connection, out) -> {
            connection.setAutoCommit(false);
            PreparedStatement insert = connection.prepareStatement(
                    "insert into authors (name) values (?)", Statement.RETURN_GENERATED_KEYS);
            for (int n = 0; n < 300; n++) {
                insert.setString(1, "Author " + n);
                insert.addBatch();
            }
            out.add(Arrays.toString(insert.executeBatch()));
            add(out, insert.getGeneratedKeys());

            ResultSet editable = connection
                    .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_UPDATABLE)
                    .executeQuery("select id, name from authors where id between 4 and 6 order by id");
            editable.next();
            editable.updateString("name", "Renamed");
            editable.updateRow();
            editable.next();
            editable.deleteRow();
            Statement paged = connection.createStatement();
            paged.setFetchSize(7);
            add(out, paged.executeQuery("select id, name from authors"));

            java.sql.CallableStatement function = connection.prepareCall("{? = call slug(?)}");
            function.registerOutParameter(1, java.sql.Types.VARCHAR);
            function.setString(2, "A Title");
            function.execute();
            java.sql.CallableStatement outputs = connection.prepareCall("{call half(?, ?, ?)}");
            outputs.setInt(1, 7);
            outputs.registerOutParameter(2, java.sql.Types.INTEGER);
            outputs.registerOutParameter(3, java.sql.Types.INTEGER);
            outputs.execute();
            java.sql.CallableStatement procedure = connection.prepareCall("call lending.lend(?, ?, ?)");
            procedure.setObject(1, new UUID(0, 1));
            procedure.setLong(2, 100);
            procedure.setNull(3, java.sql.Types.BIGINT);
            procedure.registerOutParameter(3, java.sql.Types.BIGINT);
            procedure.execute();
            out.add(function.getString(1) + outputs.getInt(2) + outputs.getInt(3) + procedure.getLong(3));

            paged.execute("create function names() returns refcursor language plpgsql as"
                    + " 'declare c refcursor; begin open c for select name from authors limit 2; return c; end'");
            java.sql.CallableStatement cursor = connection.prepareCall("{? = call names()}");
            cursor.registerOutParameter(1, java.sql.Types.REF_CURSOR);
            cursor.execute();
            add(out, (ResultSet) cursor.getObject(1));
            add(
                    out,
                    paged.executeQuery(
                            "select {fn ucase('a')}, {d '2026-01-02'} + 1, {fn timestampadd(SQL_TSI_DAY, 1, {ts '2026-01-02 03:04:05'})}"));
        });
    }

    @Test
    void blobsAndClobs(Reference postgres) throws Exception {
        assertSameAsPostgres(postgres, (connection, out) -> {
            connection.setAutoCommit(false);
            connection.createStatement().execute("create table scans (page oid)");
            PreparedStatement insert = connection.prepareStatement("insert into scans values (?)");
            insert.setBlob(1, new ByteArrayInputStream("0123456789".repeat(9000).getBytes(StandardCharsets.UTF_8)));
            insert.execute();
            connection.commit();
            ResultSet row = connection.createStatement().executeQuery("select page from scans");
            row.next();
            java.sql.Blob blob = row.getBlob(1);
            blob.setBytes(2046, new byte[] {'a', 'b', 'c', 'd', 'e'});
            blob.truncate(4100);
            out.add(blob.length() + " " + blob.position(new byte[] {'c', 'd'}, 1));
            out.add(row.getClob(1).getSubString(2040, 20));
            connection.rollback();
            add(out, connection.createStatement().executeQuery("select md5(lo_get(page)) from scans"));
        });
    }
}
