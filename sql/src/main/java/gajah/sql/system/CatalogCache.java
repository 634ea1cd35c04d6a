package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.context.Context;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what was computed from the last few catalogs, for all sessions. A correlated subquery scans a system relation
 * once for each outer row, and must not build it each time. A catalog is immutable, so nothing here is ever stale.
 */
public final class CatalogCache {
    private static final int CATALOGS = 8;

    private record Results(Catalog catalog, Map<String, Object> byKey) {}

    private final AtomicInteger nextPlace = new AtomicInteger();

    /** Sessions in the middle of DDL have catalogs of their own, beside each database's committed one. */
    private final AtomicReferenceArray<@Nullable SoftReference<Results>> recent = new AtomicReferenceArray<>(CATALOGS);

    private final Map<String, Object> constants = new ConcurrentHashMap<>();

    /** The result is shared between threads, and must depend on nothing but the session's catalog and the built-ins. */
    static <T> T get(Context context, String key, Supplier<T> computation) {
        return context.sessionCatalog()
                .pinned(() ->
                        get(context.instance().service(CatalogCache.class).of(context.catalog()), key, computation));
    }

    /** All of the session's catalog, in order of OID. */
    static List<CatalogObject> objects(Context context) {
        return get(context, "objects", () -> context.catalog().all(CatalogObject.class));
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
        for (int place = 0; place < CATALOGS; place++) {
            SoftReference<Results> reference = recent.get(place);
            Results known = reference == null ? null : reference.get();
            if (known != null && known.catalog() == catalog) {
                return known.byKey();
            }
        }
        Results results = new Results(catalog, new ConcurrentHashMap<>());
        recent.set(Math.floorMod(nextPlace.getAndIncrement(), CATALOGS), new SoftReference<>(results));
        return results.byKey();
    }
}
