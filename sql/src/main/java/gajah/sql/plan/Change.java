package gajah.sql.plan;

import gajah.sql.analyze.Formulas;
import gajah.sql.catalog.Table;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import gajah.sql.table.RowChange;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way of changing a table's row.
 *
 * @param newRow the source whose columns the new row becomes
 * @param row a value for every column; none for a delete
 * @param assigned the columns that the statement sets, ascending
 * @param memberships what the new row must satisfy if the table is a partition
 * @param routing set if the table is partitioned
 */
public record Change(
        RowChange.Kind kind,
        Source.Stored table,
        int newRow,
        List<Output> row,
        List<Integer> assigned,
        List<Output> generated,
        List<QueryTree.Check> checks,
        List<QueryTree.Check> viewChecks,
        List<Division.Membership> memberships,
        @Nullable Routing routing) {
    static Change deletion(Source.Stored table, int newRow) {
        return new Change(
                RowChange.Kind.DELETE,
                table,
                newRow,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null);
    }

    /** Prepares an expression over the new row, which knows its table before it is written. */
    static Expr rule(Planning planning, Expr expr, Table table, int newRow) {
        long key = ColumnSet.key(Nodes.tableOid(newRow));
        Expr oid = new Expr.Constant(Types.OID, Type.NO_TYPMOD, Integer.toUnsignedLong(table.oid()));
        return planning.folder.fold(Exprs.replace(
                Formulas.expand(planning.context, expr, table, newRow),
                node -> node instanceof Expr.ColumnRef column && ColumnSet.key(column) == key ? oid : node));
    }

    /** What is evaluated on the new row. */
    public List<Expr> rules() {
        List<Expr> all = Output.values(generated);
        for (QueryTree.Check check : Expressions.concat(checks, viewChecks)) {
            all.add(check.condition());
        }
        return all;
    }

    List<Expr> expressions() {
        return Expressions.concat(Output.values(row), rules());
    }
}
