package gajah.jdbc.history;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs random transactions that read lists and append to them. All clients work in one window of keys that moves on,
 * so lists stay short and new rows keep appearing in ranges that others read.
 */
final class ListClient {
    /** Wide rows, and an index whose key some appends change, make versions move, so that all kinds get pruned. */
    static final String TABLE = """
            drop table if exists lists;
            create table lists (key int primary key, items int[], tag int, pad char(200) default '');
            create index on lists (tag)""";

    private static final int WINDOW = 12;
    private static final int TRANSACTIONS_PER_KEY = 6;
    private static final int RANGE = 3;
    private static final Set<String> RETRYABLE = Set.of("40001", "40P01");

    private final int number;
    private final String level;
    private final Random random;
    private final AtomicInteger started;
    private final AtomicInteger values;
    private final Statement control;
    private final PreparedStatement upsert;
    private final PreparedStatement update;
    private final PreparedStatement byKey;
    private final PreparedStatement byRange;
    private final PreparedStatement byTag;
    private final List<Committed.Append> appends = new ArrayList<>();
    private final List<Committed.Read> reads = new ArrayList<>();

    /** How many appends there were at each open savepoint. */
    private final List<Integer> savepoints = new ArrayList<>();

    ListClient(Connection connection, int number, String level, long seed, AtomicInteger started, AtomicInteger values)
            throws SQLException {
        this.number = number;
        this.level = level;
        this.random = new Random(seed);
        this.started = started;
        this.values = values;
        control = connection.createStatement();
        control.execute("set deadlock_timeout = 2; set enable_seqscan = off");
        upsert = connection.prepareStatement("insert into lists as l values (?, array[?::int], ?)"
                + " on conflict (key) do update set items = l.items || excluded.items");
        update = connection.prepareStatement("update lists set items = items || ?::int, tag = tag # ? where key = ?");
        byKey = connection.prepareStatement("select key, items from lists where key = ?");
        byRange = connection.prepareStatement("select key, items from lists where key between ? and ?");
        byTag = connection.prepareStatement("select key, items from lists where tag between 2 * ? and 2 * ? + 1");
    }

    /** Null if the transaction failed, as the level allows it to, or chose to roll back. */
    @Nullable
    Committed runOne() throws SQLException {
        int base = started.getAndIncrement() / TRANSACTIONS_PER_KEY;
        boolean readOnly = random.nextInt(8) == 0;
        appends.clear();
        reads.clear();
        savepoints.clear();
        try {
            control.execute("begin isolation level " + level
                    + (!readOnly ? "" : random.nextInt(8) == 0 ? " read only deferrable" : " read only"));
            for (int left = 1 + random.nextInt(5); left > 0; left--) {
                step(base + random.nextInt(WINDOW), readOnly);
                letOthersRun();
            }
            return end();
        } catch (SQLException e) {
            if (!RETRYABLE.contains(e.getSQLState())
                    || (level.equals("read committed") && e.getSQLState().equals("40001"))) {
                throw e;
            }
            control.execute("rollback");
            return null;
        }
    }

    /** Now and then a snapshot grows old, so that versions are pruned between it and the newer ones. */
    @SuppressWarnings("ThreadPriorityCheck") // with few cores, transactions would seldom overlap otherwise
    private void letOthersRun() throws SQLException {
        if (appends.isEmpty() && random.nextInt(2000) == 0) {
            control.execute("select pg_sleep(0.02)");
        } else if (random.nextInt(3) == 0) {
            Thread.yield();
        }
    }

    private void step(int key, boolean readOnly) throws SQLException {
        switch (random.nextInt(readOnly ? 4 : 11)) {
            case 0, 1 -> read(byKey, key, key);
            case 2 -> read(byRange, key, key + RANGE);
            case 3 -> read(byTag, key, key + random.nextInt(RANGE));
            case 4 -> {
                control.execute("savepoint s");
                savepoints.add(appends.size());
                append(key);
            }
            case 5, 6 -> leaveSavepoint();
            default -> append(key);
        }
    }

    private void leaveSavepoint() throws SQLException {
        if (savepoints.isEmpty()) {
            return;
        }
        if (random.nextInt(3) == 0) {
            control.execute("release s");
            savepoints.removeLast();
        } else {
            control.execute("rollback to s");
            appends.subList(savepoints.getLast(), appends.size()).clear();
        }
    }

    private void append(int key) throws SQLException {
        int value = values.incrementAndGet();
        update.setInt(1, value);
        update.setInt(2, random.nextInt(2));
        update.setInt(3, key);
        if (random.nextBoolean() || update.executeUpdate() == 0) {
            upsert.setInt(1, key);
            upsert.setInt(2, value);
            upsert.setInt(3, 2 * key);
            upsert.executeUpdate();
        }
        appends.add(new Committed.Append(key, value));
    }

    private void read(PreparedStatement query, int first, int last) throws SQLException {
        query.setInt(1, first);
        if (query != byKey) {
            query.setInt(2, last);
        }
        Map<Integer, List<Integer>> found = lists(query.executeQuery());
        for (int key = first; key <= last; key++) {
            List<Integer> own = new ArrayList<>();
            for (Committed.Append append : appends) {
                if (append.key() == key) {
                    own.add(append.value());
                }
            }
            reads.add(new Committed.Read(key, found.getOrDefault(key, List.of()), own));
        }
    }

    static Map<Integer, List<Integer>> lists(ResultSet rows) throws SQLException {
        Map<Integer, List<Integer>> lists = new HashMap<>();
        try (rows) {
            while (rows.next()) {
                if (lists.put(rows.getInt(1), List.of((Integer[])
                                rows.getArray(2).getArray()))
                        != null) {
                    throw new AssertionError("one statement saw two versions of key " + rows.getInt(1));
                }
            }
        }
        return lists;
    }

    private @Nullable Committed end() throws SQLException {
        int choice = random.nextInt(50);
        if (choice < 2) {
            control.execute("prepare transaction 'client " + number + "'");
            letOthersRun();
            control.execute((choice == 0 ? "rollback" : "commit") + " prepared 'client " + number + "'");
        } else {
            control.execute(choice == 2 ? "rollback" : "commit");
        }
        return choice == 0 || choice == 2 ? null : new Committed(number, List.copyOf(appends), List.copyOf(reads));
    }
}
