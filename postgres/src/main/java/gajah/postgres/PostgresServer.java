package gajah.postgres;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A throw-away PostgreSQL on a free loopback port, which trusts the user {@code postgres} and sorts as Gajah does. */
public final class PostgresServer implements AutoCloseable {
    /** PostgreSQL refuses to run as root. */
    private static final boolean AS_NOBODY = System.getProperty("user.name").equals("root");

    private final Path directory;
    private final String data;
    private final int port;

    /** Each setting is a line of postgresql.conf. */
    public PostgresServer(String... settings) throws IOException {
        directory = Files.createTempDirectory("gajah-postgres");
        if (AS_NOBODY) {
            Files.setOwner(
                    directory,
                    directory.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        data = directory.resolve("data").toString();
        run(
                "initdb",
                "-D",
                data,
                "-Upostgres",
                "-Atrust",
                "-EUTF8",
                "-N",
                "--locale=C",
                "--locale-provider=builtin",
                "--builtin-locale=C.UTF-8");
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        List<String> lines = new ArrayList<>(List.of(
                "port=" + port,
                "listen_addresses='127.0.0.1'",
                "unix_socket_directories=''",
                "fsync=off",
                "timezone=UTC"));
        lines.addAll(List.of(settings));
        Files.write(Path.of(data, "postgresql.auto.conf"), lines);
        run("pg_ctl", "-D", data, "-l", log().toString(), "-w", "start");
    }

    private void run(String program, String... arguments) {
        List<String> command = new ArrayList<>(AS_NOBODY ? List.of("runuser", "-u", "nobody", "--") : List.of());
        command.add(Programs.path(program));
        command.addAll(List.of(arguments));
        Programs.output(new ProcessBuilder(command).directory(directory.toFile()));
    }

    public int port() {
        return port;
    }

    public Path log() {
        return directory.resolve("log");
    }

    /** For libpq's programs. */
    public String uri(String database) {
        return "postgresql://postgres@127.0.0.1:" + port + "/" + database;
    }

    public String jdbcUrl(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=postgres";
    }

    @Override
    public void close() throws IOException {
        run("pg_ctl", "-D", data, "-m", "immediate", "-w", "stop");
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
