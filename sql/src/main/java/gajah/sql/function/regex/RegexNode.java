package gajah.sql.function.regex;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** A parsed pattern. Its leaves are already in joni's syntax. */
sealed interface RegexNode {
    int UNBOUNDED = Integer.MAX_VALUE;

    enum Preference {
        NONE,
        LONGEST,
        SHORTEST
    }

    /** One character of a set. */
    record Atom(String syntax) implements RegexNode {}

    /** A test of a place, such as the start of a line. */
    record Constraint(String syntax) implements RegexNode {
        static final String TEXT_START = "\\A";
        static final String TEXT_END = "(?=\\z)";

        boolean isAnEndOfText() {
            return syntax.equals(TEXT_START) || syntax.equals(TEXT_END);
        }
    }

    /** Its likeness matches at least all that the group does, wherever it stands. */
    record BackReference(int group, boolean ignoresCase, RegexNode likeness) implements RegexNode {}

    record Lookaround(RegexNode body, boolean behind, boolean negated) implements RegexNode {}

    record Capture(RegexNode body, int group) implements RegexNode {}

    record Sequence(List<RegexNode> parts) implements RegexNode {}

    record Choice(List<RegexNode> parts) implements RegexNode {}

    /** A single count has no preference of its own, and leaves that to the body. */
    record Repeat(RegexNode body, int min, int max, Preference own) implements RegexNode {}

    default List<RegexNode> parts() {
        return switch (this) {
            case Lookaround look -> List.of(look.body);
            case Capture capture -> List.of(capture.body);
            case Repeat repeat -> List.of(repeat.body);
            default -> List.of();
        };
    }

    /** Whether the test holds for this node or any under it. */
    default boolean has(Predicate<RegexNode> test) {
        for (RegexNode part : parts()) {
            if (part.has(test)) {
                return true;
            }
        }
        return test.test(this);
    }

    /** The preference that this node brings itself, whatever is under it. */
    default Preference own() {
        return this instanceof Choice ? Preference.LONGEST : Preference.NONE;
    }

    /** Which match it takes: the first part that has a preference decides. */
    default Preference preference() {
        Preference preference = own();
        if (this instanceof Lookaround) {
            return preference;
        }
        for (RegexNode part : parts()) {
            preference = preference == Preference.NONE ? part.preference() : preference;
        }
        return preference;
    }

    default boolean mixesPreferences() {
        return has(node -> node.own() == Preference.LONGEST) && has(node -> node.own() == Preference.SHORTEST);
    }

    default boolean captures() {
        return has(node -> node instanceof Capture);
    }

    /** This node without its groups and its tests of places. */
    default RegexNode likeness() {
        return switch (this) {
            case Capture capture -> capture.body.likeness();
            case Sequence sequence ->
                new Sequence(sequence.parts.stream().map(RegexNode::likeness).toList());
            case Choice choice ->
                new Choice(choice.parts.stream().map(RegexNode::likeness).toList());
            case Repeat repeat -> new Repeat(repeat.body.likeness(), repeat.min, repeat.max, repeat.own);
            default -> this instanceof Atom ? this : new Sequence(List.of());
        };
    }

    default String syntax() {
        StringJoiner inner = new StringJoiner(this instanceof Choice ? "|" : "");
        parts().forEach(part -> inner.add(part.syntax()));
        return switch (this) {
            case Lookaround look -> "(?" + (look.behind ? "<" : "") + (look.negated ? "!" : "=") + inner + ")";
            case Capture capture -> "(" + inner + ")";
            case Repeat repeat when repeat.min == repeat.max -> "(?:" + inner + "){" + repeat.min + "}";
            case Repeat repeat ->
                "(?:" + inner + "){" + repeat.min + "," + (repeat.max == UNBOUNDED ? "" : repeat.max)
                        + (repeat.own == Preference.SHORTEST ? "}?" : "}");
            default -> "(?:" + inner + ")";
        };
    }
}
