package gajah.sql.function.regex;

import gajah.sql.type.Environment;
import gajah.sql.type.codec.Utf8;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Thompson's automaton for a pattern, in which a back reference stands for its likeness. It follows all paths at once,
 * so its time is linear in the text. It may read backwards. Immutable.
 */
final class Automaton {
    private static final int MAX_STATES = 200_000;
    static final int ACCEPT = 0;
    private static final int CHARACTERS_BETWEEN_CHECKS = 256;

    /** A test of the character, or of the place, at an offset. */
    interface Test {
        boolean holds(byte[] text, int at, Environment environment);
    }

    /** A state with no test leads to both of its successors. */
    private record State(@Nullable Test test, boolean consumes, int next, int other) {}

    private final List<State> states = new ArrayList<>();
    private final boolean backwards;
    private final int start;

    Automaton(RegexNode node, boolean backwards, Function<RegexNode, Test> tests) {
        this.backwards = backwards;
        fork(ACCEPT, ACCEPT);
        start = build(node, ACCEPT, tests);
    }

    private int add(State state) {
        if (states.size() == MAX_STATES) {
            throw RegexScanner.tooComplex();
        }
        states.add(state);
        return states.size() - 1;
    }

    private int fork(int one, int other) {
        return add(new State(null, false, one, other));
    }

    /** Returns the state from which the node leads to {@code next}. */
    private int build(RegexNode node, int next, Function<RegexNode, Test> tests) {
        int entry = next;
        switch (node) {
            case RegexNode.Capture capture -> entry = build(capture.body(), next, tests);
            case RegexNode.BackReference reference -> entry = build(reference.likeness(), next, tests);
            case RegexNode.Sequence(List<RegexNode> parts) -> {
                entry = fork(next, next);
                for (RegexNode part : backwards ? parts : parts.reversed()) {
                    entry = build(part, entry, tests);
                }
            }
            case RegexNode.Choice(List<RegexNode> parts) -> {
                entry = build(parts.getFirst(), next, tests);
                for (RegexNode part : parts.subList(1, parts.size())) {
                    entry = fork(entry, build(part, next, tests));
                }
            }
            case RegexNode.Repeat repeat -> {
                int copies = repeat.min();
                entry = fork(next, next);
                if (repeat.max() == RegexNode.UNBOUNDED) {
                    int body = build(repeat.body(), entry, tests);
                    states.set(entry, new State(null, false, body, next));
                    entry = copies-- > 0 ? body : entry;
                }
                for (int i = repeat.min(); repeat.max() != RegexNode.UNBOUNDED && i < repeat.max(); i++) {
                    entry = fork(build(repeat.body(), entry, tests), next);
                }
                for (int i = 0; i < copies; i++) {
                    entry = build(repeat.body(), entry, tests);
                }
            }
            default -> entry = add(new State(tests.apply(node), node instanceof RegexNode.Atom, next, next));
        }
        return entry;
    }

    /** Where the first match starts, or -1. */
    int search(byte[] text, int from, Environment environment) {
        Run run = new Run(text, from, environment);
        run.enter(start, from);
        while (run.at < text.length && (run.accepted < 0 || (run.size > 0 && run.origins[0] < run.accepted))) {
            run.step();
            if (run.accepted < 0) {
                run.enter(start, run.at);
            }
        }
        return run.accepted;
    }

    /** The distances in bytes that matches cover from one offset towards another; if asked, only the least. */
    BitSet lengths(byte[] text, int from, int limit, boolean leastOnly, Environment environment) {
        BitSet lengths = new BitSet();
        Run run = new Run(text, from, environment);
        for (run.enter(start, from); ; run.step()) {
            if (run.visits[ACCEPT] == run.steps) {
                lengths.set(Math.abs(run.at - from));
            }
            if (run.at == limit || run.size == 0 || (leastOnly && run.accepted >= 0)) {
                return lengths;
            }
        }
    }

    /** The states that wait for a character, and the accepting one, that these and the start lead to at an offset. */
    BitSet reached(BitSet entered, byte[] text, int at, Environment environment) {
        Run run = new Run(text, at, environment);
        run.enter(start, at);
        entered.stream().forEach(state -> run.enter(state, at));
        BitSet reached = new BitSet();
        for (int i = 0; i < run.size; i++) {
            reached.set(run.waiting[i]);
        }
        reached.set(ACCEPT, run.accepted >= 0);
        return reached;
    }

    /** The states that the character at an offset takes these to. */
    BitSet after(BitSet waiting, byte[] text, int at, Environment environment) {
        BitSet entered = new BitSet();
        waiting.stream()
                .mapToObj(states::get)
                .filter(state -> state.test != null && state.test.holds(text, at, environment))
                .forEach(state -> entered.set(state.next));
        return entered;
    }

    /** The states that wait for the next character, each with the offset where its path began, in that order. */
    private final class Run {
        private final byte[] text;
        private final Environment environment;
        private final int[] visits = new int[states.size()];
        private final int[] pending = new int[states.size() + 1];
        private int[] waiting = new int[states.size()];
        private int[] origins = new int[states.size()];
        private int[] spareWaiting = new int[states.size()];
        private int[] spareOrigins = new int[states.size()];
        private int size;
        private int steps = 1;
        private int at;
        /** The first origin of any path that has reached the end. */
        private int accepted = -1;

        Run(byte[] text, int from, Environment environment) {
            this.text = text;
            this.environment = environment;
            at = from;
        }

        void enter(int first, int origin) {
            int depth = 0;
            pending[depth++] = first;
            while (depth > 0) {
                int index = pending[--depth];
                if (visits[index] == steps) {
                    continue;
                }
                visits[index] = steps;
                State state = states.get(index);
                if (index == ACCEPT) {
                    accepted = accepted < 0 ? origin : Math.min(accepted, origin);
                } else if (state.consumes) {
                    waiting[size] = index;
                    origins[size++] = origin;
                } else if (state.test == null) {
                    pending[depth++] = state.other;
                    pending[depth++] = state.next;
                } else if (state.test.holds(text, at, environment)) {
                    pending[depth++] = state.next;
                }
            }
        }

        void step() {
            if (steps++ % CHARACTERS_BETWEEN_CHECKS == 0) {
                environment.checkInterrupt();
            }
            int character = backwards ? Utf8.clip(text, 0, at, at - 1) : at;
            at = backwards ? character : at + Utf8.sequenceLength(text[at]);
            int[] before = waiting;
            int[] originsBefore = origins;
            int count = size;
            waiting = spareWaiting;
            origins = spareOrigins;
            spareWaiting = before;
            spareOrigins = originsBefore;
            size = 0;
            for (int i = 0; i < count; i++) {
                State state = states.get(before[i]);
                if (state.test != null && state.test.holds(text, character, environment)) {
                    enter(state.next, originsBefore[i]);
                }
            }
        }
    }
}
