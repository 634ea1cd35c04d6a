package gajah.sql.table.term;

import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.List;
import java.util.function.Consumer;

/** A term for each element of an array. */
final class ArrayTerms extends TermScheme {
    private final Type elementType;

    ArrayTerms(int keyNumber, Type elementType) {
        super(keyNumber);
        this.elementType = elementType;
    }

    @Override
    public boolean answers(Search search) {
        return search == Search.EQUAL
                || search == Search.CONTAINS
                || search == Search.CONTAINED
                || search == Search.OVERLAPS;
    }

    @Override
    public TermQuery query(Search search, Values values, int slot) {
        ArrayValue array = (ArrayValue) values.object(slot);
        List<TermQuery> terms = eachElement(array, (elements, i) -> new TermQuery.Term(termOf(elements, i)));
        if (search == Search.CONTAINED || (search == Search.EQUAL && array.size() == 0)) {
            terms.add(new TermQuery.Term(emptyTerm()));
        }
        return search == Search.CONTAINS || search == Search.EQUAL ? TermQuery.allOf(terms) : TermQuery.anyOf(terms);
    }

    @Override
    public void forEachTerm(Values values, int slot, Consumer<ByteSink> action) {
        Values elements = ((ArrayValue) values.object(slot)).elements();
        if (elements.size() == 0) {
            action.accept(emptyTerm());
        }
        for (int i = 0; i < elements.size(); i++) {
            if (!elements.nulls[i]) {
                action.accept(termOf(elements, i));
            }
        }
    }

    private ByteSink termOf(Values elements, int slot) {
        return hashedTerm(keyOf(elementType, elements, slot));
    }
}
