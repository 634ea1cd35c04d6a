package gajah.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.PGConnection;

/**
 * CSV and SQL as spreadsheets and editors save them: the same result, or a refusal that names the line and the cause.
 */
class SavedFilesTest {
    private static final String CLEAN = "1,José\n2,\"a, b\"\n";

    @TempDir
    Path directory;

    private String load(byte[] content, boolean fromFile) throws Exception {
        Path file = Files.write(directory.resolve("my rows (copy 2).csv"), content);
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("create table t (id int, name text)");
            if (fromFile) {
                statement.execute("copy t from '" + file + "' csv");
            } else {
                connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("copy t from stdin csv", new ByteArrayInputStream(content));
            }
            ResultSet rows = statement.executeQuery("select string_agg(id || name, '|') from t");
            rows.next();
            return rows.getString(1);
        }
    }

    @Test
    void anyLineEndsGiveTheSameRows() throws Exception {
        for (String text : List.of(CLEAN, CLEAN.strip(), CLEAN.replace("\n", "\r\n"), CLEAN.replace('\n', '\r'))) {
            assertThat(load(text.getBytes(StandardCharsets.UTF_8), true)).isEqualTo("1José|2a, b");
            assertThat(load(text.getBytes(StandardCharsets.UTF_8), false)).isEqualTo("1José|2a, b");
        }
    }

    static List<Arguments> refused() {
        return List.of(
                Arguments.of("\uFEFF" + CLEAN, "UTF-8", 1, "byte order mark"),
                Arguments.of(CLEAN, "UTF-16", 1, "UTF-16"),
                Arguments.of(CLEAN, "ISO-8859-1", 1, "ENCODING"),
                Arguments.of(CLEAN + "\n", "UTF-8", 3, "blank"),
                Arguments.of(CLEAN + "3,c\r\n", "UTF-8", 3, "must end as the first"),
                Arguments.of("1;a\n", "UTF-8", 1, "DELIMITER ';'"),
                Arguments.of("1\ta\n", "UTF-8", 1, "DELIMITER E'\\t'"),
                Arguments.of("1,a,\n", "UTF-8", 1, "ends in a delimiter"));
    }

    @ParameterizedTest
    @MethodSource("refused")
    void aRefusalNamesTheLineAndTheCause(String text, Charset charset, int line, String cause) {
        assertThatThrownBy(() -> load(text.getBytes(charset), line == 1))
                .hasMessageContainingAll("COPY t, line " + line, cause);
    }

    @Test
    void anInvisibleCharacterInSqlIsNamed() throws SQLException {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            assertThatThrownBy(() -> statement.execute("select\u00A01")).hasMessageContaining("U+00A0");
            assertThatThrownBy(() -> statement.execute("select 1; \uFEFFselect 2"))
                    .hasMessageContaining("U+FEFF");
        }
    }
}
