package gajah.sql.execute;

import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.integrity.StatementEvents;
import gajah.sql.spill.Workspace;
import gajah.storage.Storage;
import gajah.storage.error.DatabaseException;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.ReadView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one execution's operators share. */
final class Run {
    /** PostgreSQL's default for how much more than {@code work_mem} a hash table may hold. */
    private static final double HASH_MEMORY_FACTOR = 2;

    final Context context;
    final Frame frame;
    final Waiter waiter;
    final Storage storage;
    long changedRows;
    /** Whether the statement goes on in another run, so that nothing that follows it may happen yet. */
    boolean continues;

    private final List<Runnable> releases = new ArrayList<>();
    private final Map<Object, Object> shared = new HashMap<>();
    private @Nullable ReadView view;
    private @Nullable StatementEvents events;

    Run(Context context, Frame frame) {
        this.context = context;
        this.frame = frame;
        waiter = context.transaction().waiter();
        storage = context.instance().storage();
    }

    void begin(ReadView statementView) {
        view = statementView;
        changedRows = 0;
    }

    /** A run of the same statement for another thread. */
    Run fork(Frame own) {
        Run fork = new Run(context, own);
        fork.view = view;
        return fork;
    }

    ReadView view() {
        return Objects.requireNonNull(view);
    }

    /** Made only for a statement that sets something off. */
    StatementEvents events() {
        if (events == null) {
            events = new StatementEvents(context);
        }
        return events;
    }

    /** After the last write: runs foreign key checks and AFTER triggers. */
    void finishEvents() {
        if (events != null && !continues) {
            events.finish();
        }
    }

    void closeEvents() {
        if (events != null) {
            events.close();
        }
    }

    Workspace workspace() {
        return Workspace.of(context);
    }

    Workspace hashWorkspace() {
        return workspace().scaled(HASH_MEMORY_FACTOR);
    }

    /** For hash tables that cannot spill: only the engine's budget limits them. */
    Workspace unlimitedWorkspace() {
        return Workspace.of(context, () -> Long.MAX_VALUE);
    }

    /** The one object for this key, through which operators in different places work together. */
    <T> T shared(Object key, Class<T> kind, Supplier<T> maker) {
        Object known = shared.get(key);
        if (known == null) {
            known = maker.get();
            shared.put(key, known);
        }
        return kind.cast(known);
    }

    /** The action runs at the end of every run, whether or not its operator was opened. */
    void onEnd(Runnable release) {
        releases.add(release);
    }

    void end() {
        view = null;
        DatabaseException failure = null;
        for (int i = 0; i < releases.size(); i++) {
            try {
                releases.get(i).run();
            } catch (DatabaseException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
