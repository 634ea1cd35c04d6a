package gajah.sql.execute;

import gajah.sql.catalog.Table;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Routing;
import gajah.sql.query.Expr;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.table.RowChange;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Updates or deletes the table's row behind each input row. A row that the join returns twice is changed once. */
final class Update extends Operator {
    private final Operator input;
    private final ChangeShape shape;
    private final Target target;
    private final Rechecker rechecker;
    private final RowLockMode lockMode;
    private final String verb;

    /** Where RETURNING reads the old version's xmax; -1 if it does not. */
    private final int xmaxSlot;

    private Update(Run run, Operator input, ChangeShape shape, Rechecker.Shape recheck, int countStep, int xmaxSlot) {
        this.xmaxSlot = xmaxSlot;
        this.input = input;
        this.shape = shape;
        target = Target.of(run, shape.change.table(), List.of(shape), countStep);
        rechecker = new Rechecker(run, recheck);
        lockMode = target.lockMode(shape);
        verb = shape.change.kind() == RowChange.Kind.DELETE ? "deleted" : "updated";
    }

    static Blueprint compile(Compiler compiler, Node.Update node, ColumnSet needed) {
        ChangeShape.Draft draft = new ChangeShape.Draft(compiler, node.change(), needed);
        ColumnSet read = needed.plus(draft.reads()).plus(Rechecker.reads(compiler, node.table(), node.recheck()));
        Blueprint input = compiler.compile(node.input(), read);
        ChangeShape shape = draft.finish(true);
        Rechecker.Shape recheck = new Rechecker.Shape(compiler, List.of(node.table()), node.recheck(), read);
        int countStep = compiler.countStep(node);
        Expr.ColumnRef xmax = SystemColumn.XMAX.in(node.table().id());
        int xmaxSlot = needed.contains(xmax) ? compiler.slot(xmax) : -1;
        List<Table> partitions = new ArrayList<>();
        if (node.change().routing() instanceof Routing routing) {
            Set<Integer> scanned = new HashSet<>();
            addSurelyScanned(node.input(), scanned);
            for (Routing.Leaf leaf : routing.leaves()) {
                if (scanned.contains(leaf.change().table().table().oid())) {
                    partitions.add(leaf.change().table().table());
                }
            }
        }
        return run -> {
            Update update = new Update(run, input.build(run), shape, recheck, countStep, xmaxSlot);
            if (!partitions.isEmpty()) {
                update.target.surelyChanged = partitions;
            }
            return update;
        };
    }

    /** Leaves out the partitions that may yet be pruned or skipped when it runs. */
    private static void addSurelyScanned(Node node, Set<Integer> tableOids) {
        if (node instanceof Node.Scan scan && scan.source() instanceof Source.Stored stored) {
            tableOids.add(stored.table().oid());
        } else if (!(node instanceof Node.Gate)
                && !(node instanceof Node.PartitionScan partitions
                        && !partitions.prunings().isEmpty())) {
            node.inputs().forEach(input -> addSurelyScanned(input, tableOids));
        }
    }

    @Override
    void open() {
        target.begin();
        rechecker.reset();
        input.open();
    }

    @Override
    boolean next() {
        for (rechecker.restore(); input.next(); rechecker.restore()) {
            WriteResult result = target.change(shape, rechecker.address(0));
            while (result != null && result != WriteResult.DONE && retry(result)) {
                result = target.change(shape, rechecker.address(0));
            }
            if (result == WriteResult.DONE) {
                if (xmaxSlot >= 0) {
                    target.run.frame.setLong(xmaxSlot, Integer.toUnsignedLong((int)
                            target.run.context.transaction().levelXid()));
                }
                return true;
            }
        }
        return target.end();
    }

    private boolean retry(WriteResult failure) {
        return rechecker.followForChange(failure, lockMode, verb) == WriteResult.DONE && rechecker.stillQualifies();
    }
}
