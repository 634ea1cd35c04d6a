package gajah.jdbc;

import gajah.decoding.Replication;
import gajah.decoding.slot.ChangeStream;
import gajah.decoding.slot.SlotMaker;
import gajah.decoding.slot.SlotReader;
import gajah.decoding.slot.Slots;
import gajah.sql.context.Context;
import gajah.sql.session.Engine;
import gajah.sql.session.Session;
import gajah.storage.error.DatabaseException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A database's committed changes, in commit order. A named subscription is a replication slot: when it is opened again,
 * it goes on after the last commit that was acknowledged, and it keeps the log until then. One thread takes changes at
 * a time; any may acknowledge or close.
 */
public final class Subscription implements AutoCloseable {
    /** Says what a subscription is to deliver. */
    public static final class Builder {
        private final Gajah owner;
        private final @Nullable String name;
        private String database = Gajah.DEFAULT_NAME;
        private List<String> tables = List.of();
        private boolean snapshot;

        Builder(Gajah owner, @Nullable String name) {
            this.owner = owner;
            this.name = name;
        }

        /** The default is {@code postgres}. */
        public Builder database(String databaseName) {
            database = databaseName;
            return this;
        }

        /** Names as in SQL. The default is all tables, also those that are made later. */
        public Builder tables(String... names) {
            tables = List.of(names);
            return this;
        }

        /**
         * A new subscription first delivers the rows that exist; and does so again until that has been acknowledged.
         */
        public Builder withSnapshot() {
            snapshot = true;
            return this;
        }

        /** A new subscription waits for the transactions that are writing. */
        public Subscription open() throws SQLException {
            return owner.subscribe(this);
        }
    }

    /** So that {@code pg_logical_slot_peek_changes} can show what is waiting. */
    private static final String PLUGIN = "wal2json";

    /** Names of tables are found as SQL finds them; values are printed the same way everywhere. */
    private static final Map<String, String> SETTINGS = Map.of(
            "application_name", "gajah subscription",
            "DateStyle", "ISO",
            "TimeZone", "UTC",
            "statement_timeout", "0",
            "transaction_timeout", "0",
            "idle_in_transaction_session_timeout", "0",
            "idle_session_timeout", "0");

    private final Session session;
    private final boolean durable;
    private final Set<Subscription> openOnes;
    private final Semaphore news = new Semaphore(0);

    // Guarded by this object's monitor, which is not held while waiting for news.
    private final Queue<Change> queue = new ArrayDeque<>();
    private @Nullable ChangeStream stream;
    private @Nullable InitialRows initialRows;
    private long deliveredLsn;
    private long acknowledgedLsn;

    /** Whether a transaction has been delivered in part, or whole but not acknowledged. */
    private boolean owed;

    private boolean inTransaction;
    private boolean closed;

    Subscription(Engine engine, Builder request, Set<Subscription> openOnes) {
        this.openOnes = openOnes;
        durable = request.name != null;
        session = engine.connect(Gajah.DEFAULT_NAME, request.database, SETTINGS, new Session.Client() {
            @Override
            public void notice(Context.Severity severity, DatabaseException notice) {}

            @Override
            public void settingChanged(String name, String value) {}

            @Override
            public void terminatedByOther() {
                news.release();
            }
        });
    }

    synchronized void start(Builder request) throws SQLException {
        try {
            Context context = session.commandContext();
            Slots slots = Replication.of(context).slots();
            String name = request.name != null ? request.name : "subscription_" + session.id();
            boolean isNew = slots.list().stream()
                    .noneMatch(status -> status.slot().name().equals(name));
            boolean copies = isNew && request.snapshot;
            InitialRows.run(session, "begin isolation level repeatable read read only");
            TableChoice tables = new TableChoice(context, request.tables);
            if (isNew || !durable) {
                // Until its snapshot is acknowledged, a crash must leave no slot behind.
                SlotMaker.Request slot = new SlotMaker.Request(name, PLUGIN, copies || !durable, false, false);
                deliveredLsn = slots.maker(context).create(slot, copies ? context::view : () -> {});
            }
            SlotReader reader = new SlotReader(
                    slots, context, name, 0, (slot, out) -> new ChangeCollector(context, tables, queue, out));
            stream = new ChangeStream(reader, context.instance().storage().wal(), news::release);
            if (copies) {
                initialRows = new InitialRows(session, tables);
                queue.add(new Change.Begin(0, Instant.now()));
            } else {
                InitialRows.run(session, "commit");
            }
        } catch (DatabaseException e) {
            throw fail(e);
        }
    }

    /** Waits for the next change. Fails with 08003 once the subscription is closed. */
    public Change take() throws SQLException, InterruptedException {
        return Objects.requireNonNull(poll(Duration.ofNanos(Long.MAX_VALUE)));
    }

    /** As {@link #take}, but returns null if none comes in time. */
    public @Nullable Change poll(Duration timeout) throws SQLException, InterruptedException {
        long start = System.nanoTime();
        long nanos = TimeUnit.NANOSECONDS.convert(timeout);
        while (true) {
            news.drainPermits();
            Change change = next();
            if (change != null || !news.tryAcquire(nanos - (System.nanoTime() - start), TimeUnit.NANOSECONDS)) {
                return change;
            }
        }
    }

    private synchronized @Nullable Change next() throws SQLException {
        ChangeStream source = openStream();
        try {
            if (queue.isEmpty() && initialRows != null) {
                Change.Insert row = initialRows.next();
                initialRows = row == null ? null : initialRows;
                queue.add(row == null ? new Change.Commit(deliveredLsn) : row);
            }
            boolean more = true;
            while (queue.isEmpty()) {
                if (!owed) {
                    // What others write must not pile up behind a subscriber that has nothing to acknowledge.
                    source.confirm(source.sentLsn());
                }
                if (!more) {
                    break;
                }
                more = source.poll();
            }
        } catch (DatabaseException e) {
            throw fail(e);
        }
        Change change = queue.poll();
        if (change instanceof Change.Begin) {
            inTransaction = true;
            owed = true;
        } else if (change instanceof Change.Commit(long position)) {
            inTransaction = false;
            deliveredLsn = position;
            owed = durable;
        }
        return change;
    }

    /**
     * Says that this transaction and all before it are dealt with, and returns once that is durable. Acknowledging
     * every hundredth commit is as safe as acknowledging each, but repeats more after a crash.
     */
    public synchronized void acknowledge(Change.Commit commit) throws SQLException {
        ChangeStream source = openStream();
        if (commit.position() > deliveredLsn || initialRows != null) {
            throw new IllegalArgumentException("this subscription has not delivered " + commit);
        }
        if (!durable || commit.position() <= acknowledgedLsn) {
            return;
        }
        try {
            source.confirm(commit.position());
            source.persist();
        } catch (DatabaseException e) {
            throw fail(e);
        }
        acknowledgedLsn = commit.position();
        owed = inTransaction || acknowledgedLsn < deliveredLsn;
    }

    private ChangeStream openStream() throws SQLException {
        if (closed || stream == null) {
            throw new SQLException("the subscription is closed", "08003");
        }
        return stream;
    }

    private SQLException fail(DatabaseException error) {
        boolean wasClosed = !openOnes.contains(this);
        close();
        return wasClosed ? new SQLException("the subscription is closed", "08003", error) : Gajah.translate(error);
    }

    /** A named subscription's slot stays, until {@code pg_drop_replication_slot} drops it. */
    @Override
    public void close() {
        openOnes.remove(this);
        session.terminate();
        synchronized (this) {
            if (!closed) {
                closed = true;
                try (session) {
                    if (stream != null) {
                        stream.close();
                    }
                } finally {
                    news.release();
                }
            }
        }
    }
}
