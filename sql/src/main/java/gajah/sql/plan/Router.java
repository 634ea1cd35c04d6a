package gajah.sql.plan;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import gajah.sql.table.PartitionMap;
import gajah.sql.table.RowChange;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Plans the {@link Routing} of one change. */
final class Router {
    private final Planning planning;
    private final Change change;
    private final Source.Stored root;
    private final boolean movesRows;
    private final List<Routing.Leaf> leaves = new ArrayList<>();

    private Router(Planning planning, Change change, boolean movesRows) {
        this.planning = planning;
        this.change = change;
        this.movesRows = movesRows && change.kind() == RowChange.Kind.UPDATE;
        root = change.table();
    }

    /**
     * The change as it applies to the partitions, whose own rules take the place of the table's. Null arbiters stand
     * for all that each has.
     */
    static Change route(
            Planning planning, Change change, int oldRow, boolean movesRows, @Nullable List<Index> arbiters) {
        if (!change.table().isSpread()) {
            return change;
        }
        Router router = new Router(planning, change, movesRows);
        Routing.Branch branches = null;
        if (change.table().isFamily()) {
            for (Source.Heir heir : change.table().heirs()) {
                router.leaves.add(
                        new Routing.Leaf(router.change(heir, change.kind()), null, heir.positions(), List.of()));
            }
        } else {
            branches = router.branch(change.table().table(), arbiters);
        }
        Routing routing = new Routing(branches, router.leaves, oldRow);
        return new Change(
                change.kind(),
                change.table(),
                change.newRow(),
                change.row(),
                change.assigned(),
                List.of(),
                List.of(),
                change.viewChecks(),
                change.memberships(),
                routing);
    }

    /** The table's partitions among the root's heirs. */
    static List<Source.Heir> children(Source.Stored root, Table table) {
        return root.heirs().stream()
                .filter(heir -> heir.table().table().lineage().parentOids().contains(table.oid()))
                .toList();
    }

    private Routing.Branch branch(Table table, @Nullable List<Index> arbiters) {
        List<Routing.Way> ways = new ArrayList<>();
        List<Table> children = new ArrayList<>();
        for (Source.Heir heir : children(root, table)) {
            Table child = heir.table().table();
            children.add(child);
            List<Index> copies = arbiters == null
                    ? null
                    : arbiters.stream().map(index -> copyOf(index, child)).toList();
            if (child.partitionKey() != null) {
                ways.add(new Routing.Way(PartitionMap.NONE, branch(child, copies)));
            } else {
                Routing.Move move = movesRows
                        ? new Routing.Move(change(heir, RowChange.Kind.DELETE), change(heir, RowChange.Kind.INSERT))
                        : null;
                ways.add(new Routing.Way(leaves.size(), null));
                leaves.add(new Routing.Leaf(
                        change(heir, change.kind()),
                        move,
                        heir.positions(),
                        copies == null ? child.arbiters() : copies));
            }
        }
        return new Routing.Branch(Division.of(planning.context, table, children, root.table(), change.newRow()), ways);
    }

    /** An index that was made ON ONLY the parent may have none yet. */
    private static Index copyOf(Index index, Table partition) {
        Index copy = partition.index(partition.partitioning().copyOf(index.oid()));
        if (copy == null) {
            throw new DatabaseException(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "there is no unique or exclusion constraint matching the ON CONFLICT specification");
        }
        return copy;
    }

    private Change change(Source.Heir heir, RowChange.Kind kind) {
        if (kind == RowChange.Kind.DELETE) {
            return Change.deletion(heir.table(), heir.newRow());
        }
        Table table = heir.table().table();
        List<Output> row = new ArrayList<>();
        for (Column column : table.columns()) {
            Expr.ColumnRef own = new Expr.ColumnRef(heir.newRow(), row.size(), column.type(), column.typmod());
            int inRoot = heir.positions().indexOf(row.size());
            row.add(new Output(
                    own,
                    inRoot < 0 || inRoot >= change.row().size()
                            ? Folder.nullOf(own)
                            : change.row().get(inRoot).column()));
        }
        List<Integer> assigned = kind == RowChange.Kind.INSERT
                ? List.of()
                : change.assigned().stream().map(heir.positions()::get).sorted().toList();
        List<Output> generated = heir.generated().stream()
                .map(set -> new Output(
                        row.get(set.column()).column(), Change.rule(planning, set.value(), table, heir.newRow())))
                .toList();
        List<QueryTree.Check> own = heir.checks().stream()
                .map(check -> new QueryTree.Check(
                        check.name(), Change.rule(planning, check.condition(), table, heir.newRow())))
                .toList();
        List<QueryTree.Check> policies = policies(heir);
        planning.subplans.planAll(
                policies.stream().map(QueryTree.Check::condition).toList());
        List<QueryTree.Check> checks = Expressions.concat(policies, own);
        // Only a trigger can put a row out of the place that it was routed to.
        boolean mayStray = kind == RowChange.Kind.UPDATE || !table.triggers().isEmpty();
        List<Division.Membership> memberships =
                mayStray ? Division.memberships(planning.context, table, heir.newRow()) : List.of();
        return new Change(
                kind, heir.table(), heir.newRow(), row, assigned, generated, checks, List.of(), memberships, null);
    }

    /** The table's policies bind the row as its partition's triggers leave it. */
    private List<QueryTree.Check> policies(Source.Heir heir) {
        UnaryOperator<Expr> inPartition = node ->
                node instanceof Expr.ColumnRef column && column.source() == change.newRow() && column.column() >= 0
                        ? new Expr.ColumnRef(
                                heir.newRow(), heir.positions().get(column.column()), column.type(), column.typmod())
                        : node;
        return change.checks().stream()
                .filter(QueryTree.Check::isPolicy)
                .map(check -> new QueryTree.Check(check.name(), Exprs.replace(check.condition(), inPartition)))
                .toList();
    }
}
