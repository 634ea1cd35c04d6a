package gajah.sql.function.regex;

import gajah.sql.function.regex.RegexNode.Preference;
import gajah.sql.function.regex.RegexNode.Repeat;
import gajah.sql.function.regex.RegexNode.Sequence;
import gajah.sql.type.Environment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Finds a match and its groups by PostgreSQL's rules. The whole is as long or as short as the pattern prefers. Within
 * it, each part in turn takes what it prefers of what leaves a match for the rest.
 */
final class Dissection {
    private final Automata automata;
    private final byte[] text;
    private final Environment environment;
    private final int[] bounds;

    Dissection(Automata automata, byte[] text, int groups, Environment environment) {
        this.automata = automata;
        this.text = text;
        this.environment = environment;
        bounds = new int[2 * groups + 2];
        Arrays.fill(bounds, -1);
    }

    /** Some match is known to begin at the offset. */
    Match match(RegexNode root, int start) {
        boolean shortest = root.preference() == Preference.SHORTEST;
        int length = automata.of(root, false)
                        .lengths(text, start, text.length, shortest, environment)
                        .length()
                - 1;
        divide(new RegexNode.Capture(root, 0), start, start + length);
        return new Match(text, bounds);
    }

    private BitSet lengths(RegexNode node, int from, int to) {
        return automata.of(node, false).lengths(text, from, to, false, environment);
    }

    private BitSet lengthsAtEnd(RegexNode node, int from, int to) {
        return automata.of(node, true).lengths(text, to, from, false, environment);
    }

    /** The node matches just this stretch. */
    private void divide(RegexNode node, int from, int to) {
        if (!node.captures()) {
            return;
        }
        switch (node) {
            case RegexNode.Capture(RegexNode body, int group) -> {
                bounds[2 * group] = from;
                bounds[2 * group + 1] = to;
                divide(body, from, to);
            }
            case Sequence(List<RegexNode> parts) -> divideSequence(parts, from, to);
            case Repeat repeat -> divideRepeat(repeat, from, to);
            default -> {
                for (RegexNode branch : node.parts()) {
                    if (lengths(branch, from, to).get(to - from)) {
                        divide(branch, from, to);
                        return;
                    }
                }
            }
        }
    }

    /** Neighbours without groups count as one part, as long as their preferences agree. */
    private void divideSequence(List<RegexNode> parts, int from, int to) {
        int at = from;
        for (int first = 0, end; first < parts.size(); first = end) {
            end = endOfPart(parts, first);
            RegexNode part = end == first + 1 ? parts.get(first) : new Sequence(parts.subList(first, end));
            int next = end == parts.size()
                    ? to
                    : cut(part, 0, lengthsAtEnd(new Sequence(parts.subList(end, parts.size())), at, to), at, to);
            divide(part, at, next);
            at = next;
        }
    }

    static int endOfPart(List<RegexNode> parts, int first) {
        Preference agreed = Preference.NONE;
        for (int end = first; end < parts.size(); end++) {
            RegexNode part = parts.get(end);
            Preference own = part.preference();
            if (part.has(node -> node instanceof RegexNode.Capture || node instanceof RegexNode.BackReference)
                    || part.mixesPreferences()
                    || (own != Preference.NONE && agreed != Preference.NONE && own != agreed)) {
                return Math.max(end, first + 1);
            }
            agreed = own == Preference.NONE ? agreed : own;
        }
        return parts.size();
    }

    /** Where a part ends, if it takes at least so many bytes and leaves one of the lengths that the rest can match. */
    private int cut(RegexNode part, int least, BitSet rest, int from, int to) {
        boolean shortest = part.preference() == Preference.SHORTEST;
        BitSet lengths = lengths(part, from, to);
        int length = shortest ? lengths.nextSetBit(least) : lengths.length() - 1;
        while (!rest.get(to - from - length)) {
            length = shortest ? lengths.nextSetBit(length + 1) : lengths.previousSetBit(length - 1);
            if (length < least) {
                throw new AssertionError("a match cannot be divided");
            }
        }
        return from + length;
    }

    /** Groups keep what they matched in the last round. */
    private void divideRepeat(Repeat repeat, int from, int to) {
        RegexNode body = repeat.body();
        if (repeat.min() > 0) {
            divide(body, cut(fewer(repeat), 0, lengthsAtEnd(body, from, to), from, to), to);
        } else if (from < to) {
            Repeat rest = fewer(repeat);
            BitSet restLengths = lengthsAtEnd(rest, from, to);
            int last = from;
            for (int end = cut(body, 1, restLengths, last, to); end < to; end = cut(body, 1, restLengths, last, to)) {
                last = end;
                if (rest.max() != RegexNode.UNBOUNDED) {
                    rest = fewer(rest);
                    restLengths = lengthsAtEnd(rest, last, to);
                }
            }
            divide(body, last, to);
        } else if (repeat.max() > 0
                && body.preference() != Preference.SHORTEST
                && lengths(body, from, to).get(0)) {
            divide(body, from, to);
        }
    }

    static Repeat fewer(Repeat repeat) {
        int max = repeat.max() == RegexNode.UNBOUNDED ? repeat.max() : repeat.max() - 1;
        return new Repeat(repeat.body(), Math.max(0, repeat.min() - 1), max, repeat.own());
    }
}
