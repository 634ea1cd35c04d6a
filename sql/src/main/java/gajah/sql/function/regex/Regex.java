package gajah.sql.function.regex;

import gajah.sql.function.regex.RegexNode.Atom;
import gajah.sql.function.regex.RegexNode.Repeat;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.Utf8;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A compiled pattern. Threads may share it. */
public final class Regex {
    /** How many steps backtracking may need at worst. */
    private static final double MAX_STEPS = 1 << 24;

    /** A step may compare so many bytes of a literal, during which joni cannot be stopped. */
    private static final double BYTES_PER_STEP = 64;

    private static final int MAX_PATTERN_BYTES = 1 << 18;

    /** A table costs more to begin than a few searches do. */
    private static final int BYTES_BEFORE_TABLE = 4096;

    /** Keeps each step that a table learns short. */
    private static final int MAX_TABLED_STATES = 1000;

    private final RegexNode root;
    private final int groups;
    private final Automata automata = new Automata();
    /** Null if it would never be used. */
    private final @Nullable Backtracker backtracker;
    /** The longest text, in bytes, that is left to the backtracker. */
    private final int backtrackedLength;
    /** Whether the first match that backtracking finds is the one to take, with its groups. */
    private final boolean takesFirst;

    private final boolean refersBack;

    private final boolean suitsTable;
    private volatile @Nullable TransitionTable table;
    /** How much text has been searched without one. Threads may lose each other's additions. */
    private int searchedBytes;

    private Regex(byte[] pattern, int options) {
        if (pattern.length > MAX_PATTERN_BYTES) {
            throw RegexScanner.tooComplex();
        }
        RegexParser parser = new RegexParser(Utf8.decode(pattern), options);
        root = parser.parse();
        groups = parser.groups();
        refersBack = root.has(node -> node instanceof RegexNode.BackReference);
        boolean safe = !root.has(Regex::defeatsBacktracking);
        // Each loop, and the search itself, may try every length with every choice of the others.
        int loops = count(root, node -> node instanceof Repeat repeat && repeat.max() - repeat.min() > 1);
        double stepsForLoops = MAX_STEPS
                / Math.max(1, pattern.length / BYTES_PER_STEP)
                / Math.pow(2, count(root, Regex::chooses) - loops);
        backtrackedLength = (int) Math.pow(stepsForLoops, 1.0 / (loops + 1));
        backtracker = !refersBack && safe && backtrackedLength > 1 ? new Backtracker(root) : null;
        takesFirst = !(root.mixesPreferences() || root.has(Regex::branches));
        suitsTable = TransitionTable.suits(root) && spelledOut(root) <= MAX_TABLED_STATES;
    }

    public static Regex cached(Environment environment, byte[] pattern, int options) {
        Regex regex = environment.compiled().find(Regex.class, pattern, options);
        return regex != null ? regex : environment.compiled().add(pattern, options, new Regex(pattern, options));
    }

    private static boolean chooses(RegexNode node) {
        return node instanceof RegexNode.Choice || (node instanceof Repeat repeat && repeat.min() < repeat.max());
    }

    /** The most such nodes that one path meets. */
    private static int count(RegexNode node, Predicate<RegexNode> test) {
        int count = 0;
        for (RegexNode part : node.parts()) {
            count = node instanceof RegexNode.Choice ? Math.max(count, count(part, test)) : count + count(part, test);
        }
        return test.test(node) ? count + 1 : count;
    }

    /** About how many states its automaton has. */
    private static double spelledOut(RegexNode node) {
        double size = 1;
        for (RegexNode part : node.parts()) {
            size += spelledOut(part);
        }
        return node instanceof Repeat repeat
                ? size * Math.max(1, repeat.max() == RegexNode.UNBOUNDED ? repeat.min() : repeat.max())
                : size;
    }

    private static boolean defeatsBacktracking(RegexNode node) {
        boolean repeatsOrLooksBehind = node instanceof Repeat repeat
                ? repeat.max() > 1
                : node instanceof RegexNode.Lookaround look && look.behind();
        return repeatsOrLooksBehind
                && node.parts()
                        .getFirst()
                        .has(
                                node instanceof Repeat
                                        ? Regex::chooses
                                        : part -> !(part instanceof Atom || part instanceof RegexNode.Sequence));
    }

    /** Whether it is a choice other than how often to take one character. */
    private static boolean branches(RegexNode node) {
        return chooses(node) && !(node instanceof Repeat repeat && repeat.body() instanceof Atom);
    }

    public boolean occursIn(byte[] text, Environment environment) {
        TransitionTable known = table == null && suitsTable ? tableIfWorthIt(text, environment) : table;
        if (known != null && known.occursIn(text, environment) instanceof Boolean occurs) {
            return occurs;
        }
        return refersBack ? find(text, 0, environment) != null : search(text, 0, environment) >= 0;
    }

    private @Nullable TransitionTable tableIfWorthIt(byte[] text, Environment environment) {
        searchedBytes += Math.min(text.length, BYTES_BEFORE_TABLE);
        if (searchedBytes >= BYTES_BEFORE_TABLE) {
            table = new TransitionTable(automata.of(root, false), environment);
        }
        return table;
    }

    private int search(byte[] text, int from, Environment environment) {
        return backtracker != null && text.length - from <= backtrackedLength
                ? backtracker.search(text, from, environment)
                : automata.of(root, false).search(text, from, environment);
    }

    /** The first match that starts at a byte offset or later. */
    @Nullable
    Match find(byte[] text, int from, Environment environment) {
        if (from > text.length) {
            return null;
        }
        if (refersBack) {
            return new ReferenceMatcher(automata, text, groups, environment).find(root, from);
        }
        if (backtracker != null && takesFirst && text.length - from <= backtrackedLength) {
            return backtracker.find(text, from, environment);
        }
        int start = search(text, from, environment);
        return start < 0 ? null : new Dissection(automata, text, groups, environment).match(root, start);
    }
}
