package gajah.reliability;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What the database must hold after some commit. Immutable.
 *
 * @param tables the rows of each table by id, as the values of the other columns that are compared
 * @param prepared the transactions that wait for their second phase, by name
 * @param streamLength how many of the {@link History}'s transactions have committed
 * @param lastSerial no sequence value up to this one may be handed out again
 */
record World(Map<String, Map<Integer, String>> tables, Map<String, Work> prepared, int streamLength, long lastSerial) {
    /** The table that all writers share. Each of their transactions changes a row in it, so it tells worlds apart. */
    static final String SHARED = "shared";

    static final World EMPTY = new World(Map.of(SHARED, Map.of()), Map.of(), 0, 0);

    enum Verb {
        INSERT,
        UPDATE,
        DELETE,
        TRUNCATE,
        CREATE,
        DROP
    }

    record Change(Verb verb, String table, int id, String value) {
        /** As the consumer of a slot notes it; null for what is not decoded. A row below 0 names its transaction. */
        String inStream() {
            return switch (verb) {
                case INSERT, UPDATE, DELETE ->
                    verb + " " + table + " " + id + (id < 0 ? " " + value.replace(":", "") : "");
                case TRUNCATE -> verb + " " + table;
                case CREATE, DROP -> null;
            };
        }
    }

    /** What one transaction did. One that locked a whole table keeps readers out while it is prepared. */
    record Work(int writer, List<Change> changes, long lastSerial, boolean locksTable) {
        List<String> inStream() {
            return changes.stream()
                    .map(Change::inStream)
                    .filter(Objects::nonNull)
                    .toList();
        }
    }

    static Map<String, Map<Integer, String>> apply(Map<String, Map<Integer, String>> tables, List<Change> changes) {
        Map<String, Map<Integer, String>> result = new TreeMap<>();
        tables.forEach((name, rows) -> result.put(name, new TreeMap<>(rows)));
        changes.forEach(change -> apply(result, change));
        return result;
    }

    static void apply(Map<String, Map<Integer, String>> tables, Change change) {
        switch (change.verb()) {
            case INSERT, UPDATE -> tables.get(change.table()).put(change.id(), change.value());
            case DELETE -> tables.get(change.table()).remove(change.id());
            case TRUNCATE, CREATE -> tables.put(change.table(), new TreeMap<>());
            case DROP -> tables.remove(change.table());
        }
    }

    World committing(Work work) {
        return new World(
                apply(tables, work.changes()), prepared, streamLength + 1, Math.max(lastSerial, work.lastSerial()));
    }

    World preparing(String name, Work work) {
        Map<String, Work> more = new TreeMap<>(prepared);
        more.put(name, work);
        return new World(tables, more, streamLength, lastSerial);
    }

    World forgetting(String name) {
        Map<String, Work> fewer = new TreeMap<>(prepared);
        fewer.remove(name);
        return new World(tables, fewer, streamLength, lastSerial);
    }
}
