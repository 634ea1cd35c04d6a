package gajah.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** What the analyzer tells a client that scripts cannot show: positions, hints, inferred types and limits. */
class AnalysisTest {
    private Gajah database;
    private Connection connection;

    @BeforeEach
    void createTable() throws SQLException {
        database = Gajah.inMemory();
        connection = database.connect();
        execute("create table t (id int primary key, price numeric(6, 2) default 1, label varchar(5))");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
        database.close();
    }

    /** A caret stands before the character that the error must point at. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "select id, ^nope from t",
                "select 1 from t, ^nope",
                "select id ^+ label from t",
                "select 1 from t where ^id + 1",
                "select 1 from t where id = ^'x'",
                "select 1 + ^price from t group by label",
                "select coalesce(id, ^label) from t",
                "select 1 union select ^true",
                "insert into t (id, ^nope) values (1, 2)",
                "insert into t (id) select ^label from t",
                "select true^::date",
                "select 1 order by ^-1"
            })
    void errorsPointAtTheirCause(String marked) {
        assertThat(failure(marked.replace("^", "")).getPosition()).isEqualTo(marked.indexOf('^') + 1);
    }

    @Test
    void misspelledColumnGetsHint() {
        assertThat(failure("select prise from t").getHint()).contains("\"t.price\"");
        assertThat(failure("select weight from t").getHint()).isNull();
    }

    @Test
    void describesParametersAndColumns() throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement("select price, label from t where id = ? and label = ? limit ?")) {
            ParameterMetaData parameters = statement.getParameterMetaData();
            assertThat(parameters.getParameterType(1)).isEqualTo(java.sql.Types.INTEGER);
            assertThat(parameters.getParameterType(2)).isEqualTo(java.sql.Types.VARCHAR);
            assertThat(parameters.getParameterType(3)).isEqualTo(java.sql.Types.BIGINT);
            ResultSetMetaData columns = statement.getMetaData();
            assertThat(columns.getPrecision(1)).isEqualTo(6);
            assertThat(columns.getScale(1)).isEqualTo(2);
            assertThat(columns.getPrecision(2)).isEqualTo(5);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select '1'::xml",
            })
    void refusesWhatIsNotBuilt(String sql) {
        assertThat(failure(sql).getSQLState()).isEqualTo("0A000");
    }

    @Test
    void refusesHugeTrees() {
        assertThat(failure("select 1" + " + 1".repeat(50_000)).getSQLState()).isEqualTo("54001");
        assertThat(failure("select 1" + " union select 1".repeat(20_000)).getSQLState())
                .isEqualTo("54001");
        assertThat(failure("select from t" + ", (select)".repeat(20_000)).getSQLState())
                .isEqualTo("54001");
        String doubling = "select " + "(".repeat(40) + "true" + " between false and true)".repeat(40);
        assertThat(failure(doubling).getSQLState()).isEqualTo("54001");
    }

    @Test
    void takesLongFlatLists() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("select count(*) from (values (1)" + ", (2)".repeat(20_000)
                        + ") v(n) where n in (1" + ", 3".repeat(100) + ") and n < 0" + " + 1".repeat(300))) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.getInt(1)).isEqualTo(1);
        }
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private ServerErrorMessage failure(String sql) {
        PSQLException error = catchThrowableOfType(PSQLException.class, () -> execute(sql));
        return Objects.requireNonNull(error.getServerErrorMessage());
    }
}
