package gajah.sql.plan;

import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.DerivedRoutine;
import gajah.sql.routine.Invoker;
import gajah.sql.routine.SearchableRows;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A system relation as a function of search keys, one argument for each. */
record SystemSearch(BuiltinRoutine plain, List<Key> keys) implements DerivedRoutine {
    record Key(int column, @Nullable Prefix pattern) {}

    @Override
    public Invoker invoker(List<Type> argumentTypes, Type resultType) {
        Invoker whole = plain.invoker(List.of(), resultType);
        int[] none = {};
        return (environment, values, slots, result) -> {
            whole.invoke(environment, values, none, result);
            for (int n = 0; n < slots.length && values.object(result) instanceof SearchableRows rows; n++) {
                Key key = keys.get(n);
                if (argumentTypes.get(n).byValue()) {
                    rows.requireEqual(key.column(), (int) values.longs[slots[n]]);
                } else if (key.pattern() != null) {
                    rows.requirePrefix(key.column(), Utf8.decode(key.pattern().of((byte[]) values.object(slots[n]))));
                } else {
                    rows.requireEqual(key.column(), Utf8.decode((byte[]) values.object(slots[n])));
                }
            }
        };
    }

    /** No row equals NULL. */
    @Override
    public boolean isStrict() {
        return true;
    }

    @Override
    public List<Type> parameterTypes() {
        return Collections.nCopies(keys.size(), Types.ANY);
    }
}
