package gajah.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Sieves never lose a row: each query answers as its twin, whose operands no sieve can use. */
class SieveTest {
    private static final Map<String, List<String>> VALUES = Map.of(
            "int8", List.of("-9223372036854775808", "-1", "0", "4096", "8192", "9223372036854775807"),
            "text", List.of("", "a", "a ", "a\t", "abcdefgh", "abcdefghi", "abcdefghj", "é"),
            "char(10)", List.of("", "a", "a\t", "abcdefgh", "abcdefghi", "é"),
            "numeric",
                    List.of(
                            "-Infinity",
                            "-1e30",
                            "-0.00001",
                            "0",
                            "1e-25",
                            "1.5",
                            "1.50",
                            "1.50001",
                            "99999999999999.99999",
                            "281474976710655",
                            "281474976710656",
                            "1e14",
                            "1e30",
                            "NaN"),
            "date", List.of("-infinity", "1999-12-31", "2000-01-01", "2020-05-05", "200000-01-01", "infinity"),
            "timestamptz", List.of("-infinity", "1999-12-31 23:00Z", "2000-01-01 11:00Z", "2020-05-05", "infinity"));

    @Test
    void siftedScansGiveTheSameRows() throws SQLException {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect()) {
            Sql.run(connection, "set timezone = 'Pacific/Kiritimati'; set enable_nestloop = off");
            for (Map.Entry<String, List<String>> entry : VALUES.entrySet()) {
                check(connection, entry.getKey(), entry.getValue());
            }
        }
    }

    private static void check(Connection connection, String type, List<String> values) throws SQLException {
        Sql.run(connection, """
                create table t as select n, (array['%s', null]::%s[])[1 + n * n / 7 %% %d] v from generate_series(1, 1500) n;
                create table few as select v from t where n in (3, 4, 5);
                analyze""".formatted(String.join("', '", values), type, values.size() + 1));
        List<String> operands = new ArrayList<>();
        for (String other :
                type.equals("date") || type.equals("timestamptz") ? List.of("date", "timestamptz") : List.of(type)) {
            VALUES.getOrDefault(other, values).forEach(value -> operands.add("'" + value + "'::" + other));
        }
        for (String operand : operands) {
            for (String operator : List.of("<", "<=", "=", ">=", ">")) {
                same(connection, "select n from t where %s " + operator + " " + operand);
            }
            same(connection, "select n from t where %s in (" + operand + ", null, " + operands.get(1) + ")");
            same(connection, "select n from t where %s between " + operands.get(2) + " and " + operand);
        }
        same(connection, "select n from t join (select v w from few) f on %s = w order by n");
        for (String order : List.of("", "desc", "nulls first", "desc nulls last")) {
            same(connection, "select n from t order by %s " + order + ", n desc limit 250");
        }
        Sql.run(connection, "drop table t, few");
    }

    private static void same(Connection connection, String query) throws SQLException {
        String gathered = "select array(" + query + ")";
        assertThat(Sql.one(connection, gathered.formatted("v")))
                .as(query)
                .isEqualTo(Sql.one(connection, gathered.formatted("coalesce(v, v)")));
    }
}
