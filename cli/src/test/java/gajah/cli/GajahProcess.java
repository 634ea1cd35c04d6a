package gajah.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The {@code gajah} command in a JVM of its own. */
final class GajahProcess implements AutoCloseable {
    private static final Pattern URL = Pattern.compile("jdbc:postgresql:\\S+");

    final Process process;
    private final BufferedReader output;
    private String url = "";

    GajahProcess(Object... arguments) throws IOException {
        this(Map.of(), arguments);
    }

    /** Of the PG* variables, it has only these. */
    GajahProcess(Map<String, String> variables, Object[] arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-ea",
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        Arrays.stream(arguments).map(Object::toString).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().putAll(variables);
        process = builder.start();
        output = process.inputReader(StandardCharsets.UTF_8);
    }

    /** Waits until the server says how to connect. */
    synchronized Connection connect(String password) throws IOException, SQLException {
        StringBuilder said = new StringBuilder();
        while (url.isEmpty()) {
            String line = output.readLine();
            if (line == null) {
                throw new IOException("the server ended: " + said);
            }
            said.append(line).append('\n');
            Matcher found = URL.matcher(line);
            url = found.find() ? found.group() : "";
        }
        return DriverManager.getConnection(url, "postgres", password);
    }

    /** The rest of the output, and then the exit status. */
    String finish() throws InterruptedException {
        return output.lines().collect(Collectors.joining("\n")) + "\nexit " + process.waitFor();
    }

    /** SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
