package gajah.sql.routine;

import gajah.sql.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A built-in under the name and the result of another, with an invoker of its own. */
public interface DerivedRoutine extends BuiltinRoutine {
    BuiltinRoutine plain();

    @Override
    default BuiltinRoutine spreading() {
        return this;
    }

    @Override
    default boolean spreadsArray() {
        return false;
    }

    @Override
    default @Nullable DirectCall directCall() {
        return null;
    }

    @Override
    default int oid() {
        return plain().oid();
    }

    @Override
    default String name() {
        return plain().name();
    }

    @Override
    default Kind kind() {
        return plain().kind();
    }

    @Override
    default Type resultType() {
        return plain().resultType();
    }

    @Override
    default boolean returnsSet() {
        return plain().returnsSet();
    }

    @Override
    default List<Output> outputs() {
        return plain().outputs();
    }

    @Override
    default Volatility volatility() {
        return plain().volatility();
    }
}
