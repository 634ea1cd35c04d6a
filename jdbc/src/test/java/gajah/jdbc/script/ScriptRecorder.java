package gajah.jdbc.script;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;

/** Writes PostgreSQL's answers into scripts. Arguments: {@code jdbc:postgresql://HOST:PORT/}, then the files. */
public final class ScriptRecorder {
    private ScriptRecorder() {}

    public static void main(String[] arguments) throws Exception {
        String server = arguments[0];
        String scratch = "gajah_script_" + ProcessHandle.current().pid();
        try (Connection admin = DriverManager.getConnection(server + "postgres?user=postgres");
                Statement statement = admin.createStatement()) {
            for (int i = 1; i < arguments.length; i++) {
                Path script = Path.of(arguments[i]);
                statement.execute("create database " + scratch);
                try (ScriptRunner runner = new ScriptRunner(
                        properties -> DriverManager.getConnection(server + scratch + "?user=postgres", properties))) {
                    Files.write(script, runner.run(Files.readAllLines(script)));
                } finally {
                    statement.execute("drop database " + scratch + " with (force)");
                }
            }
        }
    }
}
