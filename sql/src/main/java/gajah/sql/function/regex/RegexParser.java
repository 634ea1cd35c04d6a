package gajah.sql.function.regex;

import static gajah.sql.function.regex.RegexNode.Constraint.TEXT_END;
import static gajah.sql.function.regex.RegexNode.Constraint.TEXT_START;
import static gajah.sql.function.regex.RegexScanner.WORD;
import static gajah.sql.function.regex.RegexScanner.invalid;

import gajah.sql.function.regex.RegexNode.Atom;
import gajah.sql.function.regex.RegexNode.Preference;
import gajah.sql.type.codec.Ascii;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Parses an advanced, extended or basic regular expression. */
final class RegexParser {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_COUNT = 255;
    /** Given a bare \z, joni skips ahead by bytes, and may then miss a match after a character of several. */
    private final RegexScanner in;

    private final Map<Integer, RegexNode> closedGroups = new HashMap<>();
    private int groups;
    private int depth;
    private int lookaroundDepth;

    RegexParser(String pattern, int options) {
        in = new RegexScanner(pattern, options);
    }

    /** How many groups {@link #parse} found. */
    int groups() {
        return groups;
    }

    RegexNode parse() {
        readDirectors();
        if (!in.has(RegexOptions.LITERAL)) {
            return alternatives();
        }
        List<RegexNode> characters = new ArrayList<>();
        while (!in.atEnd()) {
            characters.add(new Atom(in.literal(in.next())));
        }
        return new RegexNode.Sequence(characters);
    }

    private void readDirectors() {
        if (in.has(RegexOptions.LITERAL)) {
            return;
        }
        if (in.accept("***=")) {
            in.options = RegexOptions.with(in.options, 'q');
        } else if (in.accept("***:")) {
            in.options &= ~(RegexOptions.BASIC | RegexOptions.EXTENDED);
        }
        if (in.isAdvanced() && Ascii.isLetter(in.peek(2)) && in.accept("(?")) {
            while (!in.accept(")")) {
                in.options = RegexOptions.with(in.options, in.next());
                if (in.options < 0) {
                    throw invalid("invalid embedded option");
                }
            }
        }
    }

    private boolean isBasic() {
        return in.has(RegexOptions.BASIC);
    }

    /** Grouping and bounds take a backslash in the basic syntax. */
    private String token(String symbol) {
        return isBasic() ? "\\" + symbol : symbol;
    }

    private boolean acceptAdvanced(String text) {
        return in.isAdvanced() && in.accept(text);
    }

    private RegexNode alternatives() {
        List<RegexNode> branches = new ArrayList<>();
        do {
            branches.add(branch());
        } while (!isBasic() && in.accept("|"));
        return branches.size() == 1 ? branches.getFirst() : new RegexNode.Choice(branches);
    }

    private RegexNode branch() {
        List<RegexNode> parts = new ArrayList<>();
        for (in.skipIgnored(); !endsBranch(); in.skipIgnored()) {
            String constraint = constraint(parts.isEmpty());
            RegexNode place = constraint != null ? new RegexNode.Constraint(constraint) : lookaround();
            parts.add(place != null ? place : quantified(atom()));
        }
        return parts.size() == 1 ? parts.getFirst() : new RegexNode.Sequence(parts);
    }

    private boolean endsBranch() {
        if (in.sees(token(")")) && depth == 0) {
            if (in.has(RegexOptions.EXTENDED)) {
                return false;
            }
            throw invalid("parentheses () not balanced");
        }
        return in.atEnd() || in.sees(token(")")) || (!isBasic() && in.sees("|"));
    }

    private @Nullable String constraint(boolean startsBranch) {
        boolean lines = in.has(RegexOptions.NEWLINE_ANCHORS);
        boolean endsBranch = in.peek(1) < 0 || (in.peek(1) == '\\' && in.peek(2) == ')');
        if ((!isBasic() || startsBranch) && in.accept("^")) {
            return lines ? "(?<![^\\n])" : TEXT_START;
        }
        if ((!isBasic() || endsBranch) && in.accept("$")) {
            return lines ? "(?![^\\n])" : TEXT_END;
        }
        if (in.accept("[[:<:]]") || (isBasic() ? in.accept("\\<") : acceptAdvanced("\\m"))) {
            return "(?<!" + WORD + ")(?=" + WORD + ")";
        }
        if (in.accept("[[:>:]]") || (isBasic() ? in.accept("\\>") : acceptAdvanced("\\M"))) {
            return "(?<=" + WORD + ")(?!" + WORD + ")";
        }
        return acceptAdvanced("\\y")
                ? "\\b"
                : acceptAdvanced("\\Y")
                        ? "\\B"
                        : acceptAdvanced("\\A") ? TEXT_START : acceptAdvanced("\\Z") ? TEXT_END : null;
    }

    private @Nullable RegexNode lookaround() {
        for (String opening : List.of("(?=", "(?!", "(?<=", "(?<!")) {
            if (acceptAdvanced(opening)) {
                lookaroundDepth++;
                RegexNode body = enclosed();
                lookaroundDepth--;
                return new RegexNode.Lookaround(body, opening.contains("<"), opening.contains("!"));
            }
        }
        return null;
    }

    private RegexNode enclosed() {
        if (++depth > MAX_DEPTH) {
            throw RegexScanner.tooComplex();
        }
        RegexNode body = alternatives();
        if (!in.accept(token(")"))) {
            throw invalid("parentheses () not balanced");
        }
        depth--;
        return body;
    }

    private RegexNode atom() {
        if (in.accept(token("("))) {
            if (acceptAdvanced("?:") || lookaroundDepth > 0) {
                return enclosed();
            }
            int group = ++groups;
            RegexNode body = enclosed();
            closedGroups.put(group, body);
            return new RegexNode.Capture(body, group);
        }
        if (seesBound() || (!isBasic() && (in.sees("*") || in.sees("+") || in.sees("?")))) {
            throw invalid("quantifier operand invalid");
        }
        int character = in.next();
        return switch (character) {
            case '.' -> new Atom(in.has(RegexOptions.NEWLINE_STOPS) ? "." : "(?m:.)");
            case '[' -> new Atom(in.bracket());
            case '\\' -> escape();
            default -> new Atom(in.literal(character));
        };
    }

    private RegexNode escape() {
        if (in.atEnd()) {
            throw RegexScanner.invalidEscape();
        }
        if (in.peek(0) >= '1' && in.peek(0) <= '9' && !in.has(RegexOptions.EXTENDED)) {
            int start = in.at;
            int group = in.digits(10, 1, isBasic() ? 1 : MAX_COUNT);
            if (in.at == start + 1 || group <= groups) {
                if (!closedGroups.containsKey(group) || lookaroundDepth > 0) {
                    throw invalid("invalid backreference number");
                }
                return new RegexNode.BackReference(
                        group,
                        in.has(RegexOptions.IGNORE_CASE),
                        Objects.requireNonNull(closedGroups.get(group)).likeness());
            }
            in.at = start;
        }
        if (!in.isAdvanced()) {
            return new Atom(in.literal(in.next()));
        }
        String set = RegexScanner.classEscape(in.peek(0));
        in.at += set == null ? 0 : 1;
        return new Atom(set == null ? in.literal(in.characterEscape()) : set);
    }

    private boolean seesBound() {
        return isBasic() ? in.sees("\\{") : in.sees("{") && Ascii.isDigit(in.peek(1));
    }

    private RegexNode quantified(RegexNode atom) {
        in.skipIgnored();
        int min = 0;
        int max = RegexNode.UNBOUNDED;
        boolean exact = false;
        if (!isBasic() && in.accept("+")) {
            min = 1;
        } else if (!isBasic() && in.accept("?")) {
            max = 1;
        } else if (seesBound() && in.accept(token("{"))) {
            min = count();
            exact = !in.accept(",");
            max = exact ? min : Ascii.isDigit(in.peek(0)) ? count() : max;
            if (in.atEnd()) {
                throw invalid("braces {} not balanced");
            }
            if (min > max || !in.accept(token("}"))) {
                throw invalid("invalid repetition count(s)");
            }
        } else if (!in.accept("*")) {
            return atom;
        }
        Preference own = acceptAdvanced("?") ? Preference.SHORTEST : Preference.LONGEST;
        return new RegexNode.Repeat(atom, min, max, exact || max == 0 ? Preference.NONE : own);
    }

    private int count() {
        int count = in.digits(10, 0, Integer.MAX_VALUE);
        if (count > MAX_COUNT) {
            throw invalid("invalid repetition count(s)");
        }
        return count;
    }
}
