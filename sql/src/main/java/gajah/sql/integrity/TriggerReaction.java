package gajah.sql.integrity;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.StoredCalls;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.context.TriggerCall;
import gajah.sql.query.Expr;
import gajah.sql.syntax.Parser;
import gajah.sql.table.RowChange;
import gajah.sql.table.RowProgram;
import gajah.sql.table.RowReader;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A trigger, for one of its events. What it queues begins with the number of the statement's {@link Changes}. For a
 * row, the old row's length, the old row and the new row follow; for a statement, the count of writers that ended.
 */
final class TriggerReaction extends Reaction {
    private final PendingEvents session;
    private final Tabular relation;
    private final Trigger trigger;
    private final Trigger.Event event;
    private final String timing;
    private final int[] columns;
    private final List<Integer> generatedColumns = new ArrayList<>();
    private final BitSet columnSet = new BitSet();
    private @Nullable RowReader reader;

    /** Null while it runs, since a function in it may set this trigger off again. */
    private @Nullable RowProgram idleCondition;

    private StoredCalls conditionCalls = new StoredCalls();

    private @Nullable Catalog lookedIn;
    private boolean exists;

    /** Null for a built-in one. */
    private @Nullable UserRoutine function;

    TriggerReaction(Context context, PendingEvents session, Tabular relation, Trigger trigger, Trigger.Event event) {
        super(context, relation.oid(), trigger.oid(), trigger.deferral(), trigger.name());
        this.session = session;
        this.relation = relation;
        this.trigger = trigger;
        this.event = event;
        timing = trigger.timing().name().replace('_', ' ');
        columns = liveColumns(relation);
        for (int column : columns) {
            columnSet.set(column);
            if (relation.columns().get(column).isGenerated()) {
                generatedColumns.add(column);
            }
        }
    }

    static int[] liveColumns(Tabular relation) {
        int[] live = new int[relation.columns().size()];
        int count = 0;
        for (int column = 0; column < live.length; column++) {
            if (!relation.columns().get(column).dropped()) {
                live[count++] = column;
            }
        }
        return Arrays.copyOf(live, count);
    }

    @Override
    boolean concerns(int[] assigned) {
        boolean listed = trigger.updateColumns().isEmpty();
        for (int column : trigger.updateColumns()) {
            StoredExpression formula = relation.columns().get(column).isGenerated()
                    ? relation.columns().get(column).defaultValue()
                    : null;
            for (int target : assigned) {
                listed |= target == column
                        || (formula != null && formula.columns().contains(target));
            }
        }
        return listed;
    }

    @Override
    boolean capture(RowChange change, ByteSink out) {
        RowChange.Version old = event == Trigger.Event.INSERT ? null : change.before();
        RowChange.Version made = event == Trigger.Event.DELETE ? null : change.after();
        if (trigger.when() != null && !applies(decode(old), decode(made))) {
            return false;
        }
        int lengthAt = out.reserve(Integer.BYTES);
        if (old != null) {
            old.appendImage(columnSet, out);
        }
        Bytes.putInt(out.array(), lengthAt, out.length() - lengthAt - Integer.BYTES);
        if (made != null) {
            made.appendImage(columnSet, out);
        }
        return true;
    }

    @Override
    void run(byte[] bytes, int offset, @Nullable StatementEvents statement) {
        int number = Bytes.getInt(bytes, offset);
        int count = Bytes.getInt(bytes, offset + Integer.BYTES);
        Changes changes = statement == null || number < 0 ? null : statement.changes(number);
        if (!trigger.forEachRow() && changes != null && changes.endings != count) {
            return;
        }
        int rows = offset + 2 * Integer.BYTES;
        Values old = trigger.forEachRow() && event != Trigger.Event.INSERT ? decode(bytes, rows) : null;
        Values made = trigger.forEachRow() && event != Trigger.Event.DELETE ? decode(bytes, rows + count) : null;
        boolean readsTables = trigger.oldTable() != null || trigger.newTable() != null;
        session.views.expire();
        call(-1, old, made, readsTables && changes != null ? changes.tablesOf(trigger) : List.of());
    }

    void runBeforeStatement() {
        if (applies(null, null) && call(-1, null, null, List.of()) != null) {
            throw new DatabaseException(
                    SqlState.E_R_I_E_TRIGGER_PROTOCOL_VIOLATED, "BEFORE STATEMENT trigger cannot return a value");
        }
    }

    /** Tests WHEN. */
    boolean applies(@Nullable Values old, @Nullable Values made) {
        StoredExpression when = trigger.when();
        if (when == null) {
            return true;
        }
        RowProgram condition = idleCondition;
        idleCondition = null;
        if (condition == null) {
            conditionCalls = new StoredCalls();
            Expr expr = conditionCalls.add(
                    Analyzer.triggerCondition(context, Parser.parseExpression(when.sql()), relation));
            condition = new RowProgram(context, relation, expr, List.of());
        }
        conditionCalls.authorize(context);
        if (old != null) {
            condition.values().copy(condition.slot(0, 0), old, 0, old.size());
        }
        if (made != null) {
            condition.values().copy(condition.slot(1, 0), made, 0, made.size());
        }
        boolean holds = condition.run();
        idleCondition = condition;
        return holds;
    }

    @Nullable
    Values call(
            long oldAddress, @Nullable Values old, @Nullable Values made, List<TriggerCall.TransitionTable> tables) {
        if (!exists()) {
            return made != null ? made : old;
        }

        TriggerCall call = new TriggerCall(
                trigger.oid(),
                trigger.name(),
                timing,
                trigger.forEachRow(),
                event.name(),
                relation,
                relation.columns(),
                trigger.arguments(),
                oldAddress,
                hideUncomputed(old, false),
                hideUncomputed(made, trigger.timing() == Trigger.Timing.BEFORE),
                tables);
        UserRoutine routine = function;
        if (routine == null) {
            return TriggerFunctions.callBuiltIn(context, trigger.routineOid(), call);
        }
        session.triggerDepth++;
        try {
            return context.callTrigger(routine, call);
        } finally {
            session.triggerDepth--;
        }
    }

    /** A trigger sees no virtual column, and no stored one before that is computed. WHEN sees both. */
    private @Nullable Values hideUncomputed(@Nullable Values row, boolean storedToo) {
        Values shown = row;
        for (int position : generatedColumns) {
            if (row != null
                    && (storedToo || relation.columns().get(position).generation() == Column.Generation.VIRTUAL)) {
                shown = shown == null || shown == row ? row.resized(row.size()) : shown;
                shown.setNull(position);
            }
        }
        return shown;
    }

    /** False once the trigger has been dropped. Also finds its function as it is now. */
    private boolean exists() {
        Catalog catalog = context.catalog();
        if (catalog != lookedIn) {
            lookedIn = catalog;
            exists = false;
            if (catalog.object(relationOid) instanceof Tabular now) {
                for (Trigger candidate : now.triggers()) {
                    if (candidate.oid() == oid) {
                        exists = true;
                        function = catalog.routine(candidate.routineOid());
                    }
                }
            }
        }
        return exists;
    }

    private @Nullable Values decode(RowChange.@Nullable Version row) {
        return row == null ? null : decode(row.bytes(), row.offset());
    }

    Values decode(byte[] row, int offset) {
        if (reader == null) {
            reader = RowReader.of(context.instance().storage(), (Table) relation, columns);
        }
        Values values = new Values(relation.columns().size());
        reader.read(row, offset, values, columns);
        return values;
    }
}
