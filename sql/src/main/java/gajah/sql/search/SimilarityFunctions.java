package gajah.sql.search;

import static gajah.sql.routine.Volatility.IMMUTABLE;
import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.context.Context;
import gajah.sql.function.extension.BundledExtension;
import gajah.sql.function.extension.Trigrams;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.InExtension;
import gajah.sql.setting.Setting;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.Types;
import java.util.Arrays;

/** The functions of pg_trgm. Its operators are made of them when the extension is created. */
@InExtension(BundledExtension.TRIGRAMS)
public final class SimilarityFunctions {
    private SimilarityFunctions() {}

    @Builtin("show_trgm(text) -> text[]")
    public static ArrayValue show(byte[] text) {
        return ArrayValue.of(
                Types.TEXT,
                Arrays.stream(Trigrams.of(text).distinct())
                        .mapToObj(Trigrams::show)
                        .toList());
    }

    @Builtin(value = "show_limit()", volatility = STABLE)
    public static float limit(Context context) {
        return (float) context.settings().real(Setting.PG_TRGM_SIMILARITY_THRESHOLD);
    }

    @Builtin("set_limit(float4)")
    public static float setLimit(Context context, float limit) {
        context.settings()
                .set(
                        Setting.PG_TRGM_SIMILARITY_THRESHOLD.sqlName(),
                        Float.toString(limit),
                        false,
                        context.transaction());
        return limit(context);
    }

    @Builtin("similarity(text, text)")
    public static float similarity(byte[] left, byte[] right) {
        return Trigrams.of(left).similarity(Trigrams.of(right));
    }

    @Builtin("similarity_dist(text, text)")
    public static float distance(byte[] left, byte[] right) {
        return 1 - similarity(left, right);
    }

    @Builtin(value = "similarity_op(text, text)", volatility = STABLE)
    public static boolean isSimilar(Context context, byte[] left, byte[] right) {
        return similarity(left, right) >= context.settings().real(Setting.PG_TRGM_SIMILARITY_THRESHOLD);
    }

    @Builtin(value = "word_similarity(text, text)", volatility = IMMUTABLE)
    public static float within(Environment environment, byte[] word, byte[] text) {
        return Trigrams.of(word).similarityWithin(Trigrams.of(text), false, environment);
    }

    @Builtin(value = "word_similarity_op(text, text)", volatility = STABLE)
    public static boolean isWithin(Context context, byte[] word, byte[] text) {
        return within(context, word, text) >= context.settings().real(Setting.PG_TRGM_WORD_SIMILARITY_THRESHOLD);
    }

    @Builtin(value = "word_similarity_commutator_op(text, text)", volatility = STABLE)
    public static boolean has(Context context, byte[] text, byte[] word) {
        return isWithin(context, word, text);
    }

    @Builtin(value = "word_similarity_dist_op(text, text)", volatility = IMMUTABLE)
    public static float distanceWithin(Environment environment, byte[] word, byte[] text) {
        return 1 - within(environment, word, text);
    }

    @Builtin(value = "word_similarity_dist_commutator_op(text, text)", volatility = IMMUTABLE)
    public static float distanceFrom(Environment environment, byte[] text, byte[] word) {
        return distanceWithin(environment, word, text);
    }

    @Builtin(value = "strict_word_similarity(text, text)", volatility = IMMUTABLE)
    public static float amongWords(Environment environment, byte[] word, byte[] text) {
        return Trigrams.of(word).similarityWithin(Trigrams.of(text), true, environment);
    }

    @Builtin(value = "strict_word_similarity_op(text, text)", volatility = STABLE)
    public static boolean isAmongWords(Context context, byte[] word, byte[] text) {
        return amongWords(context, word, text)
                >= context.settings().real(Setting.PG_TRGM_STRICT_WORD_SIMILARITY_THRESHOLD);
    }

    @Builtin(value = "strict_word_similarity_commutator_op(text, text)", volatility = STABLE)
    public static boolean hasWord(Context context, byte[] text, byte[] word) {
        return isAmongWords(context, word, text);
    }

    @Builtin(value = "strict_word_similarity_dist_op(text, text)", volatility = IMMUTABLE)
    public static float distanceAmongWords(Environment environment, byte[] word, byte[] text) {
        return 1 - amongWords(environment, word, text);
    }

    @Builtin(value = "strict_word_similarity_dist_commutator_op(text, text)", volatility = IMMUTABLE)
    public static float distanceFromWord(Environment environment, byte[] text, byte[] word) {
        return distanceAmongWords(environment, word, text);
    }
}
