package gajah.server.metrics;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import gajah.sql.session.Engine;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Serves {@code /metrics} and {@code /health}. It asks for no password, and shows names of databases and slots. */
public final class MetricsServer implements AutoCloseable {
    private final Engine engine;
    private final HttpServer http;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    /** Port 0 picks a free one. */
    public MetricsServer(Engine engine, InetSocketAddress address) {
        this.engine = engine;
        try {
            http = HttpServer.create(address, 0);
        } catch (IOException e) {
            throw new DatabaseException(
                    SqlState.IO_ERROR,
                    "could not serve metrics on %s port %d: %s"
                            .formatted(address.getHostString(), address.getPort(), e.getMessage()),
                    e);
        }
        http.createContext("/", this::answer);
        http.setExecutor(threads);
        http.start();
    }

    public int port() {
        return http.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            switch (exchange.getRequestURI().getPath()) {
                case "/metrics" -> reply(exchange, HttpURLConnection.HTTP_OK, Metrics.of(engine));
                case "/health" -> {
                    String trouble = trouble();
                    reply(
                            exchange,
                            trouble == null ? HttpURLConnection.HTTP_OK : HttpURLConnection.HTTP_UNAVAILABLE,
                            (trouble == null ? "ok" : trouble) + "\n");
                }
                default -> reply(exchange, HttpURLConnection.HTTP_NOT_FOUND, "There are /metrics and /health.\n");
            }
        }
    }

    /** Why nothing can be written; null if all is well. */
    private @Nullable String trouble() {
        try {
            engine.storage().wal().checkRunning();
        } catch (DatabaseException stopped) {
            return "the database has stopped";
        }
        try {
            engine.storage().requireRoom();
            return null;
        } catch (DatabaseException full) {
            return "the disk is full";
        }
    }

    private static void reply(HttpExchange exchange, int status, String text) throws IOException {
        byte[] body = text.getBytes(StandardCharsets.UTF_8);
        boolean head = exchange.getRequestMethod().equals("HEAD");
        exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
        exchange.sendResponseHeaders(status, head ? -1 : body.length);
        if (!head) {
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        http.stop(0);
        threads.close();
    }
}
