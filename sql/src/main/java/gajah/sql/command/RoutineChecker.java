package gajah.sql.command;

/** The service that checks a routine's body for CREATE FUNCTION. The languages are built on top of this package. */
public interface RoutineChecker {
    /** The routine is already in the session's catalog, so that its body may call it. */
    void check(Context context, UserRoutine routine);
}
