package gajah.sql.function.regex;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The automata of a pattern and of its parts, made on first use. Threads may share it. */
final class Automata {
    private static final int MAX_KEPT = 256;
    private static final int ASCII = 128;

    private record Key(RegexNode node, boolean backwards) {}

    private final Map<Key, Automaton> automata = new ConcurrentHashMap<>();
    private final Map<RegexNode, Automaton.Test> tests = new ConcurrentHashMap<>();

    Automaton of(RegexNode node, boolean backwards) {
        Key key = new Key(node, backwards);
        Automaton automaton = automata.get(key);
        if (automaton == null) {
            automaton = new Automaton(node, backwards, this::test);
            if (automata.size() < MAX_KEPT) {
                automata.put(key, automaton);
            }
        }
        return automaton;
    }

    private Automaton.Test test(RegexNode node) {
        if (node instanceof RegexNode.Lookaround look) {
            Automaton body = of(look.body(), look.behind());
            return (text, at, environment) -> body.lengths(text, at, look.behind() ? 0 : text.length, true, environment)
                            .isEmpty()
                    == look.negated();
        }
        return tests.computeIfAbsent(node, Automata::leafTest);
    }

    /** joni knows the sets and the constraints. What it says of an ASCII character is remembered, as 1 or -1. */
    private static Automaton.Test leafTest(RegexNode leaf) {
        Backtracker backtracker = new Backtracker(leaf);
        if (!(leaf instanceof RegexNode.Atom)) {
            return backtracker::matchesAt;
        }
        byte[] known = new byte[ASCII];
        return (text, at, environment) -> {
            if (text[at] >= 0 && known[text[at]] != 0) {
                return known[text[at]] > 0;
            }
            boolean matches = backtracker.matchesAt(text, at, environment);
            if (text[at] >= 0) {
                known[text[at]] = (byte) (matches ? 1 : -1);
            }
            return matches;
        };
    }
}
