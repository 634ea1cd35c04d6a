package gajah.sql.plpgsql;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.routine.Invoker;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One session's routines in PL/pgSQL and SQL. */
public final class Languages {
    private static final int MIN_KEPT_ROUTINES = 64;

    final Converters converters;

    /** The innermost running call. */
    @Nullable
    Activation running;

    private final Context context;
    private final Map<Integer, Interpreter> routines = new HashMap<>();
    private int sweepAt = MIN_KEPT_ROUTINES;

    public Languages(Context context) {
        this.context = context;
        converters = new Converters(context);
    }

    /** Fails if the routine's body is malformed, or needs what is not supported. */
    public static void check(Context context, UserRoutine routine) {
        if (routine.language().equals("sql")) {
            SqlBody.check(context, routine, new Converters(context));
        } else {
            BodyParser.parse(context, routine, routine.body());
        }
    }

    /** The same object until the routine is redefined. */
    public Invoker invoker(Routine routine) {
        UserRoutine definition = (UserRoutine) routine;
        Interpreter interpreter = routines.get(definition.oid());
        if (interpreter == null || interpreter.definition != definition) {
            Body body = definition.language().equals("sql")
                    ? SqlBody.parse(definition)
                    : BodyParser.parse(context, definition, definition.body());
            interpreter = new Interpreter(this, context, definition, body);
            forgetDropped();
            routines.put(definition.oid(), interpreter);
        }
        return interpreter;
    }

    private void forgetDropped() {
        if (routines.size() >= sweepAt) {
            routines.keySet().removeIf(oid -> context.catalog().routine(oid) == null);
            sweepAt = Math.max(MIN_KEPT_ROUTINES, 2 * routines.size());
        }
    }

    public void runDo(Utility.Do block) {
        switch (block.language()) {
            case "plpgsql" ->
                new Interpreter(this, context, null, BodyParser.parse(context, null, block.body()))
                        .invoke(context, new Values(1), new int[0], 0);
            case "sql", "c", "internal" ->
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "language \"" + block.language() + "\" does not support inline code execution");
            default ->
                throw new DatabaseException(
                        SqlState.UNDEFINED_OBJECT, "language \"" + block.language() + "\" does not exist");
        }
    }
}
