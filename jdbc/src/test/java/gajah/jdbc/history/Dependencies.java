package gajah.jdbc.history;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The dependencies between the transactions of a history, after Adya. A list's final value gives the order of its
 * versions, so each edge is known for certain. Making them fails on what no level allows: a lost, undone or partly
 * visible append, or a transaction that does not see its own.
 */
final class Dependencies {
    /** Which cycles count. */
    enum Cycles {
        /** Read committed forbids these. */
        WITHOUT_MISSED_WRITES,
        /** Snapshot isolation forbids these. */
        WITHOUT_TWO_MISSED_WRITES_IN_A_ROW,
        ALL
    }

    private enum Kind {
        /** The later one overwrote or read the earlier one's append. */
        SAW,
        /** The later one appended the first value that the earlier one did not see. */
        MISSED,
        SAME_CLIENT
    }

    private record Edge(int from, int to, Kind kind) {}

    private final List<Committed> history;
    private final Map<Integer, Integer> writers = new HashMap<>();
    private final List<Edge> edges = new ArrayList<>();

    /** Each client's transactions are in their order. */
    Dependencies(List<Committed> history, Map<Integer, List<Integer>> finalLists) {
        this.history = history;
        Map<Integer, List<Integer>> appended = new HashMap<>();
        for (int at = 0; at < history.size(); at++) {
            for (Committed.Append append : history.get(at).appends()) {
                writers.put(append.value(), at);
                appended.computeIfAbsent(append.key(), key -> new ArrayList<>()).add(append.value());
            }
            if (at > 0 && history.get(at - 1).client() == history.get(at).client()) {
                add(at - 1, at, Kind.SAME_CLIENT);
            }
        }
        require(appended.keySet().equals(finalLists.keySet()), "a row was lost, or never committed", appended.size());
        finalLists.forEach((key, list) -> addWrites(list, appended.get(key)));
        for (int at = 0; at < history.size(); at++) {
            for (Committed.Read read : history.get(at).reads()) {
                addRead(at, read, finalLists.getOrDefault(read.key(), List.of()));
            }
        }
    }

    private void addWrites(List<Integer> list, List<Integer> appended) {
        require(
                list.size() == appended.size() && list.containsAll(appended),
                "a list is not made of the committed appends",
                List.of(list, appended));
        for (int place = 1; place < list.size(); place++) {
            add(writers.get(list.get(place - 1)), writers.get(list.get(place)), Kind.SAW);
        }
    }

    private void addRead(int reader, Committed.Read read, List<Integer> last) {
        List<Integer> seen = read.values();
        int others = seen.size() - read.own().size();
        require(
                others >= 0 && seen.subList(others, seen.size()).equals(read.own()),
                "a transaction missed its own appends",
                read);
        require(
                others <= last.size() && seen.subList(0, others).equals(last.subList(0, others)),
                "a read saw what was never committed",
                List.of(read, last));
        Integer before = others == 0 ? null : writers.get(last.get(others - 1));
        Integer after = others == last.size() ? null : writers.get(last.get(others));
        require(before == null || !before.equals(after), "a read saw part of a transaction", List.of(read, last));
        if (before != null) {
            add(before, reader, Kind.SAW);
        }
        if (after != null) {
            add(reader, after, Kind.MISSED);
        }
    }

    private void add(int from, int to, Kind kind) {
        if (from != to) {
            edges.add(new Edge(from, to, kind));
        }
    }

    private static void require(boolean holds, String otherwise, Object evidence) {
        if (!holds) {
            throw new AssertionError(otherwise + ": " + evidence);
        }
    }

    /** The transactions of one such cycle, last first; none if there is no cycle. */
    List<Committed> find(Cycles cycles) {
        // Each transaction has a second node, for arriving by a missed write, which no missed write leaves.
        List<List<Integer>> successors = new ArrayList<>();
        int[] incoming = new int[2 * history.size()];
        for (int node = 0; node < incoming.length; node++) {
            successors.add(new ArrayList<>(2));
        }
        for (Edge edge : edges) {
            boolean missed = edge.kind() == Kind.MISSED;
            if (cycles == Cycles.ALL ? edge.kind() != Kind.SAME_CLIENT : !missed) {
                successors.get(2 * edge.from()).add(2 * edge.to());
                successors.get(2 * edge.from() + 1).add(2 * edge.to());
            } else if (missed && cycles == Cycles.WITHOUT_TWO_MISSED_WRITES_IN_A_ROW) {
                successors.get(2 * edge.from()).add(2 * edge.to() + 1);
            }
        }
        successors.forEach(targets -> targets.forEach(target -> incoming[target]++));
        removeAcyclic(successors, incoming);
        return cycleAmong(successors, incoming);
    }

    private static void removeAcyclic(List<List<Integer>> successors, int[] incoming) {
        ArrayDeque<Integer> free = new ArrayDeque<>();
        for (int node = 0; node < incoming.length; node++) {
            if (incoming[node] == 0) {
                free.add(node);
            }
        }
        while (!free.isEmpty()) {
            for (int target : successors.get(free.remove())) {
                if (--incoming[target] == 0) {
                    free.add(target);
                }
            }
        }
    }

    /** Each node that is left has a predecessor that is left, so walking backwards must come round. */
    private List<Committed> cycleAmong(List<List<Integer>> successors, int[] incoming) {
        Map<Integer, Integer> predecessors = new TreeMap<>();
        for (int node = 0; node < incoming.length; node++) {
            for (int target : incoming[node] > 0 ? successors.get(node) : List.<Integer>of()) {
                predecessors.put(target, node);
            }
        }
        if (predecessors.isEmpty()) {
            return List.of();
        }
        Set<Integer> walked = new LinkedHashSet<>();
        int node = predecessors.keySet().iterator().next();
        while (walked.add(node)) {
            node = predecessors.get(node);
        }
        List<Integer> path = List.copyOf(walked);
        return path.subList(path.indexOf(node), path.size()).stream()
                .map(member -> history.get(member / 2))
                .toList();
    }
}
