package gajah.sql.command.routine;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;

/** The service that checks a routine's body for CREATE FUNCTION. The languages are built on top of this package. */
public interface RoutineChecker {
    /** The routine is already in the session's catalog, so that its body may call it. */
    void check(Context context, UserRoutine routine);
}
