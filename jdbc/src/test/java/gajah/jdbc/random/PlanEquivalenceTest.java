package gajah.jdbc.random;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.jdbc.Gajah;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanEquivalenceTest {
    @ParameterizedTest
    @CsvSource({"1, false, 200", "2, true, 40"})
    void everyPlanGivesTheSameAnswer(long seed, boolean large, int count) throws SQLException {
        Dice dice = new Dice(seed);
        RandomSchema schema = new RandomSchema(dice, large);
        RandomQueries queries = new RandomQueries(dice, schema);
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            for (String sql : schema.statements()) {
                statement.execute(sql);
            }
            Map<String, List<String>> answers = new LinkedHashMap<>();
            while (answers.size() < count) {
                String query = queries.next();
                answers.put(query, QueryComparison.answer(statement, query));
                assertThat(statement.execute("explain " + query)).isTrue();
            }
            assertThat(answers.values().stream().filter(rows -> rows.size() > 1))
                    .hasSizeGreaterThan(count / 3);
            assertThat(answers.values().stream().flatMap(List::stream)).noneMatch(row -> row.startsWith("ERROR"));
            for (String settings : QueryComparison.SETTINGS.subList(1, QueryComparison.SETTINGS.size())) {
                statement.execute("reset all; " + settings);
                answers.forEach((query, rows) -> assertThat(QueryComparison.answer(statement, query))
                        .as("%s; %s", settings, query)
                        .isEqualTo(rows));
            }
        }
    }
}
