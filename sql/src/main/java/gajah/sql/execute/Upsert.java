package gajah.sql.execute;

import gajah.sql.catalog.Index;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.query.Expr;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** INSERT ... ON CONFLICT. */
final class Upsert extends Operator {
    /** {@code exclude} copies the proposed row to the columns of EXCLUDED. */
    private record Shape(
            ChangeShape insert,
            List<Index> arbiters,
            @Nullable ChangeShape update,
            Program exclude,
            @Nullable Program test,
            RowLoader.Shape existing,
            Saved returnedExisting) {}

    private final Frame frame;
    private final Operator input;
    private final Shape shape;
    private final Target target;
    private final RowLoader loader;
    private final RowBuffer existing = new RowBuffer();

    private Upsert(Run run, Operator input, Shape shape, int countStep) {
        this.input = input;
        this.shape = shape;
        frame = run.frame;
        ChangeShape update = shape.update();
        List<ChangeShape> changes = update == null ? List.of(shape.insert()) : List.of(shape.insert(), update);
        target = Target.of(run, shape.insert().change.table(), changes, countStep);
        loader = new RowLoader(run, shape.existing());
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
                conflict.arbiters(),
                update == null ? null : update.finish(false),
                compiler.assign(excluded),
                compiler.test(conflict.conditions()),
                new RowLoader.Shape(compiler, node.table(), conflict.existing(), read),
                compiler.saved(needed.ofSource(conflict.existing()).list()));
        int countStep = compiler.countStep(node);
        return run -> new Upsert(run, input.build(run), shape, countStep);
    }

    @Override
    void open() {
        target.begin();
        input.open();
    }

    @Override
    boolean next() {
        ChangeShape update = shape.update();
        while (input.next()) {
            Target.Attempt attempt = target.insertOrFind(shape.insert(), shape.arbiters(), update, existing);
            if (attempt == Target.Attempt.INSERTED) {
                shape.returnedExisting().setNull(frame);
                return true;
            }
            if (attempt == Target.Attempt.CONFLICT && update != null && update(update)) {
                return true;
            }
        }
        return target.end();
    }

    private boolean update(ChangeShape update) {
        shape.exclude().run(frame);
        loader.load(existing);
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
