package gajah.jdbc;

import static gajah.jdbc.Sql.assertFails;
import static gajah.jdbc.Sql.one;
import static gajah.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Texts with literals on a table of many partitions, sent by the extended protocol, which scripts do not use. */
class SharedShapeTest {
    private Gajah database;
    private Connection connection;

    @BeforeEach
    void createTable() throws SQLException {
        database = Gajah.inMemory();
        connection = database.connect();
        run(connection, "create table t (id int, day date) partition by list (id)");
        for (int id = 0; id < 20; id++) {
            run(connection, "create table t%d partition of t for values in (%d)".formatted(id, id));
        }
        for (int id = 1; id <= 9; id++) {
            run(connection, "insert into t values (%d, '2020-01-0%d')".formatted(id, id));
        }
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
        database.close();
    }

    @Test
    void eachTextKeepsItsValuesWhenTheTableChanges() throws SQLException {
        for (String change : new String[] {"select", "alter table t add note text", "drop table t19"}) {
            run(connection, change);
            for (int id = 1; id <= 9; id++) {
                assertThat(one(connection, "select day from t where id = " + id))
                        .isEqualTo("2020-01-0" + id);
            }
        }
    }

    @Test
    void literalsAreNoParametersToTheClient() throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("insert into t values (10, '2021-01-01')")) {
            assertThat(insert.getParameterMetaData().getParameterCount()).isZero();
        }
    }

    @Test
    void badLiteralFailsWhenItIsPrepared() throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("insert into t values (10, '2021-13-45')")) {
            assertFails("22008", insert::getParameterMetaData);
        }
    }

    @Test
    void repeatedTextIsReadUnderTheCurrentSettings() throws SQLException {
        String ambiguous = "select count(*) from t where day = '01/02/2020'";
        assertThat(one(connection, ambiguous)).isEqualTo("1");
        String other = "select count(*) from t where day = '01/03/2020'";
        assertThat(one(connection, other)).isEqualTo("1");
        run(connection, "set datestyle = 'ISO, DMY'");
        assertThat(one(connection, other)).isEqualTo("0");
    }
}
