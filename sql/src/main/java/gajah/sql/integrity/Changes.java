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
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One statement's writes of one kind to one relation, as its statement triggers and transition tables see them. */
final class Changes {
    private static final int KEPT_BYTES = 16 << 10;

    private final Context context;
    private final Tabular relation;
    private final Trigger.Event event;
    private final ByteSink image = new ByteSink();
    private final ByteSink noKey = new ByteSink(0);
    private final @Nullable Spool oldRows;
    private final @Nullable Spool newRows;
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
        oldRows = hasTransitionTable(relation, event, false) ? Spool.buffered(Workspace.of(context)) : null;
        newRows = hasTransitionTable(relation, event, true) ? Spool.buffered(Workspace.of(context)) : null;
    }

    boolean isOf(Tabular written, Trigger.Event kind) {
        return written.oid() == relation.oid() && kind == event;
    }

    boolean isSealed() {
        return sealed;
    }

    private static boolean hasTransitionTable(Tabular relation, Trigger.Event event, boolean ofNewRows) {
        for (Trigger trigger : relation.triggers()) {
            if (trigger.events().contains(event) && (ofNewRows ? trigger.newTable() : trigger.oldTable()) != null) {
                return true;
            }
        }
        return false;
    }

    static boolean keepsRows(Tabular relation, Trigger.Event event) {
        return hasTransitionTable(relation, event, false) || hasTransitionTable(relation, event, true);
    }

    /** {@code imager} appends a version as a row of this relation. */
    void keep(RowChange change, BiConsumer<RowChange.Version, ByteSink> imager) {
        if (oldRows != null && change.kind() != RowChange.Kind.INSERT) {
            add(oldRows, change.before(), imager);
        }
        if (newRows != null && change.kind() != RowChange.Kind.DELETE) {
            add(newRows, change.after(), imager);
        }
    }

    private void add(Spool rows, RowChange.Version row, BiConsumer<RowChange.Version, ByteSink> imager) {
        image.clearAndTrim(KEPT_BYTES);
        imager.accept(row, image);
        rows.add(noKey, image);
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
