package gajah.sql.integrity;

import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;

/** What SQL can ask about running triggers. */
public final class TriggerFunctions {
    private TriggerFunctions() {}

    @Builtin("pg_trigger_depth() #3163")
    public static int depth(Context context) {
        return PendingEvents.of(context).triggerDepth;
    }
}
