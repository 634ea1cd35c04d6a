package gajah.sql.search;

import gajah.sql.routine.Builtin;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.TsQuery;
import gajah.sql.type.TsVector;
import gajah.sql.type.TsVector.Lexeme;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How well a document fits a query. The mix of float and double arithmetic gives PostgreSQL's last digits. */
public final class Ranking {
    // The bits of a normalization, by what they divide the rank.
    private static final int LOG_LENGTH = 1;
    private static final int LENGTH = 2;
    private static final int COVER_DISTANCE = 4;
    private static final int WORDS = 8;
    private static final int LOG_WORDS = 16;
    private static final int ITSELF_PLUS_ONE = 32;

    /** The sum of 1/n² over all n. */
    private static final double SERIES_LIMIT = 1.64493406685;

    private static final int FAR = 100;

    /** One place of a lexeme, with the query's words that stand for it. */
    private record Occurrence(int place, List<TsQuery.Word> words) {
        int position() {
            return TsVector.position(place);
        }
    }

    private final float[] weights = {0.1f, 0.2f, 0.4f, 1f};
    private final TsVector document;
    private final TsQuery query;

    private Ranking(@Nullable ArrayValue given, TsVector document, TsQuery query) {
        this.document = document;
        this.query = query;
        if (given != null && (given.dimensions() != 1 || given.size() < weights.length)) {
            throw new DatabaseException(
                    SqlState.ARRAY_ELEMENT_ERROR, "array of weight must have one dimension and four elements");
        } else if (given != null && given.hasNulls()) {
            throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "array of weight must not contain nulls");
        }
        for (int i = 0; given != null && i < weights.length; i++) {
            float weight = (float) Double.longBitsToDouble(given.elements().longs[i]);
            if (weight > 1) {
                throw DataErrors.invalidParameter("weight out of range");
            }
            weights[i] = weight >= 0 ? weight : weights[i];
        }
    }

    @Builtin("ts_rank(tsvector, tsquery)")
    public static float plainRank(TsVector document, TsQuery query) {
        return rank(document, query, 0);
    }

    @Builtin("ts_rank(float4[], tsvector, tsquery)")
    public static float plainRankWeighted(ArrayValue weights, TsVector document, TsQuery query) {
        return rankWeighted(weights, document, query, 0);
    }

    @Builtin("ts_rank_cd(tsvector, tsquery)")
    public static float plainDensity(TsVector document, TsQuery query) {
        return density(document, query, 0);
    }

    @Builtin("ts_rank_cd(float4[], tsvector, tsquery)")
    public static float plainDensityWeighted(ArrayValue weights, TsVector document, TsQuery query) {
        return densityWeighted(weights, document, query, 0);
    }

    @Builtin("ts_rank(tsvector, tsquery, int4)")
    public static float rank(TsVector document, TsQuery query, int normalization) {
        return new Ranking(null, document, query).byFrequency(normalization);
    }

    @Builtin("ts_rank(float4[], tsvector, tsquery, int4)")
    public static float rankWeighted(ArrayValue weights, TsVector document, TsQuery query, int normalization) {
        return new Ranking(weights, document, query).byFrequency(normalization);
    }

    @Builtin("ts_rank_cd(tsvector, tsquery, int4)")
    public static float density(TsVector document, TsQuery query, int normalization) {
        return new Ranking(null, document, query).byCovers(normalization);
    }

    @Builtin("ts_rank_cd(float4[], tsvector, tsquery, int4)")
    public static float densityWeighted(ArrayValue weights, TsVector document, TsQuery query, int normalization) {
        return new Ranking(weights, document, query).byCovers(normalization);
    }

    private float byFrequency(int normalization) {
        TreeMap<byte[], TsQuery.Word> distinct = new TreeMap<>(Arrays::compareUnsigned);
        query.words().forEach(word -> distinct.putIfAbsent(word.text(), word));
        if (document.lexemes().isEmpty() || distinct.isEmpty()) {
            return 0;
        }
        boolean needsAll =
                query instanceof TsQuery.Pair pair && pair.operator() != TsQuery.Operator.OR && distinct.size() > 1;
        float rank = needsAll ? nearness(distinct.values()) : frequency(distinct.values());
        for (int bit = LOG_LENGTH; bit <= LOG_WORDS; bit <<= 1) {
            if ((normalization & bit & ~COVER_DISTANCE) != 0) {
                rank = (float) (rank / divisor(bit, Math.log(2)));
            }
        }
        return (normalization & ITSELF_PLUS_ONE) == 0 ? rank : rank / (rank + 1);
    }

    private double divisor(int bit, double lengthBase) {
        int length = document.lexemes().stream()
                .mapToInt(lexeme -> Math.max(1, lexeme.places().length))
                .sum();
        return switch (bit) {
            case LOG_LENGTH -> Math.log(length + 1) / lengthBase;
            case LENGTH -> length;
            case WORDS -> document.lexemes().size();
            default -> Math.log(document.lexemes().size() + 1) / Math.log(2);
        };
    }

    private float weight(int place) {
        return weights[TsVector.weight(place)];
    }

    private static int[] placesOf(Lexeme lexeme) {
        return lexeme.places().length == 0 ? new int[] {TsVector.MAX_POSITION} : lexeme.places();
    }

    /** The nth place of a word counts 1/n², but the heaviest in full. */
    private float frequency(Collection<TsQuery.Word> words) {
        float rank = 0;
        for (TsQuery.Word word : words) {
            for (Lexeme lexeme : document.find(word)) {
                float sum = 0;
                float heaviest = -1;
                float share = 0;
                int count = 0;
                for (int place : placesOf(lexeme)) {
                    count++;
                    sum += weight(place) / (count * count);
                    if (weight(place) > heaviest) {
                        heaviest = weight(place);
                        share = heaviest / (count * count);
                    }
                }
                rank = (float) (rank + (heaviest + sum - share) / SERIES_LIMIT);
            }
        }
        return rank / words.size();
    }

    /** Each pair of places of two words is a chance of a match, which falls with their distance. */
    private float nearness(Collection<TsQuery.Word> words) {
        float rank = -1;
        List<Lexeme> earlier = new ArrayList<>();
        for (TsQuery.Word word : words) {
            List<Lexeme> found = document.find(word);
            for (Lexeme lexeme : found) {
                for (Lexeme other : earlier) {
                    rank = withPairs(rank, lexeme, other);
                }
            }
            earlier.addAll(found.subList(Math.max(0, found.size() - 1), found.size()));
        }
        return rank < 0 ? 1e-20f : rank;
    }

    private float withPairs(float before, Lexeme one, Lexeme other) {
        float rank = before;
        for (int place : placesOf(one)) {
            for (int otherPlace : placesOf(other)) {
                int distance = Math.abs(TsVector.position(place) - TsVector.position(otherPlace));
                if (distance > 0 || one.places().length == 0 || other.places().length == 0) {
                    float closeness = distance == 0 || distance > FAR
                            ? 1e-30f
                            : (float) (1 / (1.005 + 0.05 * Math.exp(distance / 1.5 - 2)));
                    float chance = (float) Math.sqrt(weight(place) * weight(otherPlace) * closeness);
                    rank = rank < 0 ? chance : (float) (1.0 - (1.0 - rank) * (1.0 - chance));
                }
            }
        }
        return rank;
    }

    /** Each shortest stretch that matches adds its mean weight, less for the other words in it. */
    private float byCovers(int normalization) {
        List<Occurrence> all = occurrences();
        double rank = 0;
        double lastMiddle = 0;
        double closeness = 0;
        int covers = 0;
        for (int from = 0, last; (last = reach(all, from, all.size(), 1)) >= 0; covers++) {
            int first = reach(all, last, from - 1, -1);
            double inverses = 0;
            for (Occurrence occurrence : all.subList(first, last + 1)) {
                inverses += 1.0 / weight(occurrence.place);
            }
            int noise = all.get(last).position() - all.get(first).position() - (last - first);
            rank += (last - first + 1) / inverses / (1 + (noise < 0 ? (last - first) / 2 : noise));
            double middle = (all.get(last).position() + all.get(first).position()) / 2.0;
            closeness += covers > 0 && middle > lastMiddle ? 1 / (middle - lastMiddle) : 0;
            lastMiddle = middle;
            from = first + 1;
        }
        for (int bit = LOG_LENGTH; bit <= LOG_WORDS && covers > 0; bit <<= 1) {
            if ((normalization & bit) != 0) {
                rank /= bit != COVER_DISTANCE ? divisor(bit, 1) : closeness > 0 ? covers / closeness : 1;
            }
        }
        return (float) ((normalization & ITSELF_PLUS_ONE) == 0 ? rank : rank / (rank + 1));
    }

    private List<Occurrence> occurrences() {
        // The key orders by position, then weight, then lexeme.
        TreeMap<byte[], Occurrence> sorted = new TreeMap<>(Arrays::compareUnsigned);
        for (TsQuery.Word word : query.words()) {
            for (Lexeme lexeme : document.find(word)) {
                for (int place : lexeme.places()) {
                    if (word.allows(place)) {
                        ByteSink key = new ByteSink()
                                .putShortBigEndian(TsVector.position(place))
                                .put(TsVector.weight(place));
                        sorted.computeIfAbsent(
                                        key.put(lexeme.word()).toByteArray(),
                                        absent -> new Occurrence(place, new ArrayList<>()))
                                .words
                                .add(word);
                    }
                }
            }
        }
        return List.copyOf(sorted.values());
    }

    /** Takes in occurrences until the query matches, and returns the last one's index; -1 if it never does. */
    private int reach(List<Occurrence> all, int from, int limit, int step) {
        IdentityHashMap<TsQuery.Word, BitSet> seen = new IdentityHashMap<>();
        Matcher matcher = new Matcher(seen::get);
        for (int i = from; i != limit; i += step) {
            for (TsQuery.Word word : all.get(i).words) {
                seen.computeIfAbsent(word, absent -> new BitSet())
                        .set(all.get(i).position());
            }
            if (matcher.matches(query)) {
                return i;
            }
        }
        return -1;
    }
}
