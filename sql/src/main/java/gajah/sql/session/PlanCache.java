package gajah.sql.session;

import gajah.sql.setting.SearchPath;
import gajah.sql.type.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The plans that sessions share. An entry may be out of date: whoever takes one checks it. */
final class PlanCache {
    /** Longer statements are seldom repeated, and their plans are large. */
    static final int MAX_TEXT_LENGTH = 16 * 1024;

    private static final int MAX_ENTRIES = 2000;

    /** {@code text} is a statement's shape if {@code parameterTypes} is null. */
    record Key(
            int databaseOid,
            SearchPath searchPath,
            String text,
            @Nullable List<Type> parameterTypes) {}

    private final Map<Key, SharedPlan> entries = new Recent<>(MAX_ENTRIES);

    synchronized @Nullable SharedPlan get(Key key) {
        return entries.get(key);
    }

    synchronized void put(Key key, SharedPlan plan) {
        if (key.text().length() <= MAX_TEXT_LENGTH) {
            entries.put(key, plan);
        }
    }
}
