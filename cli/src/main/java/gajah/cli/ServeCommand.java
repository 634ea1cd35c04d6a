package gajah.cli;

import gajah.server.Engines;
import gajah.server.auth.Authentication;
import gajah.server.listener.Listener;
import gajah.sql.session.Engine;
import gajah.sql.setting.Setting;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Run a server that PostgreSQL's clients can connect to.")
final class ServeCommand implements Callable<Integer> {
    enum Method {
        SCRAM,
        TRUST
    }

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The data directory, made if new (default: gajah-data).")
    Path data = Path.of("gajah-data");

    @Option(names = "--port", paramLabel = "N", description = "The port; 0 picks a free one (default: 5432).")
    @Nullable
    Integer port;

    @Option(names = "--auth", paramLabel = "scram|trust", description = "With trust, no password is asked for.")
    Method method = Method.SCRAM;

    @Option(names = "-c", paramLabel = "NAME=VALUE", description = "A setting, such as shared_buffers=1GB.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Override
    public Integer call() throws InterruptedException {
        if (port != null && port != 0) {
            settings.put("port", port.toString());
        }
        Engine engine = Engines.open(data, settings);
        Listener listener;
        String host = host(engine.settings().text(Setting.LISTEN_ADDRESSES));
        try {
            if (method == Method.SCRAM) {
                InitialPassword.ensure(engine);
            }
            listener = Listener.start(
                    engine,
                    new InetSocketAddress(
                            host, port != null ? port : engine.settings().integer(Setting.PORT)),
                    method == Method.SCRAM ? Authentication.SCRAM : Authentication.TRUST);
        } catch (RuntimeException e) {
            engine.close();
            throw e;
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> shutDown(listener, engine), "gajah-shutdown"));
        announce(host, listener.port());
        new CountDownLatch(1).await();
        return 0;
    }

    private static String host(String listenAddresses) {
        return switch (listenAddresses) {
            case "localhost" -> "127.0.0.1";
            case "*" -> "0.0.0.0";
            default -> listenAddresses;
        };
    }

    private void announce(String host, int boundPort) {
        System.out.printf("Gajah is listening on %s:%d, with its data in %s%n", host, boundPort, data.toAbsolutePath());
        System.out.printf("  psql -h %s -p %d -U postgres%n", host, boundPort);
        System.out.printf("  jdbc:postgresql://%s:%d/postgres?user=postgres%n", host, boundPort);
        Path password = InitialPassword.file(data);
        if (method == Method.SCRAM && Files.exists(password)) {
            System.out.printf("The password made on first start is in %s%n", password.toAbsolutePath());
        }
    }

    private static void shutDown(Listener listener, Engine engine) {
        int status = 0;
        try {
            listener.close();
            engine.close();
            System.out.println("Gajah has shut down.");
        } catch (RuntimeException e) {
            System.err.println("gajah: the shutdown failed, so the next start will recover: " + e.getMessage());
            status = 1;
        }
        // A stop that was asked for is a success, whatever signal asked for it.
        Runtime.getRuntime().halt(status);
    }
}
