package gajah.sql.cursor;

import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.cursor.OpenCursor.Declaration;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One session's open cursors. */
public final class Cursors {
    private static final Declaration OF_LOOP = new Declaration("", "", false, false, false, 0);

    private final Context context;
    private final Map<String, OpenCursor> named = new LinkedHashMap<>();
    private final List<OpenCursor> loops = new ArrayList<>();
    private long unnamed;

    /** The cursors WITH HOLD that the open transaction has declared. */
    private final List<OpenCursor> newlyHeld = new ArrayList<>();

    public Cursors(Context context) {
        this.context = context;
    }

    public static Cursors of(Context context) {
        return context.sessionState(Cursors.class);
    }

    public Collection<OpenCursor> all() {
        return List.copyOf(named.values());
    }

    public @Nullable OpenCursor find(String name) {
        return named.get(name);
    }

    public OpenCursor get(String name) {
        OpenCursor cursor = named.get(name);
        if (cursor == null) {
            throw new DatabaseException(SqlState.INVALID_CURSOR_NAME, "cursor \"" + name + "\" does not exist");
        }
        return cursor;
    }

    public String unusedName() {
        String name;
        do {
            name = "<unnamed portal " + ++unnamed + ">";
        } while (named.containsKey(name));
        return name;
    }

    /** Takes over the query. The cursor is closed if the level that opened it is rolled back. */
    public void open(Declaration declaration, Cursor query) {
        OpenCursor cursor = register(declaration, query);
        String name = declaration.name();
        if (declaration.hold()) {
            newlyHeld.add(cursor);
            context.transaction().onCommit(newlyHeld::clear);
        }
        context.transaction().onRollback(() -> {
            newlyHeld.remove(cursor);
            if (named.remove(name, cursor)) {
                cursor.close();
            }
        });
    }

    public boolean hasNewHeldCursor() {
        return newlyHeld.stream().anyMatch(named::containsValue);
    }

    private OpenCursor register(Declaration declaration, Cursor query) {
        if (named.containsKey(declaration.name())) {
            query.close();
            throw new DatabaseException(
                    SqlState.DUPLICATE_CURSOR, "cursor \"" + declaration.name() + "\" already exists");
        }
        OpenCursor cursor = new OpenCursor(context, declaration, query);
        named.put(declaration.name(), cursor);
        return cursor;
    }

    /**
     * A cursor that lasts until {@link #endLoop}, even if the transaction does not. It has a name if it is declared.
     */
    public OpenCursor beginLoop(@Nullable Declaration declaration, Cursor query) {
        OpenCursor cursor =
                declaration == null ? new OpenCursor(context, OF_LOOP, query) : register(declaration, query);
        cursor.pinned = true;
        loops.add(cursor);
        return cursor;
    }

    public void endLoop() {
        OpenCursor cursor = loops.removeLast();
        named.remove(cursor.declaration().name(), cursor);
        cursor.close();
    }

    public void close(String name) {
        OpenCursor cursor = get(name);
        if (cursor.pinned || cursor.isRunning()) {
            throw new DatabaseException(
                    SqlState.INVALID_CURSOR_STATE,
                    "cannot drop " + (cursor.pinned ? "pinned" : "active") + " portal \"" + name + '"');
        }
        named.remove(name);
        cursor.close();
    }

    public void closeAll() {
        for (OpenCursor cursor : all()) {
            close(cursor.declaration().name());
        }
    }

    /** Before a procedure ends the transaction that its loops began in. */
    public void detachLoops() {
        for (OpenCursor loop : List.copyOf(loops)) {
            loop.detach();
        }
    }

    /** Reads the rest of each cursor WITH HOLD, which may open further cursors, and closes the others. */
    public void beforeCommit() {
        if (named.isEmpty()) {
            return;
        }
        for (OpenCursor cursor : all()) {
            if (cursor.declaration().hold()) {
                cursor.detach();
            }
        }
        for (OpenCursor cursor : all()) {
            if (cursor.declaration().hold()) {
                cursor.detach();
            } else if (!cursor.pinned) {
                close(cursor.declaration().name());
            }
        }
    }
}
