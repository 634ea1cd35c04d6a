package gajah.sql.analyze;

import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Tabular;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The query of a view. It can be printed after the objects in it have been renamed, since it knows them by OID. */
public final class AnalyzedView {
    private final Analysis analysis;
    private final QueryTree.Select query;
    private final List<String> columnNames;

    AnalyzedView(Analysis analysis, QueryTree.Select query, List<String> columnNames) {
        this.analysis = analysis;
        this.query = query;
        this.columnNames = columnNames;
    }

    public List<ResultColumn> columns() {
        return query.columns();
    }

    /** The OIDs of the relations, routines and types that it names. */
    public List<Integer> dependencies() {
        return analysis.resolver.dependencies();
    }

    /** With qualified names, for the catalog to keep. */
    public String sql(Context context) {
        return print(context, SqlStyle.PORTABLE);
    }

    public List<StoredQuery.ColumnUse> columnUses() {
        Set<StoredQuery.ColumnUse> uses = new LinkedHashSet<>();
        Exprs.forEachExpression(
                query,
                expr -> Exprs.walk(expr, node -> {
                    if (node instanceof Expr.ColumnRef column
                            && column.column() >= 0
                            && analysis.origins.relationOid(column.source()) != 0) {
                        uses.add(new StoredQuery.ColumnUse(
                                analysis.origins.relationOid(column.source()), column.column()));
                    }
                    return true;
                }));
        return List.copyOf(uses);
    }

    /** As {@code pg_get_viewdef} prints it, without the semicolon. */
    public String display(Context context, boolean pretty) {
        return print(context, SqlStyle.display(pretty));
    }

    /** Why rows cannot be changed through it, as the detail of an error; null if they can. */
    public @Nullable String whyNotUpdatable() {
        return WriteTarget.obstacle(analysis, query, true);
    }

    /** The table or view underneath, if rows can be deleted through this one. */
    public @Nullable Tabular updatableBase() {
        return WriteTarget.obstacle(analysis, query, false) == null && query.from() instanceof Source.Leaf leaf
                ? analysis.origins.relation(leaf.id())
                : null;
    }

    /** Which of that relation's columns one of the view's is, both from 0; negative if none. */
    public int baseColumn(int column) {
        return column < query.targets().size() && query.targets().get(column) instanceof Expr.ColumnRef base
                ? base.column()
                : -1;
    }

    private String print(Context context, SqlStyle style) {
        return new QueryPrinter(analysis, new SqlNames(context, style == SqlStyle.PORTABLE), style)
                .print(query, columnNames);
    }
}
