package gajah.sql.execute;

import gajah.sql.catalog.Index;
import gajah.sql.query.Source;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A view whose INSTEAD OF triggers make the changes. */
final class ViewTarget extends Target {
    ViewTarget(Run run, Source.Stored source, List<ChangeShape> changes, int countStep) {
        super(run, source, changes, countStep);
    }

    @Override
    boolean insert(ChangeShape shape, boolean atOnce) {
        shape.values.run(run.frame);
        if (!Objects.requireNonNull(hooks(shape.change.kind())).insteadOf(run.frame, shape.oldSlots, shape.slots)) {
            return false;
        }
        // RETURNING tells by the address whether there is a new row.
        shape.newVersion.setVersion(run.frame, RowAddress.NONE, 0, 0);
        finish(shape);
        return true;
    }

    @Override
    Attempt insertOrFind(ChangeShape shape, List<Index> arbiters, @Nullable ChangeShape update, RowBuffer existing) {
        // A view has no index to conflict in.
        return insert(shape, true) ? Attempt.INSERTED : Attempt.SKIPPED_BY_TRIGGER;
    }

    @Override
    @Nullable
    WriteResult change(ChangeShape shape, long address) {
        return insert(shape, true) ? WriteResult.DONE : null;
    }
}
