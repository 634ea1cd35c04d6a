package gajah.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlanEquivalenceTest {
    private static final long SEED = 20_270_102;
    private static final int QUERIES = 300;
    private static final List<String> METHODS = List.of(
            "set enable_indexscan = off; set enable_hashjoin = off; set enable_hashagg = off",
            "set enable_seqscan = off; set enable_sort = off",
            "set enable_nestloop = off",
            "analyze");

    @Test
    void everyPlanGivesTheSameAnswer() throws SQLException {
        RandomQueries generator = new RandomQueries(SEED);
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            for (String sql : generator.tables()) {
                statement.execute(sql);
            }
            Map<String, List<String>> answers = new LinkedHashMap<>();
            while (answers.size() < QUERIES) {
                String query = generator.query();
                answers.put(query, rows(statement, query));
                assertThat(statement.execute("explain " + query)).isTrue();
            }
            assertThat(answers.values().stream().filter(rows -> rows.size() > 1))
                    .hasSizeGreaterThan(QUERIES / 3);
            for (String method : METHODS) {
                statement.execute("reset all; " + method);
                for (Map.Entry<String, List<String>> answer : answers.entrySet()) {
                    assertThat(rows(statement, answer.getKey()))
                            .as("%s; %s", method, answer.getKey())
                            .isEqualTo(answer.getValue());
                }
            }
        }
    }

    private static List<String> rows(Statement statement, String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                rows.add(result.getString(1) + "|" + result.getString(2) + "|" + result.getString(3));
            }
        }
        return rows;
    }
}
