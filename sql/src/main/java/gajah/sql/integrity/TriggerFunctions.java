package gajah.sql.integrity;

import gajah.sql.catalog.Column;
import gajah.sql.context.Context;
import gajah.sql.context.TriggerCall;
import gajah.sql.routine.Builtin;
import gajah.sql.search.VectorTrigger;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The built-in trigger functions, and what SQL can ask about running triggers. */
public final class TriggerFunctions {
    private static final int SUPPRESS_REDUNDANT_UPDATES_OID = 1291;

    private TriggerFunctions() {}

    @Builtin("pg_trigger_depth() #3163")
    public static int depth(Context context) {
        return PendingEvents.of(context).triggerDepth;
    }

    /** What a direct call gets. A trigger goes to {@link #suppressRedundantUpdate}. */
    @Builtin("suppress_redundant_updates_trigger() -> trigger #1291")
    @SuppressWarnings("DoNotCallSuggester") // generated code calls it
    public static long calledDirectly(Context context) {
        throw misused("as trigger");
    }

    static @Nullable Values callBuiltIn(Context context, int routineOid, TriggerCall call) {
        return routineOid == SUPPRESS_REDUNDANT_UPDATES_OID
                ? suppressRedundantUpdate(call)
                : VectorTrigger.update(context, call, routineOid);
    }

    /** Skips an update that would store the same bytes again. */
    private static @Nullable Values suppressRedundantUpdate(TriggerCall call) {
        if (!call.operation().equals("UPDATE")) {
            throw misused("on update");
        }
        if (!call.when().equals("BEFORE")) {
            throw misused("before update");
        }
        Values old = call.oldRow();
        Values made = call.newRow();
        if (old == null || made == null) {
            throw misused("for each row");
        }
        for (int column = 0; column < call.columns().size(); column++) {
            Column definition = call.columns().get(column);
            if (!definition.isGenerated()
                    && !Arrays.equals(stored(definition, old, column), stored(definition, made, column))) {
                return made;
            }
        }
        return null;
    }

    private static byte @Nullable [] stored(Column column, Values row, int slot) {
        if (row.nulls[slot]) {
            return null;
        }
        ByteSink bytes = new ByteSink();
        column.type().store(row, slot, bytes);
        return bytes.toByteArray();
    }

    private static DatabaseException misused(String how) {
        return new DatabaseException(
                SqlState.E_R_I_E_TRIGGER_PROTOCOL_VIOLATED,
                "suppress_redundant_updates_trigger: must be called " + how);
    }
}
