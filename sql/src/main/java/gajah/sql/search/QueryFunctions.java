package gajah.sql.search;

import static gajah.sql.routine.Volatility.IMMUTABLE;
import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.setting.Setting;
import gajah.sql.type.Environment;
import gajah.sql.type.TsQuery;
import gajah.sql.type.TsQuery.Operator;
import gajah.sql.type.TsText;
import gajah.sql.type.TsVector;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes, combines and matches text search queries. */
public final class QueryFunctions {
    private QueryFunctions() {}

    @Builtin(value = "get_current_ts_config() -> regconfig", volatility = STABLE)
    public static int current(Context context) {
        return (int) (long) (Long) Types.REGCONFIG.parseBoxed(
                context.settings().text(Setting.DEFAULT_TEXT_SEARCH_CONFIG), Type.NO_TYPMOD, context);
    }

    /** The text's lexemes, joined by the operator. A phrase leaves room for the stop words between them. */
    private static TsQuery joined(
            Environment environment, int configuration, String text, Operator operator, int weights, boolean prefix) {
        TsQuery query = TsQuery.Empty.QUERY;
        int last = 0;
        for (Language.Word word : Language.of(configuration).read(text, environment)) {
            if (word.lexeme() != null) {
                TsQuery next = new TsQuery.Word(word.lexeme(), weights, prefix);
                query = last == 0 ? next : TsQuery.pair(operator, word.position() - last, query, next);
                last = word.position();
            }
        }
        return query;
    }

    @Builtin(value = "to_tsquery(regconfig, text) -> tsquery", volatility = IMMUTABLE)
    public static TsQuery parse(Environment environment, int configuration, String text) {
        return TsText.query(
                text,
                (word, weights, prefix) -> joined(environment, configuration, word, Operator.PHRASE, weights, prefix),
                environment);
    }

    @Builtin(value = "to_tsquery(text) -> tsquery", volatility = STABLE)
    public static TsQuery parseByDefault(Context context, String text) {
        return parse(context, current(context), text);
    }

    private static TsQuery whole(Environment environment, int configuration, String text, Operator operator) {
        return text.isEmpty()
                ? TsText.noticeEmpty(text, environment)
                : TsText.withoutStopWords(joined(environment, configuration, text, operator, 0, false), environment);
    }

    @Builtin(value = "plainto_tsquery(regconfig, text) -> tsquery", volatility = IMMUTABLE)
    public static TsQuery plain(Environment environment, int configuration, String text) {
        return whole(environment, configuration, text, Operator.AND);
    }

    @Builtin(value = "plainto_tsquery(text) -> tsquery", volatility = STABLE)
    public static TsQuery plainByDefault(Context context, String text) {
        return plain(context, current(context), text);
    }

    @Builtin(value = "phraseto_tsquery(regconfig, text) -> tsquery", volatility = IMMUTABLE)
    public static TsQuery phrase(Environment environment, int configuration, String text) {
        return whole(environment, configuration, text, Operator.PHRASE);
    }

    @Builtin(value = "phraseto_tsquery(text) -> tsquery", volatility = STABLE)
    public static TsQuery phraseByDefault(Context context, String text) {
        return phrase(context, current(context), text);
    }

    @Builtin(value = "websearch_to_tsquery(regconfig, text) -> tsquery", volatility = IMMUTABLE)
    public static TsQuery web(Environment environment, int configuration, String text) {
        return text.isBlank()
                ? TsText.noticeEmpty(text, environment)
                : TsText.withoutStopWords(
                        WebSearch.parse(
                                text, words -> joined(environment, configuration, words, Operator.PHRASE, 0, false)),
                        environment);
    }

    @Builtin(value = "websearch_to_tsquery(text) -> tsquery", volatility = STABLE)
    public static TsQuery webByDefault(Context context, String text) {
        return web(context, current(context), text);
    }

    static TsQuery combine(Operator operator, int distance, TsQuery left, TsQuery right) {
        TsQuery both = TsQuery.pair(operator, distance, left, right);
        return left instanceof TsQuery.Empty ? right : right instanceof TsQuery.Empty ? left : both;
    }

    @Builtin(value = "tsquery_and(tsquery, tsquery) -> tsquery", operator = "&&")
    public static TsQuery and(TsQuery left, TsQuery right) {
        return combine(Operator.AND, 0, left, right);
    }

    @Builtin(value = "tsquery_or(tsquery, tsquery) -> tsquery", operator = "||")
    public static TsQuery or(TsQuery left, TsQuery right) {
        return combine(Operator.OR, 0, left, right);
    }

    @Builtin(value = "tsquery_phrase(tsquery, tsquery) -> tsquery", operator = "<->")
    public static TsQuery followedBy(TsQuery left, TsQuery right) {
        return followedAt(left, right, 1);
    }

    @Builtin("tsquery_phrase(tsquery, tsquery, int4) -> tsquery")
    public static TsQuery followedAt(TsQuery left, TsQuery right, int distance) {
        return combine(Operator.PHRASE, distance, left, right);
    }

    @Builtin(value = "tsquery_not(tsquery) -> tsquery", operator = "!!")
    public static TsQuery not(TsQuery query) {
        return query instanceof TsQuery.Empty ? query : TsQuery.not(query);
    }

    @Builtin(value = "tsq_mcontains(tsquery, tsquery)", operator = "@>")
    public static boolean contains(TsQuery whole, TsQuery part) {
        return texts(whole).containsAll(texts(part));
    }

    @Builtin(value = "tsq_mcontained(tsquery, tsquery)", operator = "<@")
    public static boolean isContained(TsQuery part, TsQuery whole) {
        return contains(whole, part);
    }

    private static Set<String> texts(TsQuery query) {
        return query.words().stream().map(word -> Utf8.decode(word.text())).collect(Collectors.toSet());
    }

    @Builtin("numnode(tsquery)")
    public static int nodeCount(TsQuery query) {
        return query.nodes().size();
    }

    @Builtin(value = "querytree(tsquery)", volatility = IMMUTABLE)
    public static String indexable(Environment environment, TsQuery query) {
        TsQuery part = query.positivePart();
        return part instanceof TsQuery.Empty && !(query instanceof TsQuery.Empty)
                ? "T"
                : Types.TSQUERY.formatBoxed(part, environment);
    }

    @Comparisons("tsquery_(tsquery, tsquery)")
    @Builtin("tsquery_cmp(tsquery, tsquery)")
    public static int compare(TsQuery left, TsQuery right) {
        return Integer.signum(Types.TSQUERY.compare(Values.ofBoxed(left), 0, Values.ofBoxed(right), 0));
    }

    @Builtin(value = "ts_match_vq(tsvector, tsquery)", operator = "@@")
    public static boolean matches(TsVector document, TsQuery query) {
        return Matcher.of(document).matches(query);
    }

    @Builtin(value = "ts_match_qv(tsquery, tsvector)", operator = "@@")
    public static boolean isMatchedBy(TsQuery query, TsVector document) {
        return matches(document, query);
    }

    @Builtin(value = "ts_match_tq(text, tsquery)", operator = "@@", volatility = STABLE)
    public static boolean textMatches(Context context, String text, TsQuery query) {
        return matches(VectorFunctions.ofTextByDefault(context, text), query);
    }

    @Builtin(value = "ts_match_tt(text, text)", operator = "@@", volatility = STABLE)
    public static boolean textMatchesWords(Context context, String text, String words) {
        return textMatches(context, text, plainByDefault(context, words));
    }
}
