package gajah.jdbc;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What PostgreSQL allows and Gajah must refuse, so the scripts cannot hold it. */
class DdlLimitsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "create type c as (x int); create table t (a int check (row(a)::c is not null)); alter type c add attribute y int",
                "create table c (x int); create view v as select row(1)::c; alter table c add y int",
                "create table p (a int) partition by list ((p))"
            })
    void isRefusedAsUnsupported(String sql) throws SQLException {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            assertThatThrownBy(() -> statement.execute(sql)).hasFieldOrPropertyWithValue("SQLState", "0A000");
        }
    }
}
