package gajah.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** The driver's metadata calls give what they give on PostgreSQL. */
class MetadataTest {
    private static final Path RECORDED = Path.of("src/test/resources/metadata.txt");

    private static final String SCHEMA = """
            create type mood as enum ('sad', 'ok');
            create domain price as numeric(8, 2) not null;
            create type pair as (a int, b text);
            create table buyers (id serial primary key, name varchar(40) not null unique, mood mood default 'ok',
                tags text[], seen timestamptz(3), address inet);
            create table orders (id bigint generated always as identity, line int2, amount price, part pair,
                buyer int references buyers on delete cascade deferrable, primary key (line, id),
                twice int generated always as (line * 2) stored);
            create index recent on orders (id desc, (line + 1)) where buyer > 0;
            create view names as select name from buyers;
            create function total(a int, b text, out c numeric) language sql as 'select 1.0';
            create procedure bump(inout x int) language plpgsql as 'begin end';
            comment on table buyers is 'who buys';
            comment on column buyers.name is 'in full';
            insert into buyers (name, tags) values ('a', '{x}');
            """;

    /** These hold an OID or an estimate. */
    private static final Set<String> UNSTABLE = Set.of("specific_name", "cardinality", "pages");

    private final List<String> lines = new ArrayList<>();

    /** Records the answers anew. The argument is the JDBC URL of an empty PostgreSQL database. */
    public static void main(String[] arguments) throws Exception {
        try (Connection connection = DriverManager.getConnection(arguments[0])) {
            Files.write(RECORDED, new MetadataTest().describe(connection));
        }
    }

    @Test
    void answersAsPostgresDoes() throws Exception {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect(new Properties())) {
            assertThat(describe(connection)).containsExactlyElementsOf(Files.readAllLines(RECORDED));
        }
    }

    private List<String> describe(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(SCHEMA);
            addColumns(statement.executeQuery("select * from buyers").getMetaData());
            add("values", statement.executeQuery("select mood, tags, array[mood], row(1, 'a')::pair from buyers"));
        }
        DatabaseMetaData metadata = connection.getMetaData();
        add("schemas", metadata.getSchemas());
        add("tables", metadata.getTables(null, "public", "%", null));
        add("columns", metadata.getColumns(null, "public", "%", "%"));
        add("primary keys", metadata.getPrimaryKeys(null, "public", "orders"));
        add("imported keys", metadata.getImportedKeys(null, "public", "orders"));
        add("exported keys", metadata.getExportedKeys(null, "public", "buyers"));
        add("indexes", metadata.getIndexInfo(null, "public", "orders", false, true));
        add("row identifier", metadata.getBestRowIdentifier(null, "public", "orders", 0, true));
        add("functions", metadata.getFunctions(null, "public", "%"));
        add("function columns", metadata.getFunctionColumns(null, "public", "total", "%"));
        add("procedures", metadata.getProcedures(null, "public", "%"));
        add("procedure columns", metadata.getProcedureColumns(null, "public", "bump", "%"));
        add("types", metadata.getUDTs(null, "public", "p%", null));
        add("privileges", metadata.getTablePrivileges(null, "public", "buyers"));
        lines.add(metadata.getMaxColumnNameLength() + " " + metadata.getMaxColumnsInIndex() + " "
                + metadata.getSQLKeywords().length());
        return lines;
    }

    private void addColumns(ResultSetMetaData columns) throws SQLException {
        for (int n = 1; n <= columns.getColumnCount(); n++) {
            lines.add(columns.getColumnTypeName(n) + " " + columns.getColumnType(n) + " " + columns.getTableName(n)
                    + " " + columns.isNullable(n) + " " + columns.isAutoIncrement(n));
        }
    }

    private void add(String title, ResultSet rows) throws SQLException {
        lines.add("# " + title);
        while (rows.next()) {
            StringJoiner line = new StringJoiner("|");
            for (int n = 1; n <= rows.getMetaData().getColumnCount(); n++) {
                String label = rows.getMetaData().getColumnLabel(n).toLowerCase(Locale.ROOT);
                if (!UNSTABLE.contains(label) && !label.contains("_cat")) {
                    line.add(Objects.toString(rows.getObject(n), ""));
                }
            }
            lines.add(line.toString());
        }
    }
}
