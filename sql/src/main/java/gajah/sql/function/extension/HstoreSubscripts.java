package gajah.sql.function.extension;

import gajah.sql.routine.Builtin;
import gajah.sql.type.Hstore;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** What the analyzer makes of {@code store[key]}, and of an assignment to it. */
public final class HstoreSubscripts {
    private HstoreSubscripts() {}

    @Builtin("hstore_subscript(hstore, text)")
    public static byte @Nullable [] subscript(Hstore store, byte[] key) {
        return store.pairs().get(key);
    }

    @Builtin("hstore_assign(hstore, text, text) -> hstore")
    public static Hstore assign(@Nullable Hstore store, byte @Nullable [] value, byte @Nullable [] key) {
        if (key == null) {
            throw new DatabaseException(
                    SqlState.NULL_VALUE_NOT_ALLOWED, "hstore subscript in assignment must not be null");
        }
        return HstoreFunctions.concatenate(store == null ? Hstore.empty() : store, HstoreFunctions.ofPair(key, value));
    }
}
