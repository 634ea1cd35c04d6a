package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Nodes;
import gajah.sql.plan.Recheck;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.table.RowErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Deals with a row that another transaction changed after the statement's snapshot. Repeatable read fails. Read
 * committed locks the newest version, puts it in the frame and tests the conditions again.
 */
final class Rechecker {
    /** Shared by all sessions. The tables are those that may be reloaded, and the slots all that may be overwritten. */
    static final class Shape {
        private record OuterJoin(Program test, Saved columns) {}

        private final List<RowLoader.Shape> tables = new ArrayList<>();
        private final List<OuterJoin> outerJoins = new ArrayList<>();
        private final int[] addressSlots;
        private final int[] overwritten;
        private final @Nullable Program test;

        /** The needed columns include those that the node itself reads. */
        Shape(Compiler compiler, List<Source.Stored> sources, Recheck recheck, ColumnSet needed) {
            Set<Integer> changing = new HashSet<>();
            addressSlots = new int[sources.size()];
            for (Source.Stored source : sources) {
                addressSlots[tables.size()] = compiler.slot(SystemColumn.address(source.id()));
                tables.add(new RowLoader.Shape(compiler, source, source.id(), needed));
                changing.add(source.id());
            }
            for (Recheck.OuterJoin join : recheck.outerJoins()) {
                outerJoins.add(new OuterJoin(
                        Objects.requireNonNull(compiler.test(join.conditions())),
                        compiler.saved(
                                needed.ofSources(join.sources()::contains).list())));
                changing.addAll(join.sources());
            }
            overwritten = compiler.slots(needed.ofSources(changing::contains).list());
            test = compiler.test(recheck.conditions());
        }
    }

    private final Run run;
    private final Frame frame;
    private final Shape shape;

    private final RowLoader[] loaders;
    private final RowBuffer newest = new RowBuffer();
    private final SlotCopy original;
    private boolean overwritten;

    Rechecker(Run run, Shape shape) {
        this.run = run;
        this.shape = shape;
        frame = run.frame;

        loaders = new RowLoader[shape.tables.size()];
        Arrays.setAll(loaders, i -> new RowLoader(run, shape.tables.get(i)));
        original = new SlotCopy(frame, shape.overwritten);
    }

    /** What the input must provide for a recheck of the table. */
    static ColumnSet reads(Compiler compiler, Source.Stored table, Recheck recheck) {
        return compiler.flow.reads(recheck.expressions()).plus(ColumnSet.of(Nodes.location(table)));
    }

    Heap heap(int table) {
        return loaders[table].heap();
    }

    /** Where the table's version that is in the frame is stored. */
    long address(int table) {
        return frame.longs[shape.addressSlots[table]];
    }

    /** Call it when the input is opened. */
    void reset() {
        overwritten = false;
    }

    /** Puts back what the input last returned, which it may still need. Call it before asking for its next row. */
    void restore() {
        if (overwritten) {
            original.restore();
        }
        overwritten = false;
    }

    boolean hasRow(int table) {
        return !frame.nulls[shape.addressSlots[table]];
    }

    /** Makes the tables' columns NULL, until {@link #restore}. */
    void dropRow() {
        keepOriginal();
        for (int slot : shape.overwritten) {
            frame.setNull(slot);
        }
    }

    /** As {@link #follow}, after an update or delete of table 0 that was not done. */
    WriteResult followForChange(WriteResult failure, RowLockMode mode, String verb) {
        WriteResult result = follow(0, failure, mode, true, failure == WriteResult.DELETED ? "delete" : "update");
        refuseChangeByRoutine(result, verb);
        return result;
    }

    static void refuseChangeByRoutine(@Nullable WriteResult result, String verb) {
        if (result == WriteResult.CHANGED_BY_LATER_COMMAND) {
            throw new DatabaseException(
                            SqlState.TRIGGERED_DATA_CHANGE_VIOLATION,
                            "tuple to be " + verb
                                    + " was already modified by an operation triggered by the current command")
                    .hint(
                            "Consider using an AFTER trigger instead of a BEFORE trigger to propagate changes to other rows.");
        }
    }

    /** Goes on from a failed attempt on a version. On DONE the newest one is locked, and in the frame. */
    WriteResult follow(int table, WriteResult failure, RowLockMode mode, boolean wait, String change) {
        if (failure != WriteResult.UPDATED && failure != WriteResult.DELETED) {
            return failure;
        }
        RowErrors.requireReadCommitted(run.view(), change);
        if (failure == WriteResult.DELETED) {
            return failure;
        }
        WriteResult result = heap(table).lockNewest(run.view(), address(table), mode, wait, newest);
        if (result == WriteResult.DONE) {
            keepOriginal();
            loaders[table].load(newest);
        }
        return result;
    }

    private void keepOriginal() {
        if (!overwritten) {
            original.save();
        }
        overwritten = true;
    }

    /** True at no cost if the frame holds no newer version. */
    boolean stillQualifies() {
        if (!overwritten) {
            return true;
        }
        for (Shape.OuterJoin join : shape.outerJoins) {
            if (!join.test().run(frame)) {
                join.columns().setNull(frame);
            }
        }
        return shape.test == null || shape.test.run(frame);
    }
}
