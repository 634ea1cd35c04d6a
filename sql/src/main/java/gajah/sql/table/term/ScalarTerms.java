package gajah.sql.table.term;

import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.function.Consumer;

/** One term for the whole value: its hash, or the start of its key. So the value may be of any length. */
final class ScalarTerms extends TermScheme {
    private static final int MAX_TERM_BYTES = 128;

    private final Type type;
    private final boolean ordered;

    ScalarTerms(int keyNumber, Type type, boolean ordered) {
        super(keyNumber);
        this.type = type;
        this.ordered = ordered;
    }

    @Override
    public boolean answers(Search search) {
        return switch (search) {
            case EQUAL, IN_LIST -> true;
            case AT_LEAST, AT_MOST -> ordered;
            default -> false;
        };
    }

    @Override
    public TermQuery query(Search search, Values values, int slot) {
        return switch (search) {
            case IN_LIST ->
                TermQuery.anyOf(eachElement(values.object(slot), (elements, i) -> query(Search.EQUAL, elements, i)));
            case AT_LEAST -> new TermQuery.Span(termOf(values, slot), term(FIRST_OWN_KIND));
            case AT_MOST -> new TermQuery.Span(term(FIRST_OWN_KIND), termOf(values, slot));
            default -> new TermQuery.Term(termOf(values, slot));
        };
    }

    @Override
    public void forEachTerm(Values values, int slot, Consumer<ByteSink> action) {
        action.accept(termOf(values, slot));
    }

    private ByteSink termOf(Values values, int slot) {
        ByteSink key = keyOf(type, values, slot);
        return ordered
                ? term(FIRST_OWN_KIND).put(key.array(), 0, Math.min(key.length(), MAX_TERM_BYTES))
                : hashedTerm(key);
    }
}
