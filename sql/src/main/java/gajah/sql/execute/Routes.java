package gajah.sql.execute;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.plan.Change;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Division;
import gajah.sql.plan.Nodes;
import gajah.sql.plan.Output;
import gajah.sql.plan.Routing;
import gajah.sql.query.Expr;
import gajah.sql.table.PartitionMap;
import gajah.sql.table.RowChange;
import gajah.sql.table.RowErrors;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link Routing}, compiled. Shared by all sessions. */
final class Routes {
    /** A partition's change, and the program that copies its new row back to the partitioned table's. */
    record Step(ChangeShape shape, Program copyBack) {}

    /** The deletion and the insertion are there if the change may move rows. */
    record Leaf(
            Step change,
            @Nullable ChangeShape deletion,
            @Nullable Step insertion,
            List<Index> arbiters) {}

    private record Branch(
            PartitionRows.Sieve sieve,
            int[] leaves,
            @Nullable Branch[] branches) {}

    final List<Leaf> leaves = new ArrayList<>();
    final boolean anyRowTriggers;

    private final @Nullable Branch root;
    private final int oldOidSlot;
    private final Map<Long, Integer> leafByOid = new HashMap<>();

    Routes(Compiler compiler, Change change, Routing routing, ColumnSet needed) {
        root = routing.root() == null ? null : branch(compiler, routing.root());
        oldOidSlot = compiler.slot(Nodes.tableOid(routing.oldRow()));
        boolean triggers = false;
        for (Routing.Leaf leaf : routing.leaves()) {
            leafByOid.put(Integer.toUnsignedLong(leaf.change().table().table().oid()), leaves.size());
            Routing.Move move = leaf.move();
            leaves.add(new Leaf(
                    step(compiler, change, leaf, leaf.change(), needed),
                    move == null
                            ? null
                            : new ChangeShape.Draft(compiler, move.deletion(), ColumnSet.EMPTY).finish(false),
                    move == null ? null : step(compiler, change, leaf, move.insertion(), needed),
                    leaf.arbiters()));
            triggers |= leaves.getLast().change().shape().rowTriggers;
        }
        anyRowTriggers = triggers;
    }

    private static Branch branch(Compiler compiler, Routing.Branch branch) {
        int[] leaves = new int[branch.ways().size()];
        @Nullable Branch[] branches = new Branch[leaves.length];
        for (int i = 0; i < leaves.length; i++) {
            Routing.Way way = branch.ways().get(i);
            leaves[i] = way.leaf();
            branches[i] = way.branch() == null ? null : branch(compiler, way.branch());
        }
        Division division = branch.division();
        return new Branch(new PartitionRows.Sieve(division.map(), compiler.compute(division.keys())), leaves, branches);
    }

    private static Step step(Compiler compiler, Change whole, Routing.Leaf leaf, Change own, ColumnSet needed) {
        List<Output> copies = new ArrayList<>();
        for (Expr.ColumnRef column : needed.plus(ColumnSet.of(Output.columns(whole.row())))
                .ofSource(whole.newRow())
                .list()) {
            int position =
                    column.column() < 0 ? column.column() : leaf.positions().get(column.column());
            if (own.kind() != RowChange.Kind.DELETE && (column.column() < 0 || position >= 0)) {
                copies.add(
                        new Output(column, new Expr.ColumnRef(own.newRow(), position, column.type(), column.typmod())));
            }
        }
        ChangeShape shape =
                new ChangeShape.Draft(compiler, own, compiler.flow.reads(Output.values(copies))).finish(false);
        return new Step(shape, compiler.assign(copies));
    }

    /** The leaf for the partitioned table's new row. */
    int route(Frame frame, ByteSink scratch) {
        Branch branch = root;
        if (branch == null) {
            return 0;
        }
        while (true) {
            int way = branch.sieve().route(frame, scratch);
            if (way == PartitionMap.NONE) {
                throw noPartition(frame, branch.sieve());
            }
            Branch next = branch.branches()[way];
            if (next == null) {
                return branch.leaves()[way];
            }
            branch = next;
        }
    }

    private static DatabaseException noPartition(Frame frame, PartitionRows.Sieve sieve) {
        Table table = sieve.map().parent();
        List<String> names = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (Index.Key key : sieve.map().keys()) {
            int slot = sieve.keys().slots[names.size()];
            names.add(
                    key.expression() == null
                            ? table.columns().get(key.column()).name()
                            : key.expression().sql());
            values.add(
                    RowErrors.text(frame.context, key.type(table), frame, slot).toString());
        }
        return RowErrors.about(
                        frame.context,
                        table,
                        SqlState.CHECK_VIOLATION,
                        "no partition of relation \"" + table.name() + "\" found for row")
                .detail("Partition key of the failing row contains (" + String.join(", ", names) + ") = ("
                        + String.join(", ", values) + ").");
    }

    int leafOfOldRow(Frame frame) {
        return Objects.requireNonNull(leafByOid.get(frame.longs[oldOidSlot]));
    }

    void setLeafOfOldRow(Frame frame, int leaf) {
        frame.setLong(
                oldOidSlot,
                Integer.toUnsignedLong(
                        leaves.get(leaf).change().shape().change.table().table().oid()));
    }
}
