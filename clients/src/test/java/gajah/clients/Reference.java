package gajah.clients;

import gajah.postgres.PostgresServer;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The one PostgreSQL that all tests compare Gajah with. It starts when a test first takes it as a parameter. */
final class Reference implements AutoCloseable {
    static final String ROLES = "create role librarian; create role reader";

    private final PostgresServer server;
    private final AtomicInteger databases = new AtomicInteger();

    private Reference() {
        try {
            server = new PostgresServer("wal_level=logical");
            database("postgres").run(ROLES);
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    TestDatabase newDatabase() throws SQLException {
        String name = "test" + databases.incrementAndGet();
        database("postgres").run("create database " + name);
        return database(name);
    }

    private TestDatabase database(String name) {
        return new TestDatabase(server.jdbcUrl(name), server.uri(name), null);
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    static final class Resolver implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Reference.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .computeIfAbsent(Reference.class, key -> new Reference(), Reference.class);
        }
    }
}
