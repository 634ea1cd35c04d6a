package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.context.Context;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what was computed from the last few catalogs, for all sessions. A correlated subquery scans a system relation
 * once for each outer row, and must not build it each time. A catalog is immutable, so nothing here is ever stale.
 */
public final class CatalogCache {
    private static final int CATALOGS = 4;

    private record Results(Catalog catalog, Map<String, Object> byKey) {}

    /** By database OID, modulo their number. */
    private final AtomicReferenceArray<@Nullable SoftReference<Results>> recent = new AtomicReferenceArray<>(CATALOGS);

    private final Map<String, Object> constants = new ConcurrentHashMap<>();

    /** The result is shared between threads, and must depend on nothing but the session's catalog and the built-ins. */
    static <T> T get(Context context, String key, Supplier<T> computation) {
        return context.sessionCatalog()
                .pinned(() ->
                        get(context.instance().service(CatalogCache.class).of(context.catalog()), key, computation));
    }

    /** For a result that depends on the built-ins alone. */
    static <T> T constant(Context context, String key, Supplier<T> computation) {
        return get(context.instance().service(CatalogCache.class).constants, key, computation);
    }

    @SuppressWarnings("unchecked") // each key has one computation
    private static <T> T get(Map<String, Object> known, String key, Supplier<T> computation) {
        Object result = known.get(key);
        if (result == null) {
            // Not computeIfAbsent: one computation may ask for another.
            result = computation.get();
            known.put(key, result);
        }
        return (T) result;
    }

    private Map<String, Object> of(Catalog catalog) {
        int place = Math.floorMod(catalog.databaseOid(), CATALOGS);
        SoftReference<Results> reference = recent.get(place);
        Results results = reference == null ? null : reference.get();
        if (results == null || !results.catalog().equals(catalog)) {
            results = new Results(catalog, new ConcurrentHashMap<>());
            recent.set(place, new SoftReference<>(results));
        }
        return results.byKey();
    }
}
