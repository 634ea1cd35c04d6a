package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.jdbc.Gajah;
import gajah.storage.bytes.HeapRoom;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A statement that wants too much memory fails with 53200, and the writers beside it notice nothing. */
class MemoryTest {
    private static final List<String> GREEDY = List.of(
            "select length(repeat('x', 900000000))",
            "select length(a || a || a) from repeat('x', 70000000) a",
            "select cardinality(string_to_array(repeat('a,', 10000000), ','))",
            "select length(string_agg(repeat(i::text, 1000), '')) from generate_series(1, 100000000) i",
            "select count(a) from (select array_agg(i::text) a from generate_series(1, 100000000) i group by i % 100) s",
            "select length(jsonb_agg(i)::text) from generate_series(1, 100000000) i",
            "do $$ declare a text[]; begin for i in 1..100000000 loop a[i] := repeat('x', 200 + i % 2); end loop; end $$",
            "select count(pg_advisory_xact_lock(i)) from generate_series(1, 100000000) i");

    @ParameterizedTest
    @ValueSource(strings = {"Parallel", "G1", "Serial", "Z"})
    @Timeout(180)
    void itFailsAlone(String collector, @TempDir Path directory) throws Exception {
        SmallHeap.run(MemoryTest.class, collector, directory, 2);
    }

    public static void main(String[] arguments) throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        try (Gajah database = Gajah.open(Path.of(arguments[0]));
                Connection connection = database.connect();
                Statement greedy = connection.createStatement();
                ExecutorService threads = Executors.newCachedThreadPool()) {
            greedy.execute("create table log (id serial primary key, pad text)");
            Callable<Integer> writer = () -> write(database, done);
            List<Future<Integer>> writers = Stream.generate(() -> threads.submit(writer))
                    .limit(Integer.parseInt(arguments[1]))
                    .toList();
            try {
                for (String sql : GREEDY) {
                    assertThatThrownBy(() -> greedy.execute(sql))
                            .as(sql)
                            .hasFieldOrPropertyWithValue("SQLState", "53200");
                }
            } finally {
                done.set(true);
            }
            int commits = 0;
            for (Future<Integer> finished : writers) {
                commits += finished.get();
            }
            System.gc();
            assertThat(HeapRoom.usedBytes()).as("nothing of theirs is kept").isLessThan(64 << 20);
            assertThat(greedy.executeUpdate("delete from log"))
                    .isEqualTo(commits)
                    .isPositive();
        }
    }

    private static int write(Gajah database, AtomicBoolean done) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            int commits = 0;
            for (; !done.get(); commits++) {
                statement.execute("insert into log (pad) values (repeat('p', 100))");
            }
            return commits;
        }
    }
}
