package gajah.sql.search;

import gajah.sql.type.TsQuery;
import gajah.sql.type.TsText;
import java.util.function.Function;

/** Reads what people type into a search box: words, "phrases", or, and a minus sign for not. Nothing is an error. */
final class WebSearch {
    private final String text;
    private int at;

    private WebSearch(String text) {
        this.text = text;
    }

    /** The function makes a phrase of some words. */
    static TsQuery parse(String text, Function<String, TsQuery> phrases) {
        WebSearch in = new WebSearch(text);
        TsQuery any = TsQuery.Empty.QUERY;
        TsQuery all = in.operand(phrases);
        while (in.skipSeparators()) {
            if (in.acceptOr()) {
                any = QueryFunctions.or(any, all);
                all = TsQuery.Empty.QUERY;
            }
            all = QueryFunctions.and(all, in.operand(phrases));
        }
        return QueryFunctions.or(any, all);
    }

    private TsQuery operand(Function<String, TsQuery> phrases) {
        int negations = 0;
        for (; skipSeparators() && text.charAt(at) == '-'; at++) {
            negations++;
        }
        if (at == text.length()) {
            return TsQuery.Empty.QUERY;
        }
        boolean quoted = text.charAt(at) == '"';
        int start = at++;
        while (at < text.length() && text.charAt(at) != '"' && (quoted || !(isSeparator() || text.charAt(at) == ':'))) {
            at++;
        }
        TsQuery query = phrases.apply(text.substring(quoted ? start + 1 : start, at));
        at += quoted && at < text.length() ? 1 : 0;
        for (; negations > 0; negations--) {
            query = QueryFunctions.not(query);
        }
        return query;
    }

    /** It is a word like any other unless something follows it. */
    private boolean acceptOr() {
        int after = at + 2;
        if (after >= text.length() || !text.regionMatches(true, at, "or", 0, 2)) {
            return false;
        }
        int next = text.codePointAt(after);
        int rest = after + 1;
        while (rest < text.length() && Character.isWhitespace(text.charAt(rest))) {
            rest++;
        }
        if (next == '-' || next == '_' || Character.isLetterOrDigit(next) || rest == text.length()) {
            return false;
        }
        at = after;
        return true;
    }

    private boolean isSeparator() {
        return Character.isWhitespace(text.charAt(at)) || TsText.OPERATORS.indexOf(text.charAt(at)) >= 0;
    }

    private boolean skipSeparators() {
        while (at < text.length() && isSeparator()) {
            at++;
        }
        return at < text.length();
    }
}
