package gajah.sql.cursor;

import gajah.sql.analyze.AnalyzedStatement;
import gajah.sql.query.Barrier;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.List;

/**
 * The hidden last columns of a cursor's query, which tell WHERE CURRENT OF where each row came from. Each table that
 * the query names has two: the row's address, and the OID of the table that holds it.
 */
public final class RowAddresses {
    /** No column that a user names can hold a NUL. */
    private static final String HIDDEN = "\0";

    private final List<Expr> targets;
    private final List<ResultColumn> columns;

    private RowAddresses(QueryTree.Select select) {
        targets = new ArrayList<>(select.targets());
        columns = new ArrayList<>(select.columns());
    }

    /** Adds the addresses in the tables whose rows the query locks, or else in the one table that it simply scans. */
    public static AnalyzedStatement addTo(AnalyzedStatement analyzed) {
        return analyzed.query() instanceof QueryTree.Select select
                ? analyzed.withQuery(extend(select, true))
                : analyzed;
    }

    private static QueryTree.Select extend(QueryTree.Select select, boolean alone) {
        if (select.from() == null || select.grouped() || !select.distinctOn().isEmpty()) {
            return select;
        }
        RowAddresses added = new RowAddresses(select);
        Source from = added.extend(select.from(), alone, select.locks());
        return select.withFrom(from).withTargets(List.copyOf(added.targets), List.copyOf(added.columns));
    }

    private Source extend(Source source, boolean alone, List<Source.RowLock> locks) {
        switch (source) {
            case Source.Join join -> {
                return new Source.Join(
                        join.kind(),
                        extend(join.left(), alone && Barrier.of(join.condition()) != null, locks),
                        extend(join.right(), false, locks),
                        join.condition());
            }
            case Source.Derived derived -> {
                QueryTree.Select query = extend(derived.query(), alone);
                passOn(derived.id(), query);
                return new Source.Derived(derived.id(), query);
            }
            case Source.Combined union
            when union.all() && union.kind() == Source.Combined.Kind.UNION -> {
                QueryTree.Select left = extend(union.left(), alone);
                QueryTree.Select right = extend(union.right(), alone);
                if (left.columns().size() == right.columns().size()) {
                    passOn(union.id(), left);
                    return new Source.Combined(union.id(), union.kind(), true, left, right);
                }
            }
            case Source.Stored table
            when alone || locks.stream().anyMatch(lock -> lock.source() == table.id()) -> {
                add(
                        table.id(),
                        SystemColumn.CTID.number(),
                        Types.TID,
                        table.table().oid());
                add(
                        table.id(),
                        SystemColumn.TABLEOID.number(),
                        Types.OID,
                        table.table().oid());
            }
            default -> {}
        }
        return source;
    }

    private void passOn(int source, QueryTree.Select query) {
        for (int i = visible(query.columns()).size(); i < query.columns().size(); i++) {
            add(source, i, query.columns().get(i).type(), query.columns().get(i).tableOid());
        }
    }

    private void add(int source, int column, Type type, int tableOid) {
        targets.add(new Expr.ColumnRef(source, column, type, Type.NO_TYPMOD));
        columns.add(new ResultColumn(HIDDEN, type, Type.NO_TYPMOD, tableOid, column));
    }

    static List<ResultColumn> visible(List<ResultColumn> columns) {
        int count = columns.size();
        while (count > 0 && columns.get(count - 1).name().equals(HIDDEN)) {
            count--;
        }
        return count == columns.size() ? columns : columns.subList(0, count);
    }
}
