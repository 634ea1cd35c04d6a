package gajah.sql.execute;

import gajah.sql.catalog.Index;
import gajah.sql.evaluate.Frame;
import gajah.sql.query.Source;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A partitioned table, which hands each change to a partition. An update that changes a row's place deletes and inserts
 * it.
 */
final class PartitionedTarget extends Target {
    private final Frame frame;
    private final List<ChangeShape> changes;
    /** Each is made when a row first reaches it. */
    private final Map<Integer, TableTarget> leaves = new HashMap<>();

    /** Those that this run has begun. */
    private final Map<Integer, TableTarget> begun = new LinkedHashMap<>();

    PartitionedTarget(Run run, Source.Stored source, List<ChangeShape> changes, int countStep) {
        super(run, source, changes, countStep);
        this.changes = changes;
        frame = run.frame;
    }

    private static Routes routes(ChangeShape shape) {
        return Objects.requireNonNull(shape.routes);
    }

    private TableTarget leaf(int number) {
        TableTarget leaf = begun.get(number);
        if (leaf == null) {
            leaf = leaves.computeIfAbsent(number, this::newLeaf);
            begun.put(number, leaf);
            leaf.begin();
        }
        return leaf;
    }

    private TableTarget newLeaf(int number) {
        List<ChangeShape> own = new ArrayList<>();
        for (ChangeShape change : changes) {
            Routes.Leaf leaf = routes(change).leaves.get(number);
            own.add(leaf.change().shape());
            if (leaf.deletion() != null && leaf.insertion() != null) {
                own.add(leaf.deletion());
                own.add(leaf.insertion().shape());
            }
        }
        return new TableTarget(run, own.getFirst().change.table(), own, 0);
    }

    @Override
    void begin() {
        begun.clear();
        super.begin();
    }

    @Override
    void flush() {
        for (TableTarget leaf : begun.values()) {
            leaf.flush();
        }
    }

    @Override
    RowLockMode lockMode(ChangeShape shape) {
        // The partition's own unique indexes decide, and the strongest mode suits them all.
        return RowLockMode.UPDATE;
    }

    private int route(ChangeShape shape) {
        requireInPlace(shape);
        return routes(shape).route(frame, scratch);
    }

    @Override
    boolean insert(ChangeShape shape, boolean atOnce) {
        shape.values.run(frame);
        int number = route(shape);
        return insert(shape, number, routes(shape).leaves.get(number).change(), atOnce || routes(shape).anyRowTriggers);
    }

    private boolean insert(ChangeShape shape, int number, Routes.Step step, boolean atOnce) {
        if (!leaf(number).insert(step.shape(), atOnce)) {
            return false;
        }
        step.copyBack().run(frame);
        finish(shape);
        return true;
    }

    @Override
    Attempt insertOrFind(ChangeShape shape, List<Index> arbiters, @Nullable ChangeShape update, RowBuffer existing) {
        shape.values.run(frame);
        int number = route(shape);
        Routes.Leaf leaf = routes(shape).leaves.get(number);
        ChangeShape ownUpdate = update == null
                ? null
                : routes(update).leaves.get(number).change().shape();
        Attempt attempt = leaf(number).insertOrFind(leaf.change().shape(), leaf.arbiters(), ownUpdate, existing);
        leaf.change().copyBack().run(frame);
        routes(shape).setLeafOfOldRow(frame, number);
        if (attempt == Attempt.INSERTED) {
            finish(shape);
        }
        return attempt;
    }

    @Override
    @Nullable
    WriteResult change(ChangeShape shape, long address) {
        shape.values.run(frame);
        int number = routes(shape).leafOfOldRow(frame);
        Routes.Leaf leaf = routes(shape).leaves.get(number);
        ChangeShape own = leaf.change().shape();
        WriteResult result = leaf(number).prepare(own, address);
        if (result != WriteResult.DONE) {
            return result;
        }
        if (!own.bound.isInPlace(frame, scratch)) {
            leaf.change().copyBack().run(frame);
            flush();
            run.events().setMoving(true);
            try {
                return move(shape, number, address);
            } finally {
                run.events().setMoving(false);
            }
        }
        result = leaf(number).write(own, address);
        if (result == WriteResult.DONE) {
            leaf.change().copyBack().run(frame);
            finish(shape);
        }
        return result;
    }

    private @Nullable WriteResult move(ChangeShape shape, int from, long address) {
        ChangeShape deletion = routes(shape).leaves.get(from).deletion();
        if (deletion == null) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "invalid ON UPDATE specification")
                    .detail("The result tuple would appear in a different partition than the original tuple.");
        }
        int to = route(shape);
        WriteResult result = leaf(from).moveOut(deletion, address);
        if (result != WriteResult.DONE) {
            return result;
        }
        return insert(
                        shape,
                        to,
                        Objects.requireNonNull(routes(shape).leaves.get(to).insertion()),
                        true)
                ? result
                : null;
    }
}
