package gajah.sql.command.common;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The expressions and the predicate of an index, analyzed against some table so that they can be stored anew. */
public final class IndexExpressions {
    private final StoredExpressions expressions;
    private final Map<Integer, AnalyzedExpression> byKey = new HashMap<>();
    private final @Nullable AnalyzedExpression predicate;

    public IndexExpressions(Context context, Table table, Index index) {
        this(context, table, index.keys(), index.predicate());
    }

    IndexExpressions(Context context, Table table, List<Index.Key> keys, @Nullable StoredExpression condition) {
        expressions = new StoredExpressions(context);
        for (int n = 0; n < keys.size(); n++) {
            StoredExpression stored = keys.get(n).expression();
            if (stored != null) {
                byKey.put(n, Analyzer.indexExpression(context, StoredExpressions.parse(stored), table));
            }
        }
        predicate =
                condition == null ? null : Analyzer.indexPredicate(context, StoredExpressions.parse(condition), table);
    }

    public Index store(Table table, Index index) {
        Index stored = index.withKeys(store(table, index.keys()));
        return predicate == null ? stored : stored.withPredicate(expressions.store(predicate, table));
    }

    public List<Index.Key> store(Table table, List<Index.Key> old) {
        List<Index.Key> keys = new ArrayList<>(old);
        byKey.forEach((n, analyzed) -> keys.set(
                n,
                keys.get(n)
                        .withExpression(
                                expressions.store(analyzed, table),
                                analyzed.expr().type())));
        return List.copyOf(keys);
    }
}
