package gajah.sql.execute;

import gajah.sql.catalog.Table;
import gajah.sql.evaluate.Frame;
import gajah.sql.integrity.TableHooks;
import gajah.sql.table.RowChange;
import gajah.sql.table.TableWriter;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table that one operator changes: its writer, its triggers, and the steps that a changed row goes through. */
final class Target {
    final TableWriter writer;

    private final Run run;
    private final Frame frame;
    private final Table table;
    private final Heap heap;
    /** By the kind's ordinal. */
    private final @Nullable TableHooks[] hooks = new TableHooks[RowChange.Kind.values().length];

    private final int countStep;

    /** {@code countStep} is what each changed row adds to the statement's count. */
    Target(Run run, Table table, List<ChangeShape> changes, int countStep) {
        this.run = run;
        this.table = table;
        this.countStep = countStep;
        frame = run.frame;
        heap = run.storage.heap(table.fileId());
        writer = TableWriter.of(run.context, table);
        for (ChangeShape shape : changes) {
            RowChange.Kind kind = shape.change.kind();
            if (hooks[kind.ordinal()] == null && TableHooks.areNeeded(run.context, table, kind)) {
                int[] assigned = changes.stream()
                        .filter(other -> other.change.kind() == kind)
                        .flatMap(other -> other.change.assigned().stream())
                        .mapToInt(Integer::intValue)
                        .sorted()
                        .distinct()
                        .toArray();
                TableHooks made = run.events().hooks(table, kind, assigned);
                if (shape.change.table().isHeir()) {
                    made.leaveOutStatementTriggers();
                }
                made.watch(writer);
                hooks[kind.ordinal()] = made;
            }
        }
    }

    void begin() {
        writer.begin(run.view());
        for (TableHooks kindHooks : hooks) {
            if (kindHooks != null) {
                kindHooks.begin();
            }
        }
    }

    /** When the input ends. Returns false, as its operator then does. */
    boolean end() {
        writer.flush();
        for (int kind = hooks.length - 1; kind >= 0 && !run.continues; kind--) {
            TableHooks kindHooks = hooks[kind];
            if (kindHooks != null) {
                kindHooks.end();
            }
        }
        return false;
    }

    RowLockMode lockMode(ChangeShape shape) {
        if (shape.change.kind() == RowChange.Kind.DELETE) {
            return RowLockMode.UPDATE;
        }
        return writer.lockMode(
                shape.change.assigned().stream().mapToInt(Integer::intValue).toArray());
    }

    /** Returns false if a trigger skips the row. With {@code atOnce} it does not wait for its batch. */
    boolean insert(ChangeShape shape, boolean atOnce) {
        if (!propose(shape)) {
            return false;
        }
        writer.insert(frame, shape.slots);
        if (atOnce || shape.rowTriggers || shape.newVersion.needsVersion) {
            writer.flush();
        }
        finish(shape);
        return true;
    }

    /** Makes and checks the row for an insert. Returns false if a trigger skips it. */
    boolean propose(ChangeShape shape) {
        shape.values.run(frame);
        if (!complete(shape, RowAddress.NONE)) {
            return false;
        }
        String failed = shape.checks.firstFailed(frame);
        if (failed != null) {
            throw writer.checkViolation(failed, frame, shape.slots);
        }
        return true;
    }

    private boolean complete(ChangeShape shape, long address) {
        TableHooks triggers = shape.rowTriggers ? hooks[shape.change.kind().ordinal()] : null;
        if (triggers != null && !triggers.beforeRow(address, frame, shape.slots)) {
            return false;
        }
        if (shape.generate != null) {
            shape.generate.run(frame);
        }
        return true;
    }

    /** Tries to update or delete the version. Returns null if a trigger skips the row. */
    @Nullable
    WriteResult change(ChangeShape shape, long address) {
        shape.values.run(frame);
        if (shape.rowTriggers) {
            // A trigger must not run for a version that turns out to be replaced.
            writer.flush();
            WriteResult locked = heap.lock(run.view(), address, lockMode(shape), true);
            if (locked != WriteResult.DONE) {
                return locked;
            }
        }
        if (!complete(shape, address)) {
            return null;
        }
        String failed = shape.checks.firstFailed(frame);
        if (failed != null) {
            throw writer.checkViolation(failed, address, shape.columns, frame, shape.slots);
        }
        WriteResult result = shape.change.kind() == RowChange.Kind.DELETE
                ? writer.delete(address)
                : writer.update(address, shape.columns, frame, shape.slots);
        if (result == WriteResult.DONE) {
            finish(shape);
        }
        return result;
    }

    /** What follows a row's write. */
    void finish(ChangeShape shape) {
        String view = shape.viewChecks.firstFailed(frame);
        if (view != null) {
            writer.flush();
            throw new DatabaseException(
                    SqlState.WITH_CHECK_OPTION_VIOLATION, "new row violates check option for view \"" + view + "\"");
        }
        if (shape.newVersion.needsVersion) {
            shape.newVersion.loadVersion(run, writer.lastAddress());
        }
        run.changedRows += countStep;
    }
}
