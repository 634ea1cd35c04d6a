package gajah.sql.command;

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
final class IndexExpressions {
    private final StoredExpressions expressions;
    private final Map<Integer, AnalyzedExpression> byKey = new HashMap<>();
    private final @Nullable AnalyzedExpression predicate;

    IndexExpressions(Context context, Table table, Index index) {
        expressions = new StoredExpressions(context);
        for (int n = 0; n < index.keys().size(); n++) {
            StoredExpression stored = index.keys().get(n).expression();
            if (stored != null) {
                byKey.put(n, Analyzer.indexExpression(context, StoredExpressions.parse(stored), table));
            }
        }
        predicate = index.predicate() == null
                ? null
                : Analyzer.indexPredicate(context, StoredExpressions.parse(index.predicate()), table);
    }

    Index store(Table table, Index index) {
        List<Index.Key> keys = new ArrayList<>(index.keys());
        byKey.forEach((n, analyzed) -> keys.set(
                n,
                keys.get(n)
                        .withExpression(
                                expressions.store(analyzed, table),
                                analyzed.expr().type())));
        Index stored = index.withKeys(keys);
        return predicate == null ? stored : stored.withPredicate(expressions.store(predicate, table));
    }
}
