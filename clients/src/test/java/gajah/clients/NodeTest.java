package gajah.clients;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.postgres.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** node-postgres, as src/test/node uses it. */
@Timeout(180)
class NodeTest {
    @Test
    void nodePostgresWorks(@TempDir Path directory) throws Exception {
        for (String name : List.of("package.json", "package-lock.json", ".npmrc", "client.test.mjs")) {
            Files.copy(Path.of("src/test/node", name), directory.resolve(name));
        }
        Programs.output(new ProcessBuilder("npm", "ci", "--prefer-offline").directory(directory.toFile()));
        try (TestDatabase database = TestDatabase.open(Route.WIRE)) {
            ProcessBuilder node = new ProcessBuilder("node", "--test", "--test-reporter=tap", "client.test.mjs")
                    .directory(directory.toFile());
            node.environment().put("DATABASE_URL", database.uri());
            assertThat(Programs.output(node)).contains("# pass 6", "# fail 0");
        }
    }
}
