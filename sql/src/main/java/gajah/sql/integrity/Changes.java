package gajah.sql.integrity;

import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.sql.context.TriggerCall;
import gajah.sql.routine.RowSource;
import gajah.sql.spill.Spool;
import gajah.sql.spill.Workspace;
import gajah.sql.table.RowChange;
import gajah.sql.table.RowReader;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement's writes of one kind to one relation, as its statement triggers and transition tables see them. */
final class Changes {
    private static final int KEPT_BYTES = 16 << 10;

    private final Context context;
    private final Tabular relation;
    private final Trigger.Event event;
    private final ByteSink image = new ByteSink();
    private final ByteSink noKey = new ByteSink(0);
    private @Nullable Spool oldRows;
    private @Nullable Spool newRows;
    private boolean sealed;

    /** Its place among the statement's. */
    final int number;

    boolean begun;

    /** How many writers have ended. AFTER STATEMENT triggers run only for the last of them. */
    int endings;

    Changes(Context context, Tabular relation, Trigger.Event event, int number) {
        this.context = context;
        this.relation = relation;
        this.event = event;
        this.number = number;
    }

    boolean isOf(Tabular written, Trigger.Event kind) {
        return written.oid() == relation.oid() && kind == event;
    }

    boolean isSealed() {
        return sealed;
    }

    void keepOld(RowChange.Version row, BitSet columns) {
        oldRows = keep(oldRows, row, columns);
    }

    void keepNew(RowChange.Version row, BitSet columns) {
        newRows = keep(newRows, row, columns);
    }

    private Spool keep(@Nullable Spool known, RowChange.Version row, BitSet columns) {
        Spool rows = known != null ? known : Spool.buffered(Workspace.of(context));
        image.clearAndTrim(KEPT_BYTES);
        row.appendImage(columns, image);
        rows.add(noKey, image);
        return rows;
    }

    /** No more rows are added from now on. */
    List<TriggerCall.TransitionTable> tablesOf(Trigger trigger) {
        sealed = true;
        List<TriggerCall.TransitionTable> tables = new ArrayList<>();
        if (trigger.oldTable() != null) {
            tables.add(new TriggerCall.TransitionTable(trigger.oldTable(), () -> read(oldRows)));
        }
        if (trigger.newTable() != null) {
            tables.add(new TriggerCall.TransitionTable(trigger.newTable(), () -> read(newRows)));
        }
        return tables;
    }

    private RowSource read(@Nullable Spool rows) {
        if (rows == null) {
            return (out, firstSlot) -> false;
        }
        int[] columns = TriggerReaction.liveColumns(relation);
        int[] slots = new int[columns.length];
        Arrays.setAll(slots, n -> n);
        Values row = new Values(columns.length);
        RowReader decoder = RowReader.of(context.instance().storage(), (Table) relation, columns);
        Spool.Reader reader = rows.reader();
        return (out, firstSlot) -> {
            if (!reader.next()) {
                return false;
            }
            decoder.read(reader.record().bytes(), reader.record().payloadOffset(), row, slots);
            out.copy(firstSlot, row, 0, slots.length);
            return true;
        };
    }

    void close() {
        if (oldRows != null) {
            oldRows.close();
        }
        if (newRows != null) {
            newRows.close();
        }
    }
}
