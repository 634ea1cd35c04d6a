package gajah.junit;

import gajah.jdbc.EmbeddedDataSource;
import gajah.jdbc.Gajah;
import gajah.jdbc.GajahTemplate;
import gajah.jdbc.Migration;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestInstanceFactoryContext;
import org.junit.jupiter.api.extension.TestInstancePreConstructCallback;

/**
 * Migrates a database once, and gives each test its own copy: as a parameter of type {@link Connection}, {@link
 * DataSource} or {@link Gajah}, or through {@link #dataSource()}.
 *
 * <pre>{@code
 * @RegisterExtension
 * static final GajahExtension GAJAH =
 *         GajahExtension.migratedBy(database -> Flyway.configure().dataSource(database).load().migrate());
 * }</pre>
 *
 * Test classes that register the same object share its migration. {@code @BeforeAll} and {@code @AfterAll} methods get
 * a copy for their class, which its tests do not see.
 */
public final class GajahExtension
        implements BeforeAllCallback,
                TestInstancePreConstructCallback,
                BeforeEachCallback,
                AfterEachCallback,
                AfterAllCallback,
                ParameterResolver {
    private final Map<String, String> settings;
    private final Migration migration;
    private final Map<String, Scope> scopes = new ConcurrentHashMap<>();
    private final AtomicLong lastScopeNumber = new AtomicLong();
    private final DataSource routed = new RoutedDataSource();

    // Guarded by this object's monitor.
    private @Nullable GajahTemplate template;
    private @Nullable Exception failure;

    /** For {@code @ExtendWith}: each test gets an empty database. */
    public GajahExtension() {
        this(Map.of(), database -> {});
    }

    private GajahExtension(Map<String, String> settings, Migration migration) {
        this.settings = Map.copyOf(settings);
        this.migration = migration;
    }

    public static GajahExtension migratedBy(Migration migration) {
        return new GajahExtension(Map.of(), migration);
    }

    /** Another extension, whose databases have these settings. */
    public GajahExtension withSettings(Map<String, String> newSettings) {
        return new GajahExtension(newSettings, migration);
    }

    /**
     * One data source for all tests, such as a Spring bean, which connects to the {@link #database} of the moment. A
     * pool on top of it would carry connections from one test into the next.
     */
    public DataSource dataSource() {
        return routed;
    }

    /** The copy of the test that runs on this thread; on any other thread, that of the only test that is running. */
    public Gajah database() throws SQLException {
        List<Scope> own = new ArrayList<>();
        List<Scope> tests = new ArrayList<>();
        for (Scope scope : scopes.values()) {
            if (scope.thread == Thread.currentThread()) {
                own.add(scope);
            }
            if (scope.isTest) {
                tests.add(scope);
            }
        }
        if (own.isEmpty() && tests.size() > 1) {
            throw new SQLException(
                    "several tests are running, and this thread belongs to none: give it the test's DataSource parameter",
                    "08001");
        }
        List<Scope> candidates = !own.isEmpty() ? own : !tests.isEmpty() ? tests : List.copyOf(scopes.values());
        return candidates.stream()
                .max(Comparator.comparingLong(scope -> scope.number))
                .orElseThrow(() -> new SQLException("no test that uses this extension is running", "08001"))
                .database();
    }

    private synchronized GajahTemplate template() throws SQLException {
        if (failure != null) {
            throw new SQLException("the migration has failed: " + failure.getMessage(), failure);
        }
        if (template == null) {
            try {
                template = GajahTemplate.of(settings, migration);
            } catch (SQLException | RuntimeException e) {
                failure = e;
                throw e;
            }
        }
        return template;
    }

    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        enter(context);
    }

    @Override
    public void preConstructTestInstance(TestInstanceFactoryContext factory, ExtensionContext context) {
        enter(context);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        enter(context);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        enter(context).close();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        enter(context).close();
    }

    private Scope enter(ExtensionContext context) {
        return scopes.computeIfAbsent(context.getUniqueId(), id -> {
            Scope scope = new Scope(id, context.getTestMethod().isPresent());
            // The store closes the scope of a test that is disabled, or whose constructor fails.
            context.getStore(ExtensionContext.Namespace.create(this)).put(id, scope);
            return scope;
        });
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == Gajah.class || type == DataSource.class || type == Connection.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        try {
            Gajah database = enter(context).database();
            return type == Gajah.class
                    ? database
                    : type == DataSource.class ? database.dataSource() : database.connect();
        } catch (SQLException e) {
            throw new ParameterResolutionException(String.valueOf(e.getMessage()), e);
        }
    }

    /** A test or a test class, from its start to its end. Its copy is made on first use. */
    private final class Scope implements AutoCloseable {
        final Thread thread = Thread.currentThread();
        final long number = lastScopeNumber.incrementAndGet();
        final boolean isTest;
        private final String id;
        private @Nullable Gajah copy;
        private boolean closed;

        Scope(String id, boolean isTest) {
            this.id = id;
            this.isTest = isTest;
        }

        synchronized Gajah database() throws SQLException {
            if (closed) {
                throw new SQLException("the test has ended", "08001");
            }
            if (copy == null) {
                copy = template().copy();
            }
            return copy;
        }

        @Override
        public synchronized void close() {
            closed = true;
            scopes.remove(id, this);
            if (copy != null) {
                copy.close();
            }
        }
    }

    private final class RoutedDataSource extends EmbeddedDataSource {
        @Override
        protected Connection connect(Properties login) throws SQLException {
            return database().connect(login);
        }
    }
}
