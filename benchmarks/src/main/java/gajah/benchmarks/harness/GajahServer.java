package gajah.benchmarks.harness;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A durable Gajah in a process of its own, on a scratch directory. */
public final class GajahServer implements AutoCloseable {
    private final Path data = Files.createTempDirectory("gajah-benchmark");
    private final Process process;

    public GajahServer(String jvmOptions) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        System.getProperty("gajah.launcher", "./gajah"),
                        "serve",
                        "--data",
                        data.toString(),
                        "--port",
                        "0",
                        "--auth",
                        "trust",
                        "-c",
                        "shared_buffers=1GB",
                        "-c",
                        "max_connections=1100",
                        "-c",
                        "max_wal_size=4GB")
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().merge("GAJAH_OPTS", jvmOptions, (given, added) -> given + " " + added);
        process = builder.start();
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
