package gajah.sql.function.text;

import static gajah.sql.function.text.RegexScanner.WORD;
import static gajah.sql.function.text.RegexScanner.invalid;

import gajah.sql.type.Ascii;
import java.util.BitSet;

/** Turns an advanced, extended or basic regular expression into joni's syntax, and finds which match it prefers. */
final class RegexTranslator {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_COUNT = 255;
    private static final int UNBOUNDED = Integer.MAX_VALUE;
    private static final String WORD_START = "(?<!" + WORD + ")(?=" + WORD + ")";
    private static final String WORD_END = "(?<=" + WORD + ")(?!" + WORD + ")";

    enum Preference {
        NONE,
        LONGEST,
        SHORTEST
    }

    /** @param preference NONE if the first match that backtracking finds is to be taken */
    record Translation(String pattern, int groups, Preference preference) {}

    /** @param loops whether it holds a repetition of varying count */
    private record Part(Preference preference, boolean loops) {
        static final Part PLAIN = new Part(Preference.NONE, false);
    }

    private final RegexScanner in;
    private final StringBuilder out = new StringBuilder();
    private final BitSet closedGroups = new BitSet();
    private int groups;
    private int depth;
    private int lookaroundDepth;
    private boolean looksAhead;
    private boolean hasChoices;
    private boolean nestsLoops;

    private RegexTranslator(RegexScanner in) {
        this.in = in;
    }

    static Translation translate(String pattern, int options) {
        return new RegexTranslator(new RegexScanner(pattern, options)).translate();
    }

    private Translation translate() {
        readDirectors();
        if (in.has(RegexOptions.LITERAL)) {
            while (!in.atEnd()) {
                out.append(in.literal(in.next()));
            }
            return new Translation(out.toString(), 0, Preference.NONE);
        }
        Preference preference = alternatives().preference;
        // Trying every path through nested loops takes exponential time, and a limit on the end blinds a lookahead.
        boolean reconsider = hasChoices && !(preference == Preference.LONGEST ? nestsLoops : looksAhead);
        return new Translation(out.toString(), groups, reconsider ? preference : Preference.NONE);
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

    private Part alternatives() {
        Part part = branch();
        while (!isBasic() && in.accept("|")) {
            out.append('|');
            hasChoices = true;
            boolean loops = branch().loops;
            part = new Part(Preference.LONGEST, loops || part.loops);
        }
        return part;
    }

    private Part branch() {
        Preference preference = Preference.NONE;
        boolean loops = false;
        int start = in.at;
        for (in.skipIgnored(); !endsBranch(); in.skipIgnored()) {
            if (!constraint(in.at == start)) {
                int atomStart = out.length();
                boolean grouped = in.sees(token("("));
                Part part = quantified(atom(), atomStart, grouped);
                preference = preference == Preference.NONE ? part.preference : preference;
                loops |= part.loops;
            }
        }
        return new Part(preference, loops);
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

    /** Reads what matches a place and takes no quantifier, if that comes next. */
    private boolean constraint(boolean startsBranch) {
        boolean lines = in.has(RegexOptions.NEWLINE_ANCHORS);
        boolean endsBranch = in.peek(1) < 0 || (in.peek(1) == '\\' && in.peek(2) == ')');
        if ((!isBasic() || startsBranch) && in.accept("^")) {
            out.append(lines ? "(?<![^\\n])" : "\\A");
        } else if ((!isBasic() || endsBranch) && in.accept("$")) {
            out.append(lines ? "$" : "\\z");
        } else if (in.accept("[[:<:]]") || (isBasic() ? in.accept("\\<") : acceptAdvanced("\\m"))) {
            appendLookingAhead(WORD_START);
        } else if (in.accept("[[:>:]]") || (isBasic() ? in.accept("\\>") : acceptAdvanced("\\M"))) {
            appendLookingAhead(WORD_END);
        } else if (acceptAdvanced("\\y")) {
            out.append("\\b");
        } else if (acceptAdvanced("\\Y")) {
            out.append("\\B");
        } else if (acceptAdvanced("\\A")) {
            out.append("\\A");
        } else if (acceptAdvanced("\\Z")) {
            out.append("\\z");
        } else {
            return lookaround("(?=") || lookaround("(?!") || lookaround("(?<=") || lookaround("(?<!");
        }
        return true;
    }

    private void appendLookingAhead(String constraint) {
        looksAhead = true;
        out.append(constraint);
    }

    private boolean acceptAdvanced(String text) {
        return in.isAdvanced() && in.accept(text);
    }

    private boolean lookaround(String opening) {
        if (!acceptAdvanced(opening)) {
            return false;
        }
        looksAhead |= opening.indexOf('<') < 0;
        lookaroundDepth++;
        enclosed(opening);
        lookaroundDepth--;
        return true;
    }

    private Part enclosed(String opening) {
        if (++depth > MAX_DEPTH) {
            throw invalid("regular expression is too complex");
        }
        out.append(opening);
        Part part = alternatives();
        if (!in.accept(token(")"))) {
            throw invalid("parentheses () not balanced");
        }
        out.append(')');
        depth--;
        return part;
    }

    private Part atom() {
        if (in.accept(token("("))) {
            if (acceptAdvanced("?:") || lookaroundDepth > 0) {
                return enclosed("(?:");
            }
            int group = ++groups;
            Part part = enclosed("(");
            closedGroups.set(group);
            return part;
        }
        if (seesBound() || (!isBasic() && (in.sees("*") || in.sees("+") || in.sees("?")))) {
            throw invalid("quantifier operand invalid");
        }
        int character = in.next();
        out.append(
                switch (character) {
                    case '.' -> in.has(RegexOptions.NEWLINE_STOPS) ? "." : "(?m:.)";
                    case '[' -> in.bracket();
                    case '\\' -> escape();
                    default -> in.literal(character);
                });
        return Part.PLAIN;
    }

    private String escape() {
        if (in.atEnd()) {
            throw RegexScanner.invalidEscape();
        }
        if (in.peek(0) >= '1' && in.peek(0) <= '9' && !in.has(RegexOptions.EXTENDED)) {
            int start = in.at;
            int group = in.digits(10, 1, isBasic() ? 1 : MAX_COUNT);
            if (in.at == start + 1 || group <= groups) {
                if (!closedGroups.get(group) || lookaroundDepth > 0) {
                    throw invalid("invalid backreference number");
                }
                return (in.has(RegexOptions.IGNORE_CASE) ? "(?i:" : "(?:") + "\\k<" + group + ">)";
            }
            in.at = start;
        }
        if (!in.isAdvanced()) {
            return in.literal(in.next());
        }
        String set = RegexScanner.classEscape(in.peek(0));
        in.at += set == null ? 0 : 1;
        return set == null ? in.literal(in.characterEscape()) : set;
    }

    private boolean seesBound() {
        return isBasic() ? in.sees("\\{") : in.sees("{") && Ascii.isDigit(in.peek(1));
    }

    private Part quantified(Part atom, int atomStart, boolean grouped) {
        in.skipIgnored();
        int min;
        int max = UNBOUNDED;
        boolean exact = false;
        if (in.accept("*")) {
            min = 0;
        } else if (!isBasic() && in.accept("+")) {
            min = 1;
        } else if (!isBasic() && in.accept("?")) {
            min = 0;
            max = 1;
        } else if (seesBound() && in.accept(token("{"))) {
            min = count();
            exact = !in.accept(",");
            max = exact ? min : Ascii.isDigit(in.peek(0)) ? count() : UNBOUNDED;
            if (in.atEnd()) {
                throw invalid("braces {} not balanced");
            }
            if (min > max || !in.accept(token("}"))) {
                throw invalid("invalid repetition count(s)");
            }
        } else {
            return atom;
        }
        boolean lazy = acceptAdvanced("?");
        if (lazy && min == max && !exact) {
            // Such a bound only asks for the shortest match. Nothing but a quantifier is written with a comma.
            out.replace(atomStart, out.length(), out.substring(atomStart).replaceAll("(,\\d*})\\??", "$1?"));
        }
        out.insert(atomStart, "(?:").append("){").append(min);
        out.append(min == max ? "}" : "," + (max == UNBOUNDED ? "" : max) + (lazy ? "}?" : "}"));
        hasChoices |= lazy || (grouped && min < max);
        nestsLoops |= atom.loops && max > 1;
        Preference own = lazy ? Preference.SHORTEST : Preference.LONGEST;
        return new Part(
                max == 0 ? Preference.NONE : exact ? atom.preference : own, atom.loops || (min < max && max > 1));
    }

    private int count() {
        int count = in.digits(10, 0, Integer.MAX_VALUE);
        if (count > MAX_COUNT) {
            throw invalid("invalid repetition count(s)");
        }
        return count;
    }
}
