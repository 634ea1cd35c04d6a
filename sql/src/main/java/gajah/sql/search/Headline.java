package gajah.sql.search;

import static gajah.sql.routine.Volatility.IMMUTABLE;
import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.type.Environment;
import gajah.sql.type.TsQuery;
import gajah.sql.type.TsVector;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode;
import gajah.sql.type.json.JsonParser;
import gajah.sql.type.json.JsonText;
import gajah.sql.type.json.Jsonb;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Picks the passages of a text that best show why it matches a query, and marks the query's words in them. */
public final class Headline {
    /** Tokens by their indexes, both included. */
    private record Stretch(int first, int last) {
        boolean overlaps(Stretch other) {
            return first <= other.last && other.first <= last;
        }
    }

    private final Environment environment;
    private final List<Language.Word> tokens;
    private final TsQuery query;
    private final HeadlineOptions options;
    private final BitSet hits = new BitSet();
    private final BitSet shown = new BitSet();

    /** How many words, and how many hits, come before each token. */
    private final int[] wordsBefore;

    private final int[] hitsBefore;

    private Headline(Environment environment, int configuration, String text, TsQuery query, HeadlineOptions options) {
        this.environment = environment;
        this.query = query;
        this.options = options;
        tokens = Language.of(configuration).read(text, environment);
        wordsBefore = new int[tokens.size() + 1];
        hitsBefore = new int[tokens.size() + 1];
        List<TsQuery.Word> wanted = query.words();
        for (int i = 0; i < tokens.size(); i++) {
            // A word counts once for each of the query's that it matches.
            long matches = tokens.get(i).lexeme() instanceof byte[] lexeme
                    ? wanted.stream().filter(word -> word.standsFor(lexeme)).count()
                    : 0;
            hits.set(i, matches > 0);
            wordsBefore[i + 1] = wordsBefore[i] + (isWord(i) ? (int) Math.max(1, matches) : 0);
            hitsBefore[i + 1] = hitsBefore[i] + (hits.get(i) ? 1 : 0);
        }
    }

    @Builtin(value = "ts_headline(regconfig, text, tsquery, options text = '')", volatility = IMMUTABLE)
    public static String ofText(
            Environment environment, int configuration, String text, TsQuery query, String options) {
        return new Headline(environment, configuration, text, query, new HeadlineOptions(options, environment)).write();
    }

    @Builtin(value = "ts_headline(text, tsquery, options text = '')", volatility = STABLE)
    public static String ofTextByDefault(Context context, String text, TsQuery query, String options) {
        return ofText(context, QueryFunctions.current(context), text, query, options);
    }

    @Builtin(
            value = {
                "ts_headline(regconfig, json, tsquery, options text = '') -> json",
                "ts_headline(regconfig, jsonb, tsquery, options text = '') -> jsonb"
            },
            volatility = IMMUTABLE)
    public static byte[] ofJson(
            Environment environment, int configuration, byte[] json, TsQuery query, String options) {
        HeadlineOptions parsed = new HeadlineOptions(options, environment);
        JsonNode root = JsonNode.of(json);
        ByteSink out = new ByteSink();
        rewrite(root, text -> new Headline(environment, configuration, text, query, parsed).write(), out);
        return root instanceof Jsonb ? JsonParser.toJsonb(out.toByteArray()) : out.toByteArray();
    }

    @Builtin(
            value = {
                "ts_headline(json, tsquery, options text = '') -> json",
                "ts_headline(jsonb, tsquery, options text = '') -> jsonb"
            },
            volatility = STABLE)
    public static byte[] ofJsonByDefault(Context context, byte[] json, TsQuery query, String options) {
        return ofJson(context, QueryFunctions.current(context), json, query, options);
    }

    private static void rewrite(JsonNode node, UnaryOperator<String> change, ByteSink out) {
        if (node.kind() == JsonNode.Kind.STRING) {
            JsonText.quote(Utf8.encode(change.apply(Utf8.decode(node.string()))), out);
        } else if (node.isScalar()) {
            node.format(out);
        } else {
            boolean object = node.kind() == JsonNode.Kind.OBJECT;
            out.put(object ? '{' : '[');
            int index = 0;
            for (JsonNode item : node.items()) {
                boolean key = object && index % 2 == 0;
                rewrite(
                        item,
                        key ? UnaryOperator.identity() : change,
                        out.putUtf8(index++ == 0 ? "" : object && !key ? ":" : ","));
            }
            out.put(object ? '}' : ']');
        }
    }

    private String write() {
        if (options.maxFragments != 0) {
            chooseFragments();
        } else if (options.whole) {
            shown.set(0, tokens.size());
        } else {
            choosePassage();
        }
        if (shown.isEmpty()) {
            for (int i = 0; i < tokens.size() && wordsBefore[i] < options.minWords; i++) {
                shown.set(i);
            }
        }
        StringBuilder text = new StringBuilder();
        for (int i = shown.nextSetBit(0), last = i - 1; i >= 0; last = i, i = shown.nextSetBit(i + 1)) {
            Token token = tokens.get(i).token();
            text.append(i == last + 1 ? "" : options.delimiter);
            if (token.kind() == Token.Kind.TAG && !options.whole) {
                text.append(' ');
            } else if (!token.kind().isRepeatedByParts()) {
                text.append(hits.get(i) ? options.start + token.text() + options.stop : token.text());
            }
        }
        return text.toString();
    }

    private boolean isWord(int i) {
        Token.Kind kind = tokens.get(i).token().kind();
        return kind != Token.Kind.BLANK && kind != Token.Kind.TAG && !kind.isRepeatedByParts();
    }

    private boolean isPoorEnd(int i) {
        Token token = tokens.get(i).token();
        return !hits.get(i)
                && (!isWord(i)
                        || !token.kind().isIndexed()
                        || token.kind().isNumber()
                        || Utf8.encode(token.text()).length <= options.shortWord);
    }

    private int words(int first, int last) {
        return wordsBefore[last + 1] - wordsBefore[first];
    }

    private int hits(Stretch stretch) {
        return hitsBefore[stretch.last + 1] - hitsBefore[stretch.first];
    }

    private int position(int i) {
        return Math.min(tokens.get(i).position(), TsVector.MAX_POSITION);
    }

    private Matcher matcher(int first, int last) {
        return new Matcher(word -> {
            BitSet positions = new BitSet();
            for (int i = hits.nextSetBit(first); i >= 0 && i <= last; i = hits.nextSetBit(i + 1)) {
                if (word.standsFor(Objects.requireNonNull(tokens.get(i).lexeme()))) {
                    positions.set(position(i));
                }
            }
            return positions.isEmpty() ? null : positions;
        });
    }

    /** The shortest stretches that match. */
    private List<Stretch> covers() {
        List<Matcher.Hits> required = matcher(0, tokens.size()).required(query);
        List<Stretch> covers = new ArrayList<>();
        for (int from = 0, first = hits.nextSetBit(0); required != null && !required.isEmpty(); from++) {
            environment.checkInterrupt();
            int to = 0;
            for (Matcher.Hits part : required) {
                if (part.ends().length() <= from) {
                    return covers;
                }
                to = Math.max(to, part.ends().nextSetBit(from));
            }
            int latest = Integer.MAX_VALUE;
            for (Matcher.Hits part : required) {
                latest = Math.min(latest, part.ends().previousSetBit(to + part.width()) - part.width());
            }
            from = Math.max(from, latest);
            while (first >= 0 && position(first) < from) {
                first = hits.nextSetBit(first + 1);
            }
            int last = -1;
            for (int i = first; i >= 0 && position(i) <= to; i = hits.nextSetBit(i + 1)) {
                last = i;
            }
            if (last >= 0 && matcher(first, last).matches(query)) {
                covers.add(new Stretch(first, last));
            }
        }
        return covers;
    }

    /** The best one has a whole cover, then the most hits, then a good end. */
    private void choosePassage() {
        Stretch best = null;
        long bestScore = -1;
        for (Stretch cover : covers()) {
            Stretch passage = passageAround(cover);
            long score = (passage.last >= cover.last ? 1L << Integer.SIZE : 0)
                    + 2L * hits(passage)
                    + (isPoorEnd(passage.last) ? 0 : 1);
            if (score > bestScore) {
                best = passage;
                bestScore = score;
            }
        }
        if (best != null) {
            shown.set(best.first, best.last + 1);
        }
    }

    private Stretch passageAround(Stretch cover) {
        int first = cover.first;
        int last = first;
        while (last < cover.last && words(first, last) < options.maxWords) {
            last++;
        }
        if (words(first, last) >= options.maxWords) {
            // It is judged from the token after the cut, which counts as if it were inside.
            int words = words(first, last);
            for (int i = Math.min(last + 1, cover.last); words > options.minWords && isPoorEnd(i); last = --i) {
                words -= words(i, i);
            }
            return new Stretch(first, last);
        }
        while (last + 1 < tokens.size() && !isEnough(first, last, last)) {
            last++;
        }
        if (words(first, last) < options.minWords && first > 0) {
            do {
                first--;
            } while (first > 0 && !isEnough(first, last, first));
        }
        return new Stretch(first, last);
    }

    private boolean isEnough(int first, int last, int end) {
        return words(first, last) >= (isPoorEnd(end) ? options.maxWords : options.minWords);
    }

    /** Those with the most hits come first, and then the shortest. */
    private void chooseFragments() {
        List<Stretch> pieces = new ArrayList<>();
        for (Stretch cover : covers()) {
            for (int first = cover.first;
                    first >= 0 && first <= cover.last;
                    first = hits.nextSetBit(pieces.getLast().last + 1)) {
                int next = first;
                while (next <= cover.last && words(first, next - 1) < options.maxWords) {
                    next++;
                }
                pieces.add(new Stretch(first, next < cover.last ? hits.previousSetBit(next) : cover.last));
            }
        }
        pieces.sort(Comparator.<Stretch>comparingInt(piece -> -hits(piece))
                .thenComparingInt(piece -> words(piece.first, piece.last)));
        for (int count = 0; count < options.maxFragments && !pieces.isEmpty(); count++) {
            Stretch fragment = widened(pieces.getFirst());
            shown.set(fragment.first, fragment.last + 1);
            pieces.removeIf(fragment::overlaps);
        }
    }

    /** Half of the spare words go before it, and the rest after. */
    private Stretch widened(Stretch piece) {
        int spare = options.maxWords - words(piece.first, piece.last);
        int first = piece.first;
        while (first > 0 && words(first, piece.first - 1) < spare / 2 && !shown.get(first - 1)) {
            first--;
        }
        while (isPoorEnd(first)) {
            first++;
        }
        int last = piece.last;
        while (last + 1 < tokens.size() && words(first, last) < options.maxWords && !shown.get(last + 1)) {
            last++;
        }
        while (isPoorEnd(last)) {
            last--;
        }
        return new Stretch(first, last);
    }
}
