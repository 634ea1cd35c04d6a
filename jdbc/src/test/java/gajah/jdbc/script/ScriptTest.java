package gajah.jdbc.script;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.jdbc.Gajah;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each script on a fresh database. {@code -Dscripts=REGEX} picks some. */
class ScriptTest {
    static List<Path> scripts() throws IOException {
        String filter = ".*(" + System.getProperty("scripts", "") + ").*";
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/scripts"))) {
            return files.filter(file ->
                            file.toString().endsWith(".sql") && file.toString().matches(filter))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void answersAsPostgresDoes(Path script) throws Exception {
        List<String> expected = Files.readAllLines(script);
        try (Gajah database = Gajah.inMemory(Map.of("max_prepared_transactions", "10"));
                ScriptRunner runner = new ScriptRunner(database::connect)) {
            assertThat(differences(expected, runner.run(expected)))
                    .as(script.toString())
                    .isEmpty();
        }
    }

    /** The two have the same lines, apart from their answers. */
    private static String differences(List<String> expected, List<String> actual) {
        StringBuilder report = new StringBuilder();
        int actualAt = 0;
        for (int at = 0; at < expected.size(); ) {
            List<String> wanted = answersAfter(expected, at);
            List<String> got = answersAfter(actual, actualAt);
            if (!wanted.equals(got)) {
                report.append(
                        "%nline %d: %s%n  expected %s%n  but got  %s".formatted(at + 1, expected.get(at), wanted, got));
            }
            at += 1 + wanted.size();
            actualAt += 1 + got.size();
        }
        return report.toString();
    }

    private static List<String> answersAfter(List<String> lines, int at) {
        return lines.subList(at + 1, lines.size()).stream()
                .takeWhile(line -> line.startsWith("-->"))
                .map(line -> line.substring(3).stripLeading())
                .toList();
    }
}
