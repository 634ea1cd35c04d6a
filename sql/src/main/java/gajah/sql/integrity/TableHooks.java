package gajah.sql.integrity;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.sql.table.RowChange;
import gajah.sql.table.TableWriter;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.heap.RowBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one kind of write to one relation sets off. Rows are given with a slot for each column. */
public final class TableHooks {
    private static final int KEPT_BYTES = 16 << 10;

    private final PendingEvents session;
    private final StatementEvents statement;
    private final Tabular relation;
    private final Trigger.Event event;
    private final int[] assigned;
    private final int width;
    private final BitSet allColumns = new BitSet();
    private final boolean keepsRows;
    private final ByteSink note = new ByteSink();
    private final RowBuffer oldVersion = new RowBuffer();

    private long generation = -1;
    private List<TriggerReaction> beforeStatement = List.of();
    private List<TriggerReaction> beforeRow = List.of();
    private List<Reaction> afterRow = List.of();
    private List<TriggerReaction> afterStatement = List.of();
    private boolean rowsOnly;

    private @Nullable TableWriter writer;

    /** Who takes the events; null unless the write is under way. */
    private @Nullable StatementEvents owner;

    /** Null if there is no statement trigger or transition table. */
    private @Nullable Changes changes;

    /** Null unless the statement names an ancestor that has a transition table. */
    private @Nullable ChildRows ancestorRows;

    /** The same for the ancestor's updates, which take the rows that change their partition. */
    private @Nullable ChildRows movedRows;

    TableHooks(
            PendingEvents session, StatementEvents statement, Tabular relation, Trigger.Event event, int[] assigned) {
        this.session = session;
        this.statement = statement;
        this.relation = relation;
        this.event = event;
        this.assigned = assigned;
        keepsRows = Changes.keepsRows(relation, event);
        width = relation.columns().size();
        for (int column : TriggerReaction.liveColumns(relation)) {
            allColumns.set(column);
        }
    }

    /** False if the write sets off nothing. The answer holds as long as a plan over the relation does. */
    public static boolean areNeeded(Context context, Relation relation, RowChange.Kind kind) {
        for (Trigger trigger : ((Tabular) relation).triggers()) {
            if (trigger.events().contains(event(kind))) {
                return true;
            }
        }
        if (!(relation instanceof Table table)) {
            return false;
        }
        if (!table.lineage().parentOids().isEmpty()
                && ChildRows.anyAncestor(
                        context.catalog(),
                        table,
                        ancestor -> Changes.keepsRows(ancestor, event(kind))
                                || Changes.keepsRows(ancestor, Trigger.Event.UPDATE))) {
            return true;
        }
        // Even an insert may be the second half of an update of a referenced key.
        if (!table.referrals().isEmpty()) {
            return true;
        }
        boolean addsKeys = !table.foreignKeys().isEmpty();
        for (Index index : table.indexes()) {
            addsKeys |= index.deferral().isDeferrable();
        }
        return (addsKeys && kind != RowChange.Kind.DELETE)
                || (!table.inboundKeys().isEmpty() && kind != RowChange.Kind.INSERT);
    }

    /** Whether there are BEFORE or INSTEAD OF row triggers, so that the plan must call for them. */
    public static boolean hasRowTriggers(Relation relation, RowChange.Kind kind) {
        for (Trigger trigger : ((Tabular) relation).triggers()) {
            if (trigger.forEachRow()
                    && trigger.timing() != Trigger.Timing.AFTER
                    && trigger.events().contains(event(kind))) {
                return true;
            }
        }
        return false;
    }

    static Trigger.Event event(RowChange.Kind kind) {
        return switch (kind) {
            case INSERT -> Trigger.Event.INSERT;
            case UPDATE -> Trigger.Event.UPDATE;
            case DELETE -> Trigger.Event.DELETE;
        };
    }

    /** Queues checks and AFTER triggers for the rows that the writer changes. Call it once. */
    public void watch(TableWriter watched) {
        writer = watched;
        watched.observe(RowChange.Kind.valueOf(event.name()), this::changed);
        if (event == Trigger.Event.UPDATE && hasRowTriggers(relation, RowChange.Kind.UPDATE)) {
            watched.keepEqualLargeValues();
        }
    }

    /** For a table that the statement reaches through a parent. */
    public void leaveOutStatementTriggers() {
        rowsOnly = true;
    }

    /** When the operator opens: runs BEFORE STATEMENT triggers. Does nothing while the write is under way. */
    public void begin() {
        if (owner != null) {
            return;
        }
        if (generation != session.reactions.generation()) {
            select();
        }
        owner = statement.enlist(this, relation.oid());
        if (rowsOnly) {
            ancestorRows = findAncestorRows((Table) relation, event);
            movedRows = findAncestorRows((Table) relation, Trigger.Event.UPDATE);
        }
        if (keepsRows || !beforeStatement.isEmpty() || !afterStatement.isEmpty()) {
            Changes joined = owner.changesOf(relation, event);
            changes = joined;
            if (!joined.begun) {
                joined.begun = true;
                for (TriggerReaction trigger : beforeStatement) {
                    trigger.runBeforeStatement();
                }
            }
        }
    }

    private @Nullable ChildRows findAncestorRows(Table child, Trigger.Event wanted) {
        TableHooks named = findAncestorHooks(child, wanted);
        return named != null && named.keepsRows && named.changes != null
                ? new ChildRows(named.changes, (Table) named.relation, child)
                : null;
    }

    /** Those of the table that the statement names. */
    private @Nullable TableHooks findAncestorHooks(Table child, Trigger.Event wanted) {
        for (TableHooks other : statement.begun().reversed()) {
            if (!other.rowsOnly
                    && other.event == wanted
                    && ChildRows.anyAncestor(
                            statement.context.catalog(), child, table -> table.oid() == other.relation.oid())) {
                return other;
            }
        }
        return null;
    }

    private void select() {
        Reactions.Group group = session.reactions.of(relation, event);
        generation = session.reactions.generation();
        beforeStatement = rowsOnly ? List.of() : concerned(group.beforeStatement());
        beforeRow = concerned(group.beforeRow());
        afterRow = concerned(group.afterRow());
        afterStatement = rowsOnly ? List.of() : concerned(group.afterStatement());
    }

    private <T extends Reaction> List<T> concerned(List<T> all) {
        List<T> chosen = new ArrayList<>();
        for (T reaction : all) {
            if (event != Trigger.Event.UPDATE || reaction.concerns(assigned)) {
                chosen.add(reaction);
            }
        }
        return chosen;
    }

    /**
     * Runs BEFORE ROW triggers, which may change any column of the new row in place. False to skip the row.
     *
     * @param address of the old version, which the caller has locked; ignored for an insert
     * @param newSlots ignored for a delete
     */
    public boolean beforeRow(long address, Values row, int[] newSlots) {
        if (beforeRow.isEmpty()) {
            return true;
        }
        TableWriter watched = Objects.requireNonNull(writer);
        watched.flush();
        Values old = null;
        if (event != Trigger.Event.INSERT) {
            watched.read(address, oldVersion);
            old = beforeRow.getFirst().decode(oldVersion.payload.array(), 0);
        }
        return runRowTriggers(old == null ? -1 : address, old, row, newSlots);
    }

    /** Runs a view's INSTEAD OF triggers, which may change the new row in place. False if the row does not count. */
    public boolean insteadOf(Values row, int[] oldSlots, int[] newSlots) {
        return runRowTriggers(-1, event == Trigger.Event.INSERT ? null : gather(row, oldSlots), row, newSlots);
    }

    private boolean runRowTriggers(long oldAddress, @Nullable Values old, Values row, int[] newSlots) {
        Values proposed = event == Trigger.Event.DELETE ? null : gather(row, newSlots);
        for (int n = 0; n < beforeRow.size(); n++) {
            TriggerReaction trigger = beforeRow.get(n);
            if (trigger.applies(old, proposed)) {
                Values returned = trigger.call(oldAddress, old, proposed, List.of());
                if (returned == null) {
                    return false;
                }
                if (proposed != null) {
                    proposed.copy(0, returned, 0, width);
                }
            }
        }
        for (int column = 0; proposed != null && column < width; column++) {
            if (allColumns.get(column)) {
                row.copy(newSlots[column], proposed, column);
            }
        }
        return true;
    }

    private Values gather(Values row, int[] slots) {
        Values gathered = new Values(width);
        for (int column = 0; column < width; column++) {
            if (allColumns.get(column) && slots[column] >= 0) {
                gathered.copy(column, row, slots[column]);
            }
        }
        return gathered;
    }

    private void changed(RowChange change) {
        Changes kept = changes;
        if (kept != null) {
            kept.keep(change, (row, out) -> row.appendImage(allColumns, out));
        }
        ChildRows passed = statement.moving ? movedRows : ancestorRows;
        if (passed != null) {
            passed.keep(change);
        }
        StatementEvents taker = Objects.requireNonNull(owner);
        if (statement.movedKeys != null && event == Trigger.Event.INSERT) {
            statement.movedKeys.arrive((Table) relation, change);
        }
        for (int n = 0; n < afterRow.size(); n++) {
            Reaction reaction = afterRow.get(n);
            note.clearAndTrim(KEPT_BYTES);
            if (reaction instanceof TriggerReaction) {
                note.putInt(kept == null ? -1 : kept.number);
            }
            if (!reaction.capture(change, note)) {
                continue;
            }
            if (statement.moving && reaction instanceof KeyRemoval removal && removal.isShare) {
                movedKeys(change, taker).postpone(removal, note);
            } else {
                taker.add(reaction, note);
            }
        }
    }

    private MovedKeys movedKeys(RowChange deletion, StatementEvents taker) {
        if (statement.movedKeys == null) {
            Table source = (Table) relation;
            TableHooks named = findAncestorHooks(source, Trigger.Event.UPDATE);
            List<KeyRemoval> updates = new ArrayList<>();
            for (Reaction reaction : named == null ? List.<Reaction>of() : named.afterRow) {
                if (reaction instanceof KeyRemoval removal) {
                    updates.add(removal);
                }
            }
            statement.movedKeys =
                    new MovedKeys(named == null ? source : (Table) named.relation, updates, taker, source, deletion);
        }
        return statement.movedKeys;
    }

    /** After the operator's last write: queues AFTER STATEMENT triggers. The statement's end implies it. */
    public void end() {
        // The rows of child tables may still follow.
        if (!(relation instanceof Table table) || table.childOids().isEmpty()) {
            conclude();
        }
    }

    void conclude() {
        if (owner != null && changes != null) {
            changes.endings++;
            for (TriggerReaction trigger : afterStatement) {
                if (trigger.applies(null, null)) {
                    note.clear();
                    owner.add(trigger, note.putInt(changes.number).putInt(changes.endings));
                }
            }
        }
        abandon();
    }

    void abandon() {
        owner = null;
        changes = null;
        ancestorRows = null;
        movedRows = null;
    }
}
