package gajah.benchmarks.harness;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A durable Gajah in a process of its own, on a scratch directory. */
public final class GajahServer implements AutoCloseable {
    public static final String LAUNCHER = System.getProperty("gajah.launcher", "./gajah");

    private final Path data = Files.createTempDirectory("gajah-benchmark");
    private final Process process;

    public GajahServer(String jvmOptions) throws IOException {
        this(jvmOptions, List.of("shared_buffers=1GB", "max_connections=1100", "max_wal_size=4GB"));
    }

    private GajahServer(String jvmOptions, List<String> settings) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(LAUNCHER, "serve", "--data", data.toString(), "--port", "0", "--auth", "trust"));
        settings.forEach(setting -> command.addAll(List.of("-c", setting)));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().merge("GAJAH_OPTS", jvmOptions, (given, added) -> given + " " + added);
        process = builder.start();
    }

    public static GajahServer withDefaults() throws IOException {
        return new GajahServer("", List.of());
    }

    public double residentMegabytes() throws IOException {
        Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(process.pid())).start();
        try (BufferedReader kilobytes = ps.inputReader()) {
            return Double.parseDouble(kilobytes.readLine()) / 1024;
        }
    }

    /** Waits for the server to say it. */
    public String url() throws IOException {
        BufferedReader said = process.inputReader(StandardCharsets.UTF_8);
        for (String line = said.readLine(); line != null; line = said.readLine()) {
            if (line.strip().startsWith("jdbc:")) {
                return line.strip();
            }
        }
        throw new IOException("Gajah did not start");
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
