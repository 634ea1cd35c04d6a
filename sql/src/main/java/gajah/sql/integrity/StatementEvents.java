package gajah.sql.integrity;

import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.context.Prepared;
import gajah.sql.spill.RecordView;
import gajah.sql.spill.Spool;
import gajah.sql.table.RowChange;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What must happen once a statement has written its rows. Belongs to one execution, and is reused with it. */
public final class StatementEvents implements AutoCloseable {
    final Context context;

    private final PendingEvents session;
    private final EventQueue queue;
    private final Spool.Reader reader;
    private final List<TableHooks> begun = new ArrayList<>();
    private final List<Changes> changes = new ArrayList<>();

    /** Whose queue takes the events: this one's, or that of the statement whose foreign key action this is. */
    private @Nullable StatementEvents owner;

    /** The table that a running action of this statement is about to write, or 0. */
    private int actionTarget;

    boolean moving;

    /** Set while a row moves out of a partition of a referenced table. */
    @Nullable
    MovedKeys movedKeys;

    public StatementEvents(Context context) {
        this.context = context;
        session = PendingEvents.of(context);
        queue = new EventQueue(context);
        reader = queue.reader();
    }

    /**
     * The hooks for one kind of write to a table or view. Call it while operators are built.
     *
     * @param assigned the columns that an update sets, ascending
     */
    public TableHooks hooks(Relation relation, RowChange.Kind kind, int[] assigned) {
        return new TableHooks(session, this, (Tabular) relation, TableHooks.event(kind), assigned);
    }

    /** Runs the statement triggers of TRUNCATE around the work. */
    public static void aroundTruncate(Context context, List<Table> tables, Runnable work) {
        try (StatementEvents events = new StatementEvents(context)) {
            List<TableHooks> all = new ArrayList<>();
            for (Table table : tables) {
                all.add(new TableHooks(events.session, events, table, Trigger.Event.TRUNCATE, new int[0]));
                all.getLast().begin();
            }
            work.run();
            all.forEach(TableHooks::conclude);
            events.finish();
        }
    }

    /** While set, deletes and inserts are the halves of an update that takes a row to another partition. */
    public void setMoving(boolean isMoving) {
        moving = isMoving;
        if (movedKeys != null) {
            movedKeys.end();
            movedKeys = null;
        }
    }

    /** After the last write: runs foreign key checks and AFTER triggers. */
    public void finish() {
        while (!begun.isEmpty()) {
            begun.removeLast().conclude();
        }
        if (queue.end() > 0) {
            runQueue();
        }
        close();
    }

    private void runQueue() {
        try {
            while (reader.next()) {
                context.checkInterrupt();
                RecordView event = reader.record();
                Reaction reaction = queue.origins().get(EventQueue.originNumber(event)).reaction;
                queue.run(reaction, event, this);
            }
        } finally {
            session.views.expire();
        }
    }

    /** At the end of every run, also a failed one. */
    @Override
    public void close() {
        if (owner == null) {
            return;
        }
        if (owner == this) {
            session.statements.remove(session.statements.lastIndexOf(this));
        }
        owner = null;
        while (!begun.isEmpty()) {
            begun.removeLast().abandon();
        }
        reader.seek(0);
        queue.clear();
        while (!changes.isEmpty()) {
            changes.removeLast().close();
        }
    }

    List<TableHooks> begun() {
        return begun;
    }

    /** Returns the statement that will hold the events. */
    StatementEvents enlist(TableHooks hooks, int relationOid) {
        begun.add(hooks);
        if (owner == null) {
            List<StatementEvents> running = session.statements;
            if (!running.isEmpty() && running.getLast().actionTarget == relationOid) {
                owner = running.getLast();
                owner.actionTarget = 0;
            } else {
                owner = this;
                running.add(this);
            }
        }
        return owner;
    }

    /** Runs a foreign key's action on the table, and takes over its events. */
    void runAction(int tableOid, Prepared action, Values parameters) {
        session.views.expire();
        actionTarget = tableOid;
        try (Cursor cursor = action.open(parameters, false)) {
            boolean returnedRow = cursor.next();
            assert !returnedRow;
        } finally {
            actionTarget = 0;
        }
    }

    void add(Reaction reaction, ByteSink event) {
        if (session.isDeferred(reaction)) {
            session.defer(reaction, event);
        } else {
            queue.add(reaction, event);
        }
    }

    /** A cascade's writes count as one statement with the like ones before it, until a trigger has read those. */
    Changes changesOf(Tabular relation, Trigger.Event event) {
        int last = changes.size() - 1;
        while (last >= 0 && !changes.get(last).isOf(relation, event)) {
            last--;
        }
        if (last >= 0 && !changes.get(last).isSealed()) {
            return changes.get(last);
        }
        changes.add(new Changes(context, relation, event, changes.size()));
        return changes.getLast();
    }

    Changes changes(int number) {
        return changes.get(number);
    }

    boolean hasEventsOf(int relationOid) {
        for (EventQueue.Origin origin : queue.origins()) {
            if (origin.reaction.relationOid == relationOid) {
                return true;
            }
        }
        return false;
    }
}
