package gajah.sql.system;

import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Type;
import java.util.List;

/**
 * A type's input or output function. It cannot be called, but {@code pg_proc} lists it, because drivers tell arrays,
 * enums and records by these names.
 */
record SupportFunction(int oid, String name, Type resultType, List<Type> parameterTypes) implements Routine {
    @Override
    public Kind kind() {
        return Kind.FUNCTION;
    }

    @Override
    public boolean returnsSet() {
        return false;
    }

    @Override
    public boolean isStrict() {
        return true;
    }

    @Override
    public Volatility volatility() {
        return Volatility.STABLE;
    }
}
