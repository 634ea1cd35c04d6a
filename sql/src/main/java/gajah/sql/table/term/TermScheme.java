package gajah.sql.table.term;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.RangeType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/**
 * How one key of an inverted index is taken apart into terms, and how a search is put in those terms. A term is the
 * key's number, a byte for its kind, and what the scheme adds. A NULL has no terms. Stateless.
 */
public abstract class TermScheme {
    /** What a condition asks of the indexed value, given another. */
    public enum Search {
        EQUAL,
        /** Equal to an element of an array. */
        IN_LIST,
        AT_LEAST,
        AT_MOST,
        CONTAINS,
        CONTAINS_ELEMENT,
        CONTAINED,
        OVERLAPS,
        HAS_KEY,
        HAS_ANY_KEY,
        HAS_ALL_KEYS,
        LIKE,
        SIMILAR,
        HAS_SIMILAR_PART,
        HAS_SIMILAR_WORDS,
        PATH_EXISTS,
        /** Matched by a JSON path or a text search query. */
        MATCHES
    }

    /** Follows the method's name. */
    public static final String TRIGRAM_CLASS = "_trgm_ops";

    private static final int EMPTY = 0;
    private static final int HASHED = 1;

    /** Schemes may use the kinds from this one on. */
    static final int FIRST_OWN_KIND = 2;

    private final int keyNumber;

    TermScheme(int keyNumber) {
        this.keyNumber = keyNumber;
    }

    public static TermScheme of(Table table, Index index, int keyNumber) {
        Index.Key key = index.keys().get(keyNumber);
        Type type = key.type(table).baseType();
        Type element = type.elementType();
        if (index.method() == Index.Method.GIN && type == Types.JSONB) {
            return new JsonbTerms(keyNumber, "jsonb_path_ops".equals(key.operatorClass()));
        }
        if (index.method() == Index.Method.GIN && element != null) {
            return new ArrayTerms(keyNumber, element);
        }
        if (index.method() != Index.Method.HASH && (type instanceof RangeType || type instanceof MultirangeType)) {
            return new RangeTerms(
                    keyNumber, type instanceof RangeType range ? range.subtype() : ((MultirangeType) type).subtype());
        }
        if (key.classOid() != 0) {
            return new TrigramTerms(keyNumber);
        }
        if (type == Types.HSTORE && index.method() != Index.Method.HASH) {
            return new HstoreTerms(keyNumber);
        }
        if (type == Types.TSVECTOR) {
            return new LexemeTerms(keyNumber);
        }
        if (type == Types.POINT) {
            return new PointTerms(keyNumber);
        }
        return new ScalarTerms(keyNumber, type, index.method() != Index.Method.HASH);
    }

    public abstract boolean answers(Search search);

    /** The search is one that it {@link #answers}, and the value is not NULL. */
    public abstract TermQuery query(Search search, Values values, int slot);

    /** The same, for a search that may depend on a setting. */
    public TermQuery query(Context context, Search search, Values values, int slot) {
        return query(search, values, slot);
    }

    /** The value is not NULL. A term may be given more than once. */
    public abstract void forEachTerm(Values values, int slot, Consumer<ByteSink> action);

    final ByteSink term(int kind) {
        return new ByteSink(2 * Long.BYTES).put(keyNumber).put(kind);
    }

    /** Stands for a value that has no parts. */
    final ByteSink emptyTerm() {
        return term(EMPTY);
    }

    /** Stored indexes depend on this function, so it must never change. */
    final ByteSink hashedTerm(ByteSink content) {
        CRC32C checksum = new CRC32C();
        checksum.update(content.array(), 0, content.length());
        return term(HASHED).putInt((int) checksum.getValue());
    }

    static ByteSink keyOf(Type type, Values values, int slot) {
        ByteSink key = new ByteSink();
        type.appendKey(values, slot, key);
        return key;
    }

    /** A query for each element that is not NULL. */
    static List<TermQuery> eachElement(Object array, BiFunction<Values, Integer, TermQuery> query) {
        Values elements = ((ArrayValue) array).elements();
        List<TermQuery> queries = new ArrayList<>();
        for (int i = 0; i < elements.size(); i++) {
            if (!elements.nulls[i]) {
                queries.add(query.apply(elements, i));
            }
        }
        return queries;
    }
}
