package gajah.sql.table.term;

import gajah.sql.context.Context;
import gajah.sql.function.extension.Trigrams;
import gajah.sql.setting.Setting;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A term for each trigram of a text. */
final class TrigramTerms extends TermScheme {
    /** Keeps the rounding of a similarity from asking for one trigram too many. */
    private static final double TOLERANCE = 0.999;

    TrigramTerms(int keyNumber) {
        super(keyNumber);
    }

    @Override
    public boolean answers(Search search) {
        return search == Search.EQUAL || search == Search.LIKE || threshold(search) != null;
    }

    private static @Nullable Setting threshold(Search search) {
        return switch (search) {
            case SIMILAR -> Setting.PG_TRGM_SIMILARITY_THRESHOLD;
            case HAS_SIMILAR_PART -> Setting.PG_TRGM_WORD_SIMILARITY_THRESHOLD;
            case HAS_SIMILAR_WORDS -> Setting.PG_TRGM_STRICT_WORD_SIMILARITY_THRESHOLD;
            default -> null;
        };
    }

    @Override
    public TermQuery query(Search search, Values values, int slot) {
        byte[] text = (byte[]) values.object(slot);
        return TermQuery.allOf(terms(search == Search.LIKE ? Trigrams.ofPattern(text) : Trigrams.of(text)));
    }

    /**
     * A row must have some share of the trigrams, so one fewer than that need not be looked up: those that begin words,
     * which are the commonest.
     */
    @Override
    public TermQuery query(Context context, Search search, Values values, int slot) {
        Setting threshold = threshold(search);
        if (threshold == null) {
            return query(search, values, slot);
        }
        List<TermQuery> terms = terms(Trigrams.of((byte[]) values.object(slot)));
        int needed = (int) Math.ceil(context.settings().real(threshold) * TOLERANCE * terms.size());
        return needed == 0 ? TermQuery.EVERYTHING : TermQuery.anyOf(terms.subList(needed - 1, terms.size()));
    }

    private List<TermQuery> terms(Trigrams trigrams) {
        return Arrays.stream(trigrams.distinct())
                .<TermQuery>mapToObj(trigram -> new TermQuery.Term(termOf(trigram)))
                .toList();
    }

    @Override
    public void forEachTerm(Values values, int slot, Consumer<ByteSink> action) {
        for (int trigram : Trigrams.of((byte[]) values.object(slot)).distinct()) {
            action.accept(termOf(trigram));
        }
    }

    private ByteSink termOf(int trigram) {
        return term(FIRST_OWN_KIND).put(trigram >> Short.SIZE).putShortBigEndian(trigram);
    }
}
