package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.server.Engines;
import gajah.sql.session.Engine;
import gajah.storage.error.DatabaseException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One call of a built-in function can be stopped midway. Each is stopped by a cancel that was already waiting. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CancelTest {
    private static final Engine ENGINE = Engines.inMemory(Map.of());

    @AfterAll
    static void close() {
        ENGINE.close();
    }

    /** The first argument's CASE cancels the statement, so nothing but the call itself can notice. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s like '%%' || repeat('a', 2000) || 'b' ¦ repeat('a', 100000)",
                "%s ilike '%%' || repeat('_a', 1000) || 'b' ¦ repeat('a', 100000)",
                "%s ~ (repeat('a', 5000) || 'b') ¦ repeat('a', 1000000)",
                "%s ~ '^(a*)*(a*)\\1\\2b' ¦ repeat('a', 3000)",
                "md5(%s) ¦ repeat('a', 3000000)",
                "sha512(%s) ¦ repeat('a', 3000000)::bytea",
                "gcd(%s, 7::numeric ^ 15000 + 1) ¦ 3::numeric ^ 27000",
                "log(%s, 3) ¦ ('1.' || repeat('0', 16000) || '7')::numeric",
                "%s ^ 200000 ¦ 3::numeric",
                "%s @> '[[-1]]' ¦ (select jsonb_agg(array[i]) from generate_series(1, 3000) i)",
                "to_timestamp(%s, repeat('x', 100000)) ¦ 'x'::text"
            })
    void oneLongCall(String example) {
        String[] parts = example.split(" ¦ ", -1);
        String argument = "(case when pg_cancel_backend(pg_backend_pid()) then value end)";
        try (Client client = new Client(ENGINE)) {
            client.run("create temp table t as select " + parts[1] + " as value");
            // The division fails if the call runs to its end.
            String sql = "select 1 / (num_nulls(" + parts[0].formatted(argument) + ")) from t";
            assertThatThrownBy(() -> client.run(sql))
                    .isInstanceOfSatisfying(
                            DatabaseException.class,
                            error -> assertThat(error.code()).isEqualTo("57014"));
        }
    }
}
