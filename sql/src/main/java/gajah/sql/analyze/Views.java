package gajah.sql.analyze;

import gajah.sql.catalog.View;
import gajah.sql.query.Barrier;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Query;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expands views into the queries that define them. */
final class Views {
    private Views() {}

    static FromClause.Item reference(
            Scope scope, View view, FromItem.@Nullable Alias alias, List<Query.Locking> locking) {
        Analysis analysis = scope.analysis;
        Source.Derived source = new Source.Derived(analysis.newId(), expand(analysis, view, locking));
        analysis.addRelation(source.id(), view);
        return new FromClause.Item(source, Range.of(scope, view, source.id()).aliased(alias));
    }

    /** What the view's query names is no dependency of the statement's own. */
    static QueryTree.Select expand(Analysis analysis, View view, List<Query.Locking> locking) {
        if (analysis.isDefinition && analysis.resolver.openViews.contains(view.oid())) {
            // Views may be defined in a circle, and a definition needs only their columns.
            List<Expr> nulls = view.columns().stream()
                    .<Expr>map(column -> Literals.nullOf(column.type()))
                    .toList();
            List<ResultColumn> columns = view.columns().stream()
                    .map(column -> new ResultColumn(column.name(), column.type()))
                    .toList();
            return QueryTree.Select.of(analysis.newId(), null, nulls, columns);
        }
        if (!analysis.resolver.openViews.add(view.oid())) {
            throw new DatabaseException(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    "infinite recursion detected in rules for relation \"" + view.name() + "\"");
        }
        Demands demands = analysis.resolver.demands;
        int outer = demands.viewOid;
        demands.viewOid = Demands.readerOf(view);
        QueryTree.Select query = analyze(analysis, view.query().sql(), locking);
        demands.viewOid = outer;
        analysis.resolver.openViews.remove(view.oid());
        return view.isSecurityBarrier() && !analysis.isDefinition ? behindBarrier(analysis, query) : query;
    }

    private static QueryTree.Select behindBarrier(Analysis analysis, QueryTree.Select query) {
        Expr anchor = query.from() != null && Barrier.behind(query.from()) instanceof Source.Stored table
                ? SystemColumn.address(table.id())
                : Literals.nullOf(Types.TID);
        Expr condition = Predicates.and(Exprs.conjuncts(query.where()));
        return query.withWhere(RowSecurity.barrier(analysis, condition, ++analysis.barrierViews, anchor)
                .expr());
    }

    /** For a write through the view, which sets up barriers of its own. */
    static QueryTree.Select withoutBarriers(QueryTree.Select query) {
        QueryTree.Select plain = query.from() == null ? query : query.withFrom(Barrier.behind(query.from()));
        return Barrier.of(query.where()) instanceof Barrier barrier ? plain.withWhere(barrier.condition()) : plain;
    }

    static QueryTree.Select analyze(Analysis analysis, String sql, List<Query.Locking> locking) {
        Query query = (Query) Parser.parseScript(sql).getFirst().statement();
        return analysis.inStoredText(sql, () -> Selects.analyze(new Scope(analysis, null), query, locking));
    }
}
