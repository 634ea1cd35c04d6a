package gajah.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;

class CopyTest {
    private static final List<String> PIECES =
            List.of("a", "\t", "\n", "\r", "\\", "\"", "'", ",", "\\N", "\\.", "é", "🐘", " ", "\b");

    private final Gajah database = Gajah.inMemory();
    private final Connection connection = database.connect();
    private final CopyManager copies = connection.unwrap(PGConnection.class).getCopyAPI();
    private final Random random = new Random(7);

    CopyTest() throws SQLException {}

    @AfterEach
    void close() throws SQLException {
        connection.close();
        database.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"5\t1", "-1\t0", "-1\t\\N"})
    void aBrokenConstraintIsBlamedOnItsLine(String badRow) throws Exception {
        execute("create table t (id int primary key, n int not null check (n > 0))");
        StringBuilder data = new StringBuilder();
        for (int line = 1; line <= 40_000; line++) {
            data.append(line == 30_123 ? badRow : line + "\t1").append('\n');
        }
        assertThatThrownBy(() -> copyIn("copy t from stdin", data.toString().getBytes(StandardCharsets.UTF_8)))
                .hasMessageContaining("COPY t, line 30123");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "format text",
                "format csv, header",
                "format csv, quote '''', escape '\\', null 'a'",
                "format binary"
            })
    void whatGoesOutComesBackWhereverItIsCut(String options) throws Exception {
        execute("create table source (id int, note text); create table target (id int, note text)");
        List<String> notes = new ArrayList<>();
        try (PreparedStatement insert =
                connection.prepareStatement("insert into source select ?, ? from generate_series(1, 40)")) {
            for (int id = 0; id < 300; id++) {
                String note = id == 150
                        ? randomText(3000)
                        : id % 10 == 0 ? null : randomText(random.nextInt(id % 2 == 0 ? 3 : 40));
                insert.setInt(1, id);
                insert.setString(2, note);
                insert.execute();
                notes.addAll(Collections.nCopies(40, note));
            }
        }
        byte[] data = copyOut("copy source to stdout (" + options + ")");
        assertThat(copyIn("copy target from stdin (" + options + ")", data)).isEqualTo(notes.size());
        assertThat(column("select note from target order by id")).isEqualTo(notes);
    }

    @Test
    void outputHasPostgresEscapes() throws Exception {
        String query = "copy (values (1, e'a\\tb\\\\', ''), (null, 'x,\"y\"', e'\\n')) to stdout ";
        assertThat(copyOut(query)).asString().isEqualTo("1\ta\\tb\\\\\t\n\\N\tx,\"y\"\t\\n\n");
        assertThat(copyOut(query + "(format csv, header, force_quote (column1))"))
                .asString()
                .isEqualTo("column1,column2,column3\n\"1\",a\tb\\,\"\"\n,\"x,\"\"y\"\"\",\"\n\"\n");
    }

    @Test
    void aRowMayBeLongerThanABatchAndLinesMayEndInAnyOneWay() throws Exception {
        execute("create table t (note text)");
        String longRow = "x".repeat(1 << 20);
        for (String newline : List.of("\n", "\r", "\r\n")) {
            String data = String.join(newline, "a", longRow, "\\.", "ignored");
            assertThat(copyIn("copy t from stdin", data.getBytes(StandardCharsets.UTF_8)))
                    .isEqualTo(2);
        }
        assertThat(column("select sum(length(note)) from t"))
                .containsExactly(Long.toString(3L * (longRow.length() + 1)));
        assertThatThrownBy(() -> copyIn("copy t from stdin", "a\nb\r\n".getBytes(StandardCharsets.UTF_8)))
                .hasMessageContaining("literal carriage return found in data")
                .hasMessageContaining("COPY t, line 2");
    }

    @Test
    void truncatedBinaryDataIsRefused() throws Exception {
        execute("create table t as select 'some text' as note");
        byte[] data = copyOut("copy t to stdout binary");
        assertThatThrownBy(() -> copyIn("copy t from stdin binary", Arrays.copyOf(data, data.length - 4)))
                .hasMessageContaining("unexpected EOF");
        assertThatThrownBy(() -> copyIn("copy t from stdin binary", Arrays.copyOf(data, 5)))
                .hasMessageContaining("signature");
    }

    @Test
    void filesAreReadAndWritten(@TempDir Path directory) throws Exception {
        Path file = directory.resolve("numbers.csv");
        execute("create table t (n int, m int); copy (select n, -n from generate_series(1, 2) n) to '" + file
                + "' csv");
        assertThat(Files.readString(file)).isEqualTo("1,-1\n2,-2\n");
        execute("copy t from '" + file + "' csv");
        assertThat(column("select m from t order by n")).containsExactly("-1", "-2");
        assertThatThrownBy(() -> execute("copy t from '" + directory.resolve("missing") + "'"))
                .hasFieldOrPropertyWithValue("SQLState", "58P01");
    }

    private String randomText(int pieces) {
        StringBuilder text = new StringBuilder();
        for (int n = 0; n < pieces; n++) {
            text.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }

    private byte[] copyOut(String sql) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        copies.copyOut(sql, out);
        return out.toByteArray();
    }

    private long copyIn(String sql, byte[] data) throws SQLException {
        CopyIn in = copies.copyIn(sql);
        for (int at = 0; at < data.length; ) {
            int length = Math.min(data.length - at, 1 + random.nextInt(500));
            in.writeToCopy(data, at, length);
            at += length;
        }
        return in.endCopy();
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private List<String> column(String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }
}
