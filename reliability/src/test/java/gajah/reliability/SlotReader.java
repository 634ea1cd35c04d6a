package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A slot's consumer, which outlives crashes. It must get each transaction in order, and again only if unconfirmed. */
final class SlotReader {
    private static final Pattern CHANGE = Pattern.compile(
            "table public\\.(\\w+): (\\w+): (?:id\\[integer]:(?:(\\d+)|(-\\d+) label\\[text]:'(\\w+)))?");

    private final String name;
    private final boolean twoPhase;
    private final Map<String, List<String>> prepared = new HashMap<>();

    /** How many of the history's transactions are certainly confirmed, and how many may be. */
    private int confirmed;

    private int offered;

    /** No writer may have a transaction open. */
    SlotReader(Client client, History history, String name, boolean twoPhase) {
        this.name = name;
        this.twoPhase = twoPhase;
        client.run("select pg_create_logical_replication_slot('%s', 'test_decoding', false, %s)"
                .formatted(name, twoPhase));
        confirmed = history.stream.size();
        offered = confirmed;
    }

    void consume(Client client, History history) {
        List<List<String>> transactions = new ArrayList<>();
        List<String> changes = new ArrayList<>();
        String lastLsn = null;
        for (String row : client.run(
                "select lsn, left(data, 80) from pg_logical_slot_peek_changes('%s', null, null)".formatted(name))) {
            String line = row.substring(row.indexOf('|') + 1);
            // The name and the id, since a name is used again.
            String gid = line.substring(line.indexOf('\'') + 1);
            Matcher change = CHANGE.matcher(line);
            if (line.startsWith("BEGIN")) {
                changes = new ArrayList<>();
            } else if (change.lookingAt()) {
                changes.add(
                        change.group(2) + " " + change.group(1) + (change.group(3) == null ? "" : " " + change.group(3))
                                + (change.group(4) == null ? "" : " " + change.group(4) + " " + change.group(5)));
            } else {
                lastLsn = row.substring(0, row.indexOf('|'));
                if (twoPhase && line.startsWith("PREPARE TRANSACTION")) {
                    prepared.put(gid, changes);
                } else if (twoPhase && line.startsWith("COMMIT PREPARED")) {
                    transactions.add(prepared.get(gid));
                } else if (line.matches("COMMIT \\d+") && !changes.isEmpty()) {
                    transactions.add(changes);
                }
            }
        }
        offered = verify(transactions, history);
        history.wasStreamed(offered);
        if (lastLsn != null) {
            client.run("select pg_replication_slot_advance('%s', '%s')".formatted(name, lastLsn));
        }
        confirmed = offered;
    }

    /** Returns how far the history has now been sent. */
    private int verify(List<List<String>> transactions, History history) {
        int end = Math.min(offered + transactions.size(), history.stream.size());
        for (; end >= Math.max(history.durableStreamLength(), confirmed + transactions.size()); end--) {
            if (history.stream.subList(end - transactions.size(), end).equals(transactions)) {
                return end;
            }
        }
        assertThat(transactions).as("slot " + name).isEqualTo(history.stream.subList(confirmed, history.stream.size()));
        throw new AssertionError("slot " + name + " has a gap");
    }
}
