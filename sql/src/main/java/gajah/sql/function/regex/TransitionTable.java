package gajah.sql.function.regex;

import gajah.sql.type.Environment;
import gajah.sql.type.codec.Utf8;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a pattern occurs with one look-up for each character, by remembering the steps of its automaton as texts
 * call for them. It is of bounded size, and gives no answer for a text that needs more. Threads may share it.
 */
final class TransitionTable {
    private static final int ASCII = 128;
    private static final int FEW_EXITS = 4;
    private static final int MAX_ROWS = 200;
    private static final int MAX_OTHER_STEPS = 2000;
    private static final int BYTES_BETWEEN_CHECKS = 1 << 16;

    /** Only the ends of a text are tested for, so these three offsets stand for all places in all texts. */
    private static final byte[] SAMPLE = {'a', 'a'};

    private static final int START = 0;
    private static final int INSIDE = 1;
    private static final int END = 2;

    /** A set of the automaton's states. A thread that misses another's step only asks for it again. */
    private static final class Row {
        final @Nullable Row[] afterAscii = new Row[ASCII];
        final Map<Integer, Row> afterOthers = new ConcurrentHashMap<>();
        final BitSet waiting;
        final boolean matchesAtEnd;
        /** Whether the rest of the text cannot change that. */
        final boolean settled;

        /** How many ASCII characters are known to lead elsewhere. Only a hint. */
        int exits;

        Row(BitSet waiting, boolean matchesAtEnd) {
            this.waiting = waiting;
            this.matchesAtEnd = matchesAtEnd;
            settled = waiting.get(Automaton.ACCEPT) || (waiting.isEmpty() && !matchesAtEnd);
        }

        /** Passes the characters that lead back here, where no look-up has to wait for the one before it. */
        int skip(byte[] text, int from, int to) {
            int at = from;
            while (at < to && text[at] >= 0 && afterAscii[text[at]] == this) {
                at++;
            }
            return at;
        }
    }

    private final Automaton automaton;
    private final Row first;

    /** By the states that a step enters. Guarded by this, as is the count. */
    private final Map<BitSet, Row> rows = new HashMap<>();

    private int otherSteps;

    TransitionTable(Automaton automaton, Environment environment) {
        this.automaton = automaton;
        BitSet waiting = automaton.reached(new BitSet(), SAMPLE, START, environment);
        first = new Row(waiting, waiting.get(Automaton.ACCEPT) || matchesAtEnd(new BitSet(), environment));
    }

    /** Whether a step depends on nothing but the character, and on being at an end of the text. */
    static boolean suits(RegexNode root) {
        return !root.has(node -> node instanceof RegexNode.Lookaround
                || node instanceof RegexNode.BackReference
                || (node instanceof RegexNode.Constraint place && !place.isAnEndOfText()));
    }

    /** Null if the table cannot tell. */
    @Nullable
    Boolean occursIn(byte[] text, Environment environment) {
        if (text.length == 0) {
            return null;
        }
        Row row = first;
        int at = 0;
        while (at < text.length && !row.settled) {
            environment.checkInterrupt();
            int end = at + Math.min(text.length - at, BYTES_BETWEEN_CHECKS);
            while (at < end && !row.settled) {
                if (row.exits <= FEW_EXITS) {
                    at = row.skip(text, at, end - 1);
                }
                byte lead = text[at];
                Row next = lead >= 0 ? row.afterAscii[lead] : row.afterOthers.get(Utf8.codePointAt(text, at));
                row = next != null ? next : learn(row, text, at, environment);
                if (row == null) {
                    return null;
                }
                at += lead >= 0 ? 1 : Utf8.sequenceLength(lead);
            }
        }
        return row.matchesAtEnd;
    }

    private synchronized @Nullable Row learn(Row row, byte[] text, int at, Environment environment) {
        if (rows.size() == MAX_ROWS || (text[at] < 0 && otherSteps == MAX_OTHER_STEPS)) {
            return null;
        }
        Row next = rows.computeIfAbsent(
                automaton.after(row.waiting, text, at, environment),
                entered -> new Row(
                        automaton.reached(entered, SAMPLE, INSIDE, environment), matchesAtEnd(entered, environment)));
        if (text[at] >= 0) {
            row.afterAscii[text[at]] = next;
            row.exits += next == row ? 0 : 1;
        } else {
            row.afterOthers.put(Utf8.codePointAt(text, at), next);
            otherSteps++;
        }
        return next;
    }

    private boolean matchesAtEnd(BitSet entered, Environment environment) {
        return automaton.reached(entered, SAMPLE, END, environment).get(Automaton.ACCEPT);
    }
}
