package gajah.cli;

import gajah.server.Engines;
import gajah.server.auth.Authentication;
import gajah.server.auth.ServerCertificate;
import gajah.server.listener.Listener;
import gajah.server.metrics.MetricsServer;
import gajah.server.wire.Endpoint;
import gajah.sql.session.Engine;
import gajah.sql.setting.ServerSettings;
import gajah.sql.setting.Setting;
import gajah.sql.setting.Settings;
import gajah.storage.error.DatabaseException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        header = "Run a server that PostgreSQL's clients can connect to.",
        description =
                "It runs until SIGTERM or Ctrl-C. If the disk fails it exits with 1, and the next start recovers.",
        footer = {"  gajah serve --data shop", "  gajah serve --port 5433 --auth trust -c shared_buffers=1GB"})
final class ServeCommand implements Callable<Integer> {
    enum Method {
        SCRAM,
        TRUST;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = {"-D", "--data"},
            paramLabel = "DIR",
            description = "The data directory, made if new (default: PGDATA, or gajah-data).")
    Path data = Path.of(variable("PGDATA", "gajah-data"));

    @Option(
            names = {"-p", "--port"},
            paramLabel = "N",
            description = "The port; 0 picks a free one (default: the setting, PGPORT, or 5432).")
    @Nullable
    Integer port;

    @Option(names = "--auth", paramLabel = "scram|trust", description = "With trust, no password is asked for.")
    Method method = Method.SCRAM;

    @Option(
            names = "--metrics-port",
            paramLabel = "N",
            description = "Serve /metrics for Prometheus and /health on this port.")
    @Nullable
    Integer metricsPort;

    @Option(
            names = "--metrics-host",
            paramLabel = "HOST",
            description = "Where to serve them (default: 127.0.0.1). They need no password.")
    String metricsHost = "127.0.0.1";

    @Option(names = "-c", paramLabel = "NAME=VALUE", description = "A setting, such as shared_buffers=1GB.")
    List<String> assignments = new ArrayList<>();

    @Override
    public Integer call() throws InterruptedException {
        if (metricsPort != null && metricsPort != 0) {
            ConnectionOptions.portNumber(metricsPort.toString());
        }
        // One line for each entry, unless the user has a format of their own.
        System.getProperties()
                .putIfAbsent("java.util.logging.SimpleFormatter.format", "%1$tF %1$tT.%1$tL %4$s %5$s%6$s%n");
        Engine engine = Engines.open(data, settings());
        Listener listener;
        String host;
        String remedy = "Choose another port with --metrics-port, or check --metrics-host.";
        try {
            host = host(engine.settings().text(Setting.LISTEN_ADDRESSES));
            if (method == Method.SCRAM) {
                InitialPassword.ensure(engine);
            }
            if (metricsPort != null) {
                // It ends with the process, so that it goes on answering during the shutdown.
                int bound = new MetricsServer(engine, new InetSocketAddress(metricsHost, metricsPort)).port();
                System.out.printf("Metrics are at http://%s:%d/metrics%n", metricsHost, bound);
            }
            remedy = "Choose another port with --port, or check listen_addresses.";
            listener = Listener.start(
                    endpoint(engine), new InetSocketAddress(host, port != null ? port : configuredPort(engine)));
        } catch (RuntimeException e) {
            engine.close();
            if (e instanceof DatabaseException error && e.getCause() instanceof BindException) {
                error.hint(remedy);
            }
            throw e;
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> shutDown(listener, engine), "gajah-shutdown"));
        announce(host, listener.port());
        CountDownLatch stopped = new CountDownLatch(1);
        engine.storage().wal().setStopListener(stopped::countDown);
        IdleMemory idle = new IdleMemory(engine);
        while (!stopped.await(IdleMemory.INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
            idle.check();
        }
        // The shutdown hook says why, and sets the status.
        return Failure.FAILED;
    }

    private Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        for (String assignment : assignments) {
            String[] parts = assignment.split("=", 2);
            if (parts.length < 2) {
                throw new Failure(
                        Failure.USAGE, "-c " + assignment + " needs a value, as in -c " + assignment + "=VALUE");
            }
            settings.put(parts[0], parts[1]);
        }
        if (port != null && port != 0) {
            settings.put("port", port.toString());
        }
        return settings;
    }

    private Endpoint endpoint(Engine engine) {
        Endpoint endpoint = new Endpoint(engine, method == Method.SCRAM ? Authentication.SCRAM : Authentication.TRUST);
        ServerSettings started = engine.settings();
        return !started.isOn(Setting.SSL)
                ? endpoint
                : endpoint.encryptedWith(new ServerCertificate(
                        data.resolve(started.text(Setting.SSL_CERT_FILE)),
                        data.resolve(started.text(Setting.SSL_KEY_FILE)),
                        started.text(Setting.SSL_MIN_PROTOCOL_VERSION)));
    }

    private static String variable(String name, String fallback) {
        String value = System.getenv(name);
        return value == null || value.isEmpty() ? fallback : value;
    }

    private static int configuredPort(Engine engine) {
        return engine.settings().source(Setting.PORT) == Settings.Source.DEFAULT
                ? ConnectionOptions.portNumber(variable("PGPORT", "5432"))
                : engine.settings().integer(Setting.PORT);
    }

    private static String host(String listenAddresses) {
        if (listenAddresses.contains(",")) {
            throw new Failure(Failure.FAILED, "listen_addresses takes one address, or * for all of them");
        }
        return switch (listenAddresses) {
            case "localhost" -> "127.0.0.1";
            case "*" -> "0.0.0.0";
            default -> listenAddresses;
        };
    }

    private void announce(String host, int boundPort) {
        Path directory = data.toAbsolutePath().normalize();
        System.out.printf("Gajah is listening on %s:%d, with its data in %s%n", host, boundPort, directory);
        System.out.printf("  psql -h %s -p %d -U postgres%n", host, boundPort);
        System.out.printf("  jdbc:postgresql://%s:%d/postgres?user=postgres%n", host, boundPort);
        Path password = InitialPassword.file(directory);
        if (method == Method.SCRAM && Files.exists(password)) {
            System.out.printf("The password made on first start is in %s%n", password);
        }
    }

    private static void shutDown(Listener listener, Engine engine) {
        int status = 0;
        try {
            try (engine) {
                listener.close();
                engine.storage().wal().checkRunning();
            }
            System.out.println("Gajah has shut down.");
        } catch (RuntimeException e) {
            System.err.println("gajah: " + e.getMessage() + ". The next start will recover.");
            status = 1;
        }
        // A stop that was asked for is a success, whatever signal asked for it.
        Runtime.getRuntime().halt(status);
    }
}
