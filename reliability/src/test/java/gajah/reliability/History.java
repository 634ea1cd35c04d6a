package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The worlds that a crash may leave: the last one known to be durable, and each one since. */
final class History {
    private final List<World> possible = new ArrayList<>(List.of(World.EMPTY));

    /** The decoded changes of each transaction, in commit order. */
    final List<List<String>> stream = new ArrayList<>();

    private World acknowledged = World.EMPTY;

    World newest() {
        return possible.getLast();
    }

    /** Call before the statement is sent, since one that fails may have taken effect. */
    void propose(World next, World.Work committed) {
        if (next.streamLength() > stream.size()) {
            stream.add(committed.inStream());
        }
        possible.add(next);
    }

    /** The statement was refused by a database that is still running. */
    void withdraw() {
        possible.removeLast();
        stream.subList(newest().streamLength(), stream.size()).clear();
    }

    /** The statement succeeded. */
    void confirm() {
        acknowledged = newest();
    }

    /** The whole log is flushed, so only a statement that failed is still in doubt. */
    void allIsDurable() {
        possible.subList(0, Math.max(0, possible.lastIndexOf(acknowledged))).clear();
    }

    /** A commit that a slot has sent must survive, even if it was asynchronous. */
    void wasStreamed(int length) {
        possible.removeIf(world -> world.streamLength() < length);
    }

    int durableStreamLength() {
        return possible.getFirst().streamLength();
    }

    /** Finds out which world a database holds, and fails if it is none of the possible ones. */
    World identify(Client client) {
        Map<Integer, String> shared = rows(client, World.SHARED);
        Set<String> prepared = new TreeSet<>(client.run("select gid from pg_prepared_xacts"));
        return possible.reversed().stream()
                .filter(world -> world.tables().get(World.SHARED).equals(shared)
                        && world.prepared().keySet().equals(prepared))
                .findFirst()
                .orElseThrow(() -> new AssertionError("a commit was lost, or is there in part; prepared: " + prepared));
    }

    /** Goes on from the world that a crash left. */
    void settle(World world) {
        possible.clear();
        possible.add(world);
        stream.subList(world.streamLength(), stream.size()).clear();
    }

    static void verify(Client client, World world) {
        assertThat(client.run("select tablename from pg_tables where schemaname = 'public' and tablename <> 'scratch'"))
                .as("tables")
                .containsExactlyInAnyOrderElementsOf(world.tables().keySet());
        world.tables().forEach((table, rows) -> {
            boolean locked = world.prepared().values().stream()
                    .anyMatch(work -> work.locksTable() && Writer.owns(work.writer(), table));
            if (!locked && !rows(client, table).equals(rows)) {
                throw new AssertionError("table " + table + " has other rows than were committed");
            }
        });
    }

    private static Map<Integer, String> rows(Client client, String table) {
        Map<Integer, String> rows = new TreeMap<>();
        for (String row : client.run("select id, label || ':' || pad from " + table)) {
            int bar = row.indexOf('|');
            if (rows.put(Integer.valueOf(row.substring(0, bar)), row.substring(bar + 1)) != null) {
                throw new AssertionError("table " + table + " has row " + row.substring(0, bar) + " twice");
            }
        }
        return rows;
    }
}
