package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.query.Expr;
import gajah.sql.table.ConflictWriter;
import gajah.sql.table.RowReader;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** INSERT ... ON CONFLICT. */
final class Upsert extends Operator {
    /** {@code exclude} copies the proposed row to the columns of EXCLUDED. */
    private record Shape(
            ChangeShape insert,
            @Nullable ChangeShape update,
            Program exclude,
            @Nullable Program test,
            TableSlots existing,
            Saved returnedExisting) {}

    private final Frame frame;
    private final Operator input;
    private final Shape shape;
    private final TableTarget target;
    private final ConflictWriter writer;
    private final @Nullable RowLockMode lockMode;
    private final RowReader reader;
    private final RowBuffer existing = new RowBuffer();

    private Upsert(Run run, Operator input, Shape shape, Node.Insert.Conflict conflict, int countStep) {
        this.input = input;
        this.shape = shape;
        frame = run.frame;
        ChangeShape update = shape.update();
        List<ChangeShape> changes = update == null ? List.of(shape.insert()) : List.of(shape.insert(), update);
        target = new TableTarget(run, shape.insert().change.table(), changes, countStep);
        writer = new ConflictWriter(target.writer, conflict.arbiters());
        lockMode = update == null ? null : target.lockMode(update);
        reader = shape.existing().reader(run);
    }

    static Blueprint compile(Compiler compiler, Node.Insert node, Node.Insert.Conflict conflict, ColumnSet needed) {
        ChangeShape.Draft insert = new ChangeShape.Draft(compiler, node.change(), needed);
        Blueprint input = compiler.compile(node.input(), insert.reads());
        ChangeShape.Draft update =
                conflict.update() == null ? null : new ChangeShape.Draft(compiler, conflict.update(), needed);
        ColumnSet read = needed.plus(compiler.flow.reads(conflict.conditions()));
        read = update == null ? read : read.plus(update.reads());
        List<Output> excluded = new ArrayList<>();
        for (Expr.ColumnRef column : read.ofSource(conflict.excluded()).list()) {
            excluded.add(new Output(
                    column, new Expr.ColumnRef(node.table().id(), column.column(), column.type(), column.typmod())));
        }
        Shape shape = new Shape(
                insert.finish(false),
                update == null ? null : update.finish(false),
                compiler.assign(excluded),
                compiler.test(conflict.conditions()),
                new TableSlots(
                        compiler,
                        node.table().table(),
                        read.ofSource(conflict.existing()).list()),
                compiler.saved(needed.ofSource(conflict.existing()).list()));
        int countStep = compiler.countStep(node);
        return run -> new Upsert(run, input.build(run), shape, conflict, countStep);
    }

    @Override
    void open() {
        target.begin();
        input.open();
    }

    @Override
    boolean next() {
        while (input.next()) {
            if (target.propose(shape.insert()) && write()) {
                return true;
            }
        }
        return target.end();
    }

    private boolean write() {
        if (writer.insertOrFind(frame, shape.insert().slots, lockMode, existing)) {
            shape.returnedExisting().setNull(frame);
            target.finish(shape.insert());
            return true;
        }
        ChangeShape update = shape.update();
        if (update == null) {
            return false;
        }
        shape.exclude().run(frame);
        shape.existing().load(reader, existing, frame);
        if (shape.test() != null && !shape.test().run(frame)) {
            return false;
        }
        WriteResult result = target.change(update, existing.address);
        Rechecker.refuseChangeByRoutine(result, "updated");
        // In PostgreSQL the lock shows in the new version, and applications tell an update from an insert by it.
        update.newVersion.setLocker(frame, frame.context.transaction().xid());
        return result == WriteResult.DONE;
    }
}
