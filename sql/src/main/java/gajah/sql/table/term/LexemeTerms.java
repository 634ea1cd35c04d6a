package gajah.sql.table.term;

import gajah.sql.type.TsQuery;
import gajah.sql.type.TsVector;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.List;
import java.util.function.Consumer;

/** A term for each word of a tsvector. It is the word itself, so that the words with one prefix lie together. */
final class LexemeTerms extends TermScheme {
    LexemeTerms(int keyNumber) {
        super(keyNumber);
    }

    @Override
    public boolean answers(Search search) {
        return search == Search.MATCHES;
    }

    @Override
    public TermQuery query(Search search, Values values, int slot) {
        TsQuery query = (TsQuery) values.object(slot);
        return query instanceof TsQuery.Empty ? TermQuery.NOTHING : termsOf(query.positivePart());
    }

    private TermQuery termsOf(TsQuery query) {
        if (query instanceof TsQuery.Word word) {
            ByteSink start = term(FIRST_OWN_KIND).put(word.text());
            return word.prefix() ? new TermQuery.Span(start, start) : new TermQuery.Term(start.put(0));
        }
        if (!(query instanceof TsQuery.Pair pair)) {
            return TermQuery.EVERYTHING;
        }
        List<TermQuery> parts = List.of(termsOf(pair.left()), termsOf(pair.right()));
        return pair.operator() == TsQuery.Operator.OR ? TermQuery.anyOf(parts) : TermQuery.allOf(parts);
    }

    @Override
    public void forEachTerm(Values values, int slot, Consumer<ByteSink> action) {
        for (TsVector.Lexeme lexeme : ((TsVector) values.object(slot)).lexemes()) {
            action.accept(term(FIRST_OWN_KIND).put(lexeme.word()).put(0));
        }
    }
}
