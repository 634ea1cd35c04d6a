package gajah.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.jdbc.Gajah;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class CommandLineTest {
    private static String run(Object... arguments) throws Exception {
        try (GajahProcess gajah = new GajahProcess(arguments)) {
            return gajah.finish();
        }
    }

    @Test
    void theTourShowsOnlyWhatWasKept() throws Exception {
        assertThat(run("sql", "-f", "../examples/tour.sql"))
                .contains("line 2 skipped", "line 4 skipped", "line 5 skipped")
                .contains("UPDATE: name[text]:'Ayu' tonnes[numeric]:2.80", "DELETE: name[text]:'Eka'")
                .doesNotContain("DELETE: name[text]:'Ayu'", "'Bima'")
                .endsWith("exit 0");
    }

    @Test
    void aScriptSavedOnWindowsRunsUpToItsFirstError(@TempDir Path directory) throws Exception {
        Path script = Files.writeString(
                directory.resolve("script.sql"),
                "\uFEFFcreate table t (word text);\r\ncopy t from stdin;\r\nsemi;colon\r\n\\.\r\nselect * from t;\r\nselec;\r\nselect 'unreached';");
        assertThat(run("sql", "-f", script))
                .contains(" semi;colon\n(1 row)", "line 6: ", "42601")
                .doesNotContain("unreached")
                .endsWith("exit 1");
    }

    @Test
    void severalScriptsRunInTheirOrderOnOneConnection(@TempDir Path directory) throws Exception {
        Path script = Files.writeString(directory.resolve("script.sql"), "insert into t values (7)");
        assertThat(run(
                        "sql",
                        "--format",
                        "plain",
                        "-c",
                        "create temp table t (n int)",
                        "-f",
                        script,
                        "-c",
                        "table t",
                        "-c",
                        "\\dx",
                        "-c",
                        "\\conninfo",
                        "-c",
                        "\\q",
                        "-c",
                        "select 'unreached'"))
                .contains("7", "plpgsql|", "postgres|postgres|")
                .doesNotContain("unreached")
                .endsWith("exit 0");
    }

    @Test
    void aDashStandsForStandardInput() throws Exception {
        try (GajahProcess gajah = new GajahProcess("sql", "--format", "plain", "-c", "select 1", "-f", "-")) {
            try (Writer input = gajah.process.outputWriter()) {
                input.write("select 2;");
            }
            assertThat(gajah.finish()).isEqualTo("1\n2\nexit 0");
        }
    }

    @Test
    void aUriNamesTheServerAndTheLogin() throws Exception {
        try (Gajah database = Gajah.inMemory()) {
            String uri = database.listen(0).uri();
            assertThat(run(
                            "sql",
                            "-d",
                            uri + "?application_name=a+b%20c",
                            "--format",
                            "plain",
                            "-c",
                            "show application_name"))
                    .isEqualTo("a+b c\nexit 0");
            assertThat(run("check", "-d", uri)).isEqualTo("Checked 0 tables: no damage\nexit 0");
            assertThat(run("top", "-d", uri + "?sslmod=require"))
                    .contains("\"sslmod\"")
                    .endsWith("exit 2");
            assertThat(run("top", "-d", "postgresql://me:se cret@localhost"))
                    .doesNotContain("cret")
                    .endsWith("exit 2");
        }
    }

    @Test
    void aServerRefusesWrongOptionsInOneLine(@TempDir Path data) throws Exception {
        assertThat(run("serve", "--data", data, "--metrics-port", 99_999))
                .isEqualTo("gajah: \"99999\" is not a port number\nexit 2");
        assertThat(run("serve", "--data", data, "-c", "fsync"))
                .contains("fsync=VALUE")
                .endsWith("exit 2");
        assertThat(run("serve", "--data", Files.createFile(data.resolve("file"))))
                .endsWith("is a file, not a data directory\nexit 1");
    }

    @Test
    void aMistypedSettingGetsItsLikeliestName(@TempDir Path data) throws Exception {
        Files.writeString(data.resolve("postgresql.conf"), "\nshared_bufers = 1GB\n");
        assertThat(run("serve", "--data", data, "--port", 0))
                .contains("line 2", "Did you mean \"shared_buffers\"?")
                .endsWith("exit 1");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aServerAsksForItsPasswordKeepsOthersOutAndStopsCleanly(@TempDir Path data) throws Exception {
        try (GajahProcess server = new GajahProcess("serve", "--data", data, "--port", 0)) {
            assertThatThrownBy(() -> server.connect("guess")).hasMessageContaining("password authentication failed");
            Path file = data.resolve("password");
            assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
            try (Connection connection = server.connect(Files.readString(file).strip())) {
                connection.createStatement().execute("create table kept as select 'still here' as word");
                assertThat(run("serve", "--data", data, "--port", 0))
                        .contains("in use")
                        .endsWith("exit 3");
                server.process.toHandle().destroy();
                assertThat(server.finish()).endsWith("Gajah has shut down.\nexit 0");
            }
        }
        assertThat(run("sql", "--data", data, "-c", "table kept")).contains("still here");
    }
}
