package gajah.sql.session;

import gajah.sql.context.Context;
import gajah.storage.background.EngineThread;

/** How deeply a session's routines are nested, and whether the current thread's stack can be trusted with that. */
final class RoutineDepth {
    private static final int MAX = 3000;

    /** An application's thread may have a small stack, much of it in use. */
    private static final int MAX_ON_CALLERS_STACK = 48;

    private int depth;

    boolean isInside() {
        return depth > 0;
    }

    /** See {@link Context#enterRoutine}. */
    boolean enter() {
        if (depth == MAX) {
            throw Session.stackTooDeep();
        }
        return ++depth >= MAX_ON_CALLERS_STACK && !EngineThread.isCurrent();
    }

    void leave() {
        depth--;
    }

    void reset() {
        depth = 0;
    }
}
