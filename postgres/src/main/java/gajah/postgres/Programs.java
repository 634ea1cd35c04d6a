package gajah.postgres;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs PostgreSQL's programs, and others. */
public final class Programs {
    private static final long PATIENCE_SECONDS = 120;

    private Programs() {}

    /** The path of one of PostgreSQL's programs. */
    public static String path(String name) {
        String home = System.getenv("PG18_HOME");
        Path program = (home != null ? Path.of(home) : Path.of(System.getProperty("java.io.tmpdir"), "postgresql-18"))
                .resolve("bin")
                .resolve(name);
        if (!Files.isExecutable(program)) {
            throw new IllegalStateException(program + " is missing: set PG18_HOME, or let .ci/run install it");
        }
        return program.toString();
    }

    /** Runs one of PostgreSQL's programs, as {@link #output} does. */
    public static String run(String name, String... arguments) {
        List<String> command = new ArrayList<>(List.of(path(name)));
        command.addAll(List.of(arguments));
        return output(new ProcessBuilder(command));
    }

    /** Returns what the program wrote to both streams, and fails with that unless it succeeds. */
    public static String output(ProcessBuilder program) {
        program.environment().keySet().removeIf(name -> name.startsWith("PG"));
        program.environment().putAll(Map.of("LC_ALL", "C", "PGCLIENTENCODING", "UTF8"));
        try {
            Path log = Files.createTempFile("gajah-program", ".log");
            Process process = program.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                boolean succeeded = process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) && process.exitValue() == 0;
                String output = Files.readString(log);
                if (!succeeded) {
                    throw new IllegalStateException(program.command() + " failed:\n" + output);
                }
                return output;
            } finally {
                process.destroyForcibly();
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
