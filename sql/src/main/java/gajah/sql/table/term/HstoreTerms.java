package gajah.sql.table.term;

import gajah.sql.type.Hstore;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A term for each key of an hstore, and one for each pair. */
final class HstoreTerms extends TermScheme {
    HstoreTerms(int keyNumber) {
        super(keyNumber);
    }

    @Override
    public boolean answers(Search search) {
        return search == Search.CONTAINS
                || search == Search.HAS_KEY
                || search == Search.HAS_ANY_KEY
                || search == Search.HAS_ALL_KEYS;
    }

    @Override
    public TermQuery query(Search search, Values values, int slot) {
        if (search == Search.HAS_KEY) {
            return new TermQuery.Term(hashedTerm(keyOf(Types.TEXT, values, slot)));
        }
        List<TermQuery> terms = new ArrayList<>();
        if (search == Search.CONTAINS) {
            forEachTerm(values, slot, term -> terms.add(new TermQuery.Term(term)));
        } else {
            terms.addAll(eachElement(values.object(slot), (keys, i) -> query(Search.HAS_KEY, keys, i)));
        }
        return search == Search.HAS_ANY_KEY ? TermQuery.anyOf(terms) : TermQuery.allOf(terms);
    }

    @Override
    public void forEachTerm(Values values, int slot, Consumer<ByteSink> action) {
        ((Hstore) values.object(slot)).pairs().forEach((key, value) -> {
            ByteSink content = keyOf(Types.TEXT, Values.ofBoxed(key), 0);
            action.accept(hashedTerm(content));
            if (value != null) {
                action.accept(hashedTerm(content.put(value)));
            }
        });
    }
}
