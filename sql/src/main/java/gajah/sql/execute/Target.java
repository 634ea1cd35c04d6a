package gajah.sql.execute;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Table;
import gajah.sql.integrity.TableHooks;
import gajah.sql.query.Source;
import gajah.sql.table.ReplicaIdentities;
import gajah.sql.table.RowChange;
import gajah.sql.table.RowErrors;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table or view that one operator changes, with its triggers. */
abstract class Target {
    /** How an insert with ON CONFLICT went. */
    enum Attempt {
        INSERTED,
        CONFLICT,
        SKIPPED_BY_TRIGGER
    }

    final Run run;
    final ByteSink scratch = new ByteSink();

    /** By the kind's ordinal. */
    private final @Nullable TableHooks[] hooks = new TableHooks[RowChange.Kind.values().length];

    private final Table table;
    private final int countStep;

    /** The kinds of change that need a replica identity, and the catalog under which they last had one. */
    private final Set<RowChange.Kind> identified = EnumSet.noneOf(RowChange.Kind.class);

    private @Nullable Catalog identifiedIn;

    /** The tables that are checked before any row comes. Other partitions are when one reaches them. */
    List<Table> surelyChanged;

    /** {@code countStep} is what each changed row adds to the statement's count. */
    Target(Run run, Source.Stored source, List<ChangeShape> changes, int countStep) {
        this.run = run;
        this.countStep = countStep;
        table = source.isFamily() ? source.heirs().getFirst().table().table() : source.table();
        surelyChanged = source.isSpread() ? List.of() : List.of(table);
        Relation relation = source.instead() == null ? table : source.instead().view();
        for (ChangeShape shape : changes) {
            RowChange.Kind kind = shape.change.kind();
            if (kind != RowChange.Kind.INSERT && source.instead() == null) {
                identified.add(kind);
            }
            if (hooks[kind.ordinal()] == null && TableHooks.areNeeded(run.context, relation, kind)) {
                TableHooks made = run.events().hooks(relation, kind, assignedBy(changes, kind));
                if (source.isHeir()) {
                    made.leaveOutStatementTriggers();
                }
                hooks[kind.ordinal()] = made;
            }
        }
    }

    static Target of(Run run, Source.Stored source, List<ChangeShape> changes, int countStep) {
        if (source.isSpread()) {
            return new PartitionedTarget(run, source, changes, countStep);
        }
        return source.instead() == null
                ? new TableTarget(run, source, changes, countStep)
                : new ViewTarget(run, source, changes, countStep);
    }

    /** Returns false if a trigger skips the row. With {@code atOnce} it does not wait for its batch. */
    abstract boolean insert(ChangeShape shape, boolean atOnce);

    /** Tries to update or delete the version. Returns null if a trigger skips the row. */
    abstract @Nullable WriteResult change(ChangeShape shape, long address);

    /** On a conflict, copies out the row that is in the way, locked if there is an update for it. */
    abstract Attempt insertOrFind(
            ChangeShape shape, List<Index> arbiters, @Nullable ChangeShape update, RowBuffer existing);

    /** Fails unless the new row is within the bound of the table, if that is a partition. */
    final void requireInPlace(ChangeShape shape) {
        if (!shape.bound.isInPlace(run.frame, scratch)) {
            throw RowErrors.about(
                            run.context,
                            table,
                            SqlState.CHECK_VIOLATION,
                            "new row for relation \"" + table.name() + "\" violates partition constraint")
                    .detail(RowErrors.failingRow(run.context, table, run.frame, shape.rowSlots));
        }
    }

    /** The lock that the change may need. */
    RowLockMode lockMode(ChangeShape shape) {
        return RowLockMode.UPDATE;
    }

    /** Writes the rows that wait for their batch. */
    void flush() {}

    final @Nullable TableHooks hooks(RowChange.Kind kind) {
        return hooks[kind.ordinal()];
    }

    void begin() {
        if (!identified.isEmpty() && run.context.catalog() != identifiedIn) {
            Catalog catalog = run.context.catalog();
            for (RowChange.Kind kind : identified) {
                for (Table changed : surelyChanged) {
                    ReplicaIdentities.require(
                            catalog, Objects.requireNonNullElse(catalog.table(changed.oid()), changed), kind);
                }
            }
            identifiedIn = catalog;
        }
        for (TableHooks kindHooks : hooks) {
            if (kindHooks != null) {
                kindHooks.begin();
            }
        }
    }

    /** When the input ends. Returns false, as its operator then does. */
    final boolean end() {
        flush();
        for (int kind = hooks.length - 1; kind >= 0 && !run.continues; kind--) {
            TableHooks kindHooks = hooks[kind];
            if (kindHooks != null) {
                kindHooks.end();
            }
        }
        return false;
    }

    /** What follows a row's write. */
    void finish(ChangeShape shape) {
        String view = shape.viewChecks.firstFailed(run.frame);
        if (view != null) {
            flush();
            DatabaseException violation = new DatabaseException(
                    SqlState.WITH_CHECK_OPTION_VIOLATION, "new row violates check option for view \"" + view + "\"");
            throw RowErrors.showingRowOf(run.context, table, violation)
                    .detail(RowErrors.failingRow(run.context, table, run.frame, shape.rowSlots));
        }
        run.changedRows += countStep;
    }

    /** In order, and each once. */
    private static int[] assignedBy(List<ChangeShape> changes, RowChange.Kind kind) {
        BitSet columns = new BitSet();
        for (ChangeShape shape : changes) {
            if (shape.change.kind() == kind) {
                shape.change.assigned().forEach(columns::set);
            }
        }
        int[] assigned = new int[columns.cardinality()];
        for (int n = 0, column = -1; n < assigned.length; n++) {
            column = columns.nextSetBit(column + 1);
            assigned[n] = column;
        }
        return assigned;
    }
}
