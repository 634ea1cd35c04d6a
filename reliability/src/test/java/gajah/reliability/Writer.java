package gajah.reliability;

import gajah.reliability.World.Change;
import gajah.reliability.World.Verb;
import gajah.reliability.World.Work;
import gajah.sql.session.Engine;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;

/**
 * One session's random transactions, a statement at a time. It has tables of its own and its own rows of the shared
 * one, so it never waits for another writer, and one thread can interleave them all.
 */
final class Writer implements AutoCloseable {
    static final String COLUMNS = "(id int primary key, label text, pad text, tags int[])";

    private static final int IDS = 1000;
    private static final int MAX_ROWS = 150;

    private final int number;
    private final Random random;
    private final History history;
    private final Client client;

    private final List<Change> changes = new ArrayList<>();

    /** How many changes there were at each savepoint. */
    private final List<Integer> savepoints = new ArrayList<>();

    /** Null between transactions. */
    private Map<String, Map<Integer, String>> seen;

    private long lastSerial;
    private boolean locksTable;

    Writer(int number, Random random, History history, Engine engine) {
        this.number = number;
        this.random = random;
        this.history = history;
        this.client = new Client(engine);
    }

    static boolean owns(int writer, String table) {
        return table.startsWith("own_" + writer + "_");
    }

    static String indexes(String table) {
        return "create index on %s (label); create index on %<s using gin (tags)".formatted(table);
    }

    void step() {
        String name = "writer " + number;
        if (history.newest().prepared().containsKey(name)) {
            if (random.nextInt(6) == 0) {
                finishPrepared(client, history, name, random.nextInt(4) > 0);
            }
        } else if (seen == null) {
            begin();
        } else {
            switch (random.nextInt(20)) {
                case 0, 1, 2, 3 -> insert(anyTable());
                case 4, 5, 6 -> update(anyTable());
                case 7, 8 -> delete(anyTable());
                case 9, 10 -> savepoint();
                case 11 -> leaveSavepoint();
                case 12 -> define();
                case 13 -> lastSerial = Long.parseLong(client.value("select nextval('serials')"));
                case 14 ->
                    client.run("insert into scratch values (%d, '%s') on conflict do nothing"
                            .formatted(number * IDS + random.nextInt(50), text(300)));
                case 15 -> rollBack();
                default -> end(name);
            }
        }
    }

    private void begin() {
        client.run(random.nextInt(4) == 0 ? "begin isolation level repeatable read" : "begin");
        changes.clear();
        savepoints.clear();
        lastSerial = 0;
        locksTable = false;
        seen = World.apply(history.newest().tables(), changes);
        String value = text(12) + ":";
        if (seen.get(World.SHARED).containsKey(-1 - number)) {
            client.run("update shared set label = '%s' where id = %d".formatted(value.substring(0, 12), -1 - number));
            note(Verb.UPDATE, World.SHARED, -1 - number, value);
        } else {
            client.run("insert into shared values (%d, '%s', '')".formatted(-1 - number, value.substring(0, 12)));
            note(Verb.INSERT, World.SHARED, -1 - number, value);
        }
    }

    private void note(Verb verb, String table, int id, String value) {
        Change change = new Change(verb, table, id, value);
        changes.add(change);
        World.apply(seen, change);
    }

    private String anyTable() {
        String own = ownTable();
        return seen.containsKey(own) && random.nextInt(3) > 0 ? own : World.SHARED;
    }

    private String ownTable() {
        return "own_" + number + "_" + random.nextInt(2);
    }

    private List<Integer> ids(String table) {
        return seen.get(table).keySet().stream()
                .filter(id -> id >= 0 && id / IDS == number)
                .toList();
    }

    private String text(int length) {
        char[] letters = new char[length];
        for (int i = 0; i < length; i++) {
            letters[i] = (char) ('a' + random.nextInt(26));
        }
        return new String(letters);
    }

    /** Mostly small; else compressed, or out of line. */
    private String pad() {
        return switch (random.nextInt(30)) {
            case 0 -> text(3000 + random.nextInt(20_000));
            case 1 -> text(10).repeat(2000);
            default -> text(random.nextInt(200));
        };
    }

    private void insert(String table) {
        if (ids(table).size() > MAX_ROWS) {
            delete(table);
            return;
        }
        StringJoiner rows = new StringJoiner(", ", "insert into " + table + " (id, label, pad, tags) values ", "")
                .setEmptyValue("");
        for (int count = 1 + random.nextInt(random.nextInt(4) == 0 ? 40 : 4); count > 0; count--) {
            int id = number * IDS + random.nextInt(IDS);
            if (!seen.get(table).containsKey(id)) {
                // Long keys make the indexes split often.
                String label = text(1 + random.nextInt(600));
                String pad = pad();
                rows.add("(%d, '%s', '%s', '{%d,%d}')".formatted(id, label, pad, id % 7, random.nextInt(100)));
                note(Verb.INSERT, table, id, label + ":" + pad);
            }
        }
        client.run(rows.toString());
    }

    private void update(String table) {
        List<Integer> ids = ids(table);
        for (int count = ids.isEmpty() ? 0 : 1 + random.nextInt(4); count > 0; count--) {
            int id = ids.get(random.nextInt(ids.size()));
            String[] values = seen.get(table).get(id).split(":", -1);
            int column = random.nextInt(2);
            values[column] = column == 0 ? text(1 + random.nextInt(600)) : pad();
            client.run("update %s set %s = '%s' where id = %d"
                    .formatted(table, column == 0 ? "label" : "pad", values[column], id));
            note(Verb.UPDATE, table, id, String.join(":", values));
        }
    }

    private void delete(String table) {
        int low = number * IDS + random.nextInt(IDS) - IDS / 2;
        int high = Math.min(number * IDS + IDS - 1, low + random.nextInt(random.nextInt(5) == 0 ? 2 * IDS : IDS));

        List<Integer> deleted = client
                .run("delete from %s where id between %d and %d returning id"
                        .formatted(table, Math.max(number * IDS, low), high))
                .stream()
                .map(Integer::valueOf)
                .toList();
        if (!new HashSet<>(deleted)
                .equals(new HashSet<>(ids(table).stream()
                        .filter(id -> id >= low && id <= high)
                        .toList()))) {
            throw new AssertionError("a delete from " + table + " met other rows than it has");
        }
        deleted.forEach(id -> note(Verb.DELETE, table, id, ""));
    }

    private void savepoint() {
        client.run("savepoint s" + savepoints.size());
        savepoints.add(changes.size());
    }

    private void leaveSavepoint() {
        if (savepoints.isEmpty()) {
            return;
        }
        int level = random.nextInt(savepoints.size());
        if (random.nextInt(3) > 0) {
            client.run("rollback to s" + level);
            changes.subList(savepoints.get(level), changes.size()).clear();
            seen = World.apply(history.newest().tables(), changes);
        }
        client.run("release s" + level);
        savepoints.subList(level, savepoints.size()).clear();
    }

    private void define() {
        String table = ownTable();
        locksTable = true;
        if (!seen.containsKey(table)) {
            client.run("create table " + table + COLUMNS + ";" + indexes(table));
            note(Verb.CREATE, table, 0, "");
            return;
        }
        switch (random.nextInt(6)) {
            case 0 -> {
                client.run("drop table " + table);
                note(Verb.DROP, table, 0, "");
            }
            case 1 -> {
                client.run("truncate " + table);
                note(Verb.TRUNCATE, table, 0, "");
            }
            case 2 ->
                client.run("alter table %s drop column if exists extra, add column extra float8 default %s"
                        .formatted(table, random.nextBoolean() ? "random()" : "1"));
            case 3 -> client.run("reindex table " + table);
            default ->
                client.run(
                        "drop index if exists %s_partial; create index %<s_partial on %<s (upper(label)) where id %% 2 = 0"
                                .formatted(table));
        }
    }

    void rollBack() {
        seen = null;
        client.run("rollback");
    }

    private void end(String name) {
        Work work = new Work(number, List.copyOf(changes), lastSerial, locksTable);
        seen = null;
        if (random.nextInt(6) == 0) {
            attempt(
                    client,
                    history,
                    "prepare transaction '" + name + "'",
                    history.newest().preparing(name, work),
                    work);
            history.allIsDurable();
        } else if (random.nextInt(6) == 0) {
            client.run("set local synchronous_commit = off");
            attempt(client, history, "commit", history.newest().committing(work), work);
        } else {
            attempt(client, history, "commit", history.newest().committing(work), work);
            history.allIsDurable();
        }
    }

    static void finishPrepared(Client client, History history, String name, boolean commit) {
        Work work = history.newest().prepared().get(name);
        World next = history.newest().forgetting(name);
        String statement = (commit ? "commit" : "rollback") + " prepared '" + name + "'";
        attempt(client, history, statement, commit ? next.committing(work) : next, work);
        history.allIsDurable();
    }

    private static void attempt(Client client, History history, String statement, World next, Work work) {
        history.propose(next, work);
        try {
            client.run(statement);
            history.confirm();
        } catch (DatabaseException e) {
            if (!e.isFatal() && e.is(SqlState.DISK_FULL)) {
                history.withdraw();
            }
            throw e;
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
