package gajah.sql.system;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Volatility;
import org.jspecify.annotations.Nullable;

/** Tells the type of a value. */
public final class TypeInquiries {
    private TypeInquiries() {}

    @Builtin(value = "pg_typeof(any) -> regtype #1619", volatility = Volatility.STABLE)
    public static int typeOf(CallTypes types, @Nullable Object value) {
        return types.argument(0).oid();
    }
}
