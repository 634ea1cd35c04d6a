package gajah.sql.execute;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Trigger;
import gajah.sql.evaluate.Frame;
import gajah.sql.integrity.TableHooks;
import gajah.sql.query.Source;
import gajah.sql.table.ConflictWriter;
import gajah.sql.table.RowChange;
import gajah.sql.table.TableWriter;
import gajah.storage.error.DatabaseException;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table, and the steps that its changed rows go through. */
final class TableTarget extends Target {
    private final TableWriter writer;
    private final Frame frame;
    private final Heap heap;
    private @Nullable ConflictWriter conflicts;
    private boolean moving;

    TableTarget(Run run, Source.Stored source, List<ChangeShape> changes, int countStep) {
        super(run, source, changes, countStep);
        frame = run.frame;
        heap = run.storage.heap(source.table().fileId());
        writer = TableWriter.of(run.context, source.table());
        for (ChangeShape shape : changes) {
            if (shape.mayKeepValues) {
                writer.keepEqualLargeValues();
            }
        }
        for (RowChange.Kind kind : RowChange.Kind.values()) {
            TableHooks kindHooks = hooks(kind);
            if (kindHooks != null) {
                kindHooks.watch(writer);
            }
        }
    }

    @Override
    void begin() {
        writer.begin(run.view());
        super.begin();
    }

    @Override
    void flush() {
        writer.flush();
    }

    @Override
    RowLockMode lockMode(ChangeShape shape) {
        return shape.change.kind() == RowChange.Kind.DELETE ? RowLockMode.UPDATE : writer.lockMode(shape.assigned);
    }

    @Override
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

    @Override
    Attempt insertOrFind(ChangeShape shape, List<Index> arbiters, @Nullable ChangeShape update, RowBuffer existing) {
        if (!propose(shape)) {
            return Attempt.SKIPPED_BY_TRIGGER;
        }
        if (conflicts == null) {
            conflicts = new ConflictWriter(writer, arbiters);
        }
        if (!conflicts.insertOrFind(frame, shape.slots, update == null ? null : lockMode(update), existing)) {
            return Attempt.CONFLICT;
        }
        finish(shape);
        return Attempt.INSERTED;
    }

    /** Makes and checks the row for an insert. Returns false if a trigger skips it. */
    private boolean propose(ChangeShape shape) {
        shape.values.run(frame);
        if (!complete(shape, RowAddress.NONE)) {
            return false;
        }
        String failed = shape.checks.firstFailed(frame);
        if (failed != null) {
            throw writer.checkViolation(failed, frame, shape.slots);
        }
        if (shape.rowTriggers && !shape.bound.isInPlace(frame, scratch) && hasParentsTrigger(shape.change.table())) {
            throw DatabaseException.unsupported("moving row to another partition during a BEFORE FOR EACH ROW trigger");
        }
        requireInPlace(shape);
        return true;
    }

    private static boolean hasParentsTrigger(Source.Stored source) {
        Table table = source.table();
        return source.isHeir()
                && table.triggers().stream()
                        .anyMatch(trigger -> trigger.timing() == Trigger.Timing.BEFORE
                                && table.partitioning().origins().containsKey(trigger.oid()));
    }

    private boolean complete(ChangeShape shape, long address) {
        TableHooks triggers = shape.rowTriggers ? hooks(shape.change.kind()) : null;
        if (triggers != null && !triggers.beforeRow(address, frame, shape.slots)) {
            return false;
        }
        if (shape.generate != null) {
            shape.generate.run(frame);
        }
        return true;
    }

    @Override
    @Nullable
    WriteResult change(ChangeShape shape, long address) {
        WriteResult result = prepare(shape, address);
        if (result != WriteResult.DONE) {
            return result;
        }
        requireInPlace(shape);
        return write(shape, address);
    }

    /** The first half of a change, which makes the new row. */
    @Nullable
    WriteResult prepare(ChangeShape shape, long address) {
        shape.values.run(frame);
        if (shape.rowTriggers) {
            // A trigger must not run for a version that turns out to be replaced.
            writer.flush();
            WriteResult locked = heap.lock(run.view(), address, lockMode(shape), true);
            if (locked != WriteResult.DONE) {
                return locked;
            }
        }
        return complete(shape, address) ? WriteResult.DONE : null;
    }

    /** Deletes a row that is about to be inserted into another partition. */
    @Nullable
    WriteResult moveOut(ChangeShape deletion, long address) {
        moving = true;
        try {
            return change(deletion, address);
        } finally {
            moving = false;
        }
    }

    /** The second half. */
    WriteResult write(ChangeShape shape, long address) {
        String failed = shape.checks.firstFailed(frame);
        if (failed != null) {
            throw writer.checkViolation(failed, address, shape.columns, frame, shape.slots);
        }
        WriteResult result = shape.change.kind() == RowChange.Kind.DELETE
                ? writer.delete(address, moving)
                : writer.update(address, shape.columns, frame, shape.slots);
        if (result == WriteResult.DONE) {
            finish(shape);
        }
        return result;
    }

    @Override
    void finish(ChangeShape shape) {
        super.finish(shape);
        if (shape.newVersion.needsVersion) {
            shape.newVersion.loadVersion(run, writer.lastAddress());
        }
    }
}
