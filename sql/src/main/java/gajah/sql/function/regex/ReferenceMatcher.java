package gajah.sql.function.regex;

import gajah.sql.function.regex.RegexNode.BackReference;
import gajah.sql.function.regex.RegexNode.Preference;
import gajah.sql.function.regex.RegexNode.Repeat;
import gajah.sql.function.regex.RegexNode.Sequence;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.Utf8;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Matches a pattern that has back references, by PostgreSQL's rules. The automata take a reference for anything that
 * its group could match. Each stretch that they propose, in order of preference, is divided among the parts, and kept
 * if the references then hold.
 */
final class ReferenceMatcher {
    /** A round of a repetition: where it starts, and the lengths that are still to be tried for it. */
    private record Round(int start, BitSet lengths) {}

    private final Automata automata;
    private final byte[] text;
    private final Environment environment;
    private final int[] bounds;

    ReferenceMatcher(Automata automata, byte[] text, int groups, Environment environment) {
        this.automata = automata;
        this.text = text;
        this.environment = environment;
        bounds = new int[2 * groups + 2];
    }

    @Nullable
    Match find(RegexNode root, int from) {
        RegexNode whole = new RegexNode.Capture(root, 0);
        for (int at = from; at <= text.length; ) {
            int start = automata.of(root, false).search(text, at, environment);
            if (start < 0) {
                break;
            }
            BitSet lengths = lengths(root, start, text.length);
            while (!lengths.isEmpty()) {
                Arrays.fill(bounds, -1);
                if (matches(whole, start, start + take(lengths, root))) {
                    return new Match(text, bounds);
                }
            }
            at = start + (start < text.length ? Utf8.sequenceLength(text[start]) : 1);
        }
        return null;
    }

    /** A reference to a group that is set has just one length worth trying. */
    private BitSet lengths(RegexNode node, int from, int to) {
        if (node instanceof BackReference reference && !reference.ignoresCase()) {
            BitSet one = new BitSet();
            int length = bounds[2 * reference.group() + 1] - bounds[2 * reference.group()];
            one.set(length, length <= to - from);
            return one;
        }
        return automata.of(node, false).lengths(text, from, to, false, environment);
    }

    /** Removes the length that the node prefers. */
    private static int take(BitSet lengths, RegexNode node) {
        int length = node.preference() == Preference.SHORTEST ? lengths.nextSetBit(0) : lengths.length() - 1;
        lengths.clear(length);
        return length;
    }

    /** The node's automaton is known to accept the stretch. */
    private boolean matches(RegexNode node, int from, int to) {
        environment.checkInterrupt();
        if (!node.has(part -> part instanceof BackReference || part instanceof RegexNode.Capture)) {
            return true;
        }
        return switch (node) {
            case RegexNode.Capture(RegexNode body, int group) -> {
                boolean found = matches(body, from, to);
                bounds[2 * group] = found ? from : -1;
                bounds[2 * group + 1] = found ? to : -1;
                yield found;
            }
            case BackReference reference -> repeats(reference, from, to);
            case Sequence(List<RegexNode> parts) -> matchesInTurn(parts, from, to);
            case Repeat repeat -> matchesRounds(repeat, from, to);
            default -> node.parts().stream().anyMatch(branch -> fits(branch, from, to));
        };
    }

    private boolean fits(RegexNode node, int from, int to) {
        forget(node);
        boolean fits = lengths(node, from, to).get(to - from) && matches(node, from, to);
        if (!fits) {
            forget(node);
        }
        return fits;
    }

    private void forget(RegexNode node) {
        if (node instanceof RegexNode.Capture capture) {
            Arrays.fill(bounds, 2 * capture.group(), 2 * capture.group() + 2, -1);
        }
        node.parts().forEach(this::forget);
    }

    private boolean repeats(BackReference reference, int from, int to) {
        int start = bounds[2 * reference.group()];
        if (start < 0) {
            return false;
        }
        byte[] earlier = Arrays.copyOfRange(text, start, bounds[2 * reference.group() + 1]);
        byte[] here = Arrays.copyOfRange(text, from, to);
        return reference.ignoresCase()
                ? Arrays.equals(Utf8.changeCase(earlier, false), Utf8.changeCase(here, false))
                : Arrays.equals(earlier, here);
    }

    private boolean matchesInTurn(List<RegexNode> parts, int from, int to) {
        if (parts.size() == 1) {
            return fits(parts.getFirst(), from, to);
        }
        int end = Dissection.endOfPart(parts, 0);
        RegexNode first = end == 1 ? parts.getFirst() : new Sequence(parts.subList(0, end));
        Sequence rest = new Sequence(parts.subList(end, parts.size()));
        BitSet lengths = lengths(first, from, to);
        BitSet restLengths = automata.of(rest, true).lengths(text, to, from, false, environment);
        while (!lengths.isEmpty()) {
            int middle = from + take(lengths, first);
            if (restLengths.get(to - middle)) {
                forget(first);
                forget(rest);
                if (matches(first, from, middle) && matches(rest, middle, to)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A round is empty only if it has to be. Groups keep what they matched in the last one. */
    private boolean matchesRounds(Repeat repeat, int from, int to) {
        RegexNode body = repeat.body();
        if (repeat.min() > 0 && !body.has(BackReference.class::isInstance)) {
            return matchesInTurn(List.of(Dissection.fewer(repeat), body), from, to);
        }
        if (from == to) {
            if (body instanceof BackReference reference && repeat.max() > 0 && bounds[2 * reference.group()] < 0) {
                return false;
            }
            boolean tries = repeat.min() > 0 || (repeat.max() > 0 && body.preference() != Preference.SHORTEST);
            return (tries && fits(body, from, to)) || repeat.min() == 0;
        }
        Deque<Round> rounds = new ArrayDeque<>(List.of(new Round(from, lengths(body, from, to))));
        while (!rounds.isEmpty()) {
            Round round = rounds.getFirst();
            if (round.lengths.isEmpty()) {
                rounds.pop();
                continue;
            }
            int end = round.start + take(round.lengths, body);
            forget(body);
            boolean needed = rounds.size() <= repeat.min();
            if ((end > round.start || needed)
                    && (end == to || rounds.size() < repeat.max())
                    && matches(body, round.start, end)) {
                if (end == to && rounds.size() >= repeat.min()) {
                    return true;
                }
                rounds.push(new Round(end, lengths(body, end, to)));
            }
        }
        return false;
    }
}
