package gajah.sql.cursor;

import gajah.sql.analyze.AnalyzedStatement;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The hidden last columns of a cursor's query, which tell WHERE CURRENT OF where each row came from. */
public final class RowAddresses {
    /** No column that a user names can hold a NUL. */
    private static final String HIDDEN = "\0";

    private RowAddresses() {}

    /** Adds the addresses in the tables whose rows the query locks, or else in the one table that it simply scans. */
    public static AnalyzedStatement addTo(AnalyzedStatement analyzed) {
        if (!(analyzed.query() instanceof QueryTree.Select select)
                || select.grouped()
                || !select.distinctOn().isEmpty()) {
            return analyzed;
        }
        List<Expr> targets = new ArrayList<>(select.targets());
        List<ResultColumn> columns = new ArrayList<>(select.columns());
        Deque<Source> sources = new ArrayDeque<>(select.from() == null ? List.of() : List.of(select.from()));
        while (!sources.isEmpty()) {
            Source source = sources.pop();
            if (source instanceof Source.Join join) {
                sources.addAll(List.of(join.left(), join.right()));
            } else if (source instanceof Source.Stored table
                    && (source == select.from()
                            || select.locks().stream().anyMatch(lock -> lock.source() == table.id()))) {
                int address = SystemColumn.CTID.number();
                targets.add(new Expr.ColumnRef(table.id(), address, Types.TID, Type.NO_TYPMOD));
                columns.add(new ResultColumn(
                        HIDDEN, Types.TID, Type.NO_TYPMOD, table.table().oid(), address));
                targets.add(SystemColumn.TABLEOID.in(table.id()));
                columns.add(new ResultColumn(HIDDEN, Types.OID));
            }
        }
        return new AnalyzedStatement(
                select.withTargets(List.copyOf(targets), List.copyOf(columns)),
                analyzed.parameterTypes(),
                analyzed.literals(),
                analyzed.locks(),
                analyzed.writeCommand(),
                analyzed.lookups());
    }

    static List<ResultColumn> visible(List<ResultColumn> columns) {
        int count = columns.size();
        while (count > 0 && columns.get(count - 1).name().equals(HIDDEN)) {
            count--;
        }
        return count == columns.size() ? columns : columns.subList(0, count);
    }
}
