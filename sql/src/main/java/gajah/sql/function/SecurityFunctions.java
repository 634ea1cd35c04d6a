package gajah.sql.function;

import static gajah.sql.routine.Volatility.STABLE;
import static gajah.sql.routine.Volatility.VOLATILE;

import gajah.sql.routine.Builtin;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** What the analyzer writes row security with. Neither may be folded away while a statement is planned. */
public final class SecurityFunctions {
    public static final String BARRIER = "security_barrier";
    public static final String CHECK = "row_security_check";

    private SecurityFunctions() {}

    @Builtin(value = BARRIER + "(bool, int4, tid)", volatility = STABLE)
    public static boolean barrier(boolean passes, int level, @Nullable Long anchor) {
        return passes;
    }

    @Builtin(value = CHECK, volatility = VOLATILE)
    public static boolean check(@Nullable Boolean passes, byte[] message) {
        if (passes == null || !passes) {
            throw new DatabaseException(SqlState.INSUFFICIENT_PRIVILEGE, Utf8.decode(message));
        }
        return true;
    }
}
