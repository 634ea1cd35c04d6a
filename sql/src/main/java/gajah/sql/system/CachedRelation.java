package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.context.Context;
import gajah.sql.routine.Routine;
import gajah.sql.routine.SearchableRows;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One system relation under one catalog, shared by all sessions. Its first few searches for a given table compute only
 * that table's rows, so that a migration that looks between its steps does not rebuild everything each time. After
 * those, or for any other question, it is computed whole, and searched through hash tables.
 */
final class CachedRelation {
    private static final int NARROW_FILLS = 100;

    /** A search that finds this many rows counts as one more. */
    private static final int ROWS_PER_FILL = 50;

    private final AtomicInteger narrowFills = new AtomicInteger();
    private final Map<Integer, Map<Object, List<Values>>> indexes = new ConcurrentHashMap<>();
    private volatile @Nullable List<Values> whole;

    /** Computes nothing until the first row is read. */
    SearchableRows open(Context context, Routine view, Consumer<ViewRows> filler) {
        return new Search(context, view, filler);
    }

    private final class Search implements SearchableRows {
        private final Context context;
        private final Catalog catalog;
        private final Routine view;
        private final Consumer<ViewRows> filler;
        private final Map<Integer, Object> keys = new HashMap<>(4);
        private Subject subject = Subject.ALL;
        private int @Nullable [] needed;
        private @Nullable Iterator<Values> remaining;

        Search(Context context, Routine view, Consumer<ViewRows> filler) {
            this.context = context;
            this.catalog = context.catalog();
            this.view = view;
            this.filler = filler;
        }

        @Override
        public void requireEqual(int column, Object key) {
            keys.put(column, key);
            if (Subject.isNamedBy(view, column)) {
                subject = key instanceof Integer oid ? Subject.withOid(oid) : Subject.named((String) key);
            }
        }

        @Override
        public void requirePrefix(int column, String prefix) {
            if (subject == Subject.ALL && !prefix.isEmpty() && Subject.isNamedBy(view, column)) {
                subject = Subject.startingWith(prefix);
            }
        }

        @Override
        public boolean next(Values out, int firstSlot) {
            if (remaining == null) {
                List<Values> known = whole;
                remaining = (known != null
                                ? matching(known)
                                : context.sessionCatalog().pinned(this::fill))
                        .iterator();
            }
            if (!remaining.hasNext()) {
                return false;
            }
            Values row = remaining.next();
            if (needed == null) {
                out.copy(firstSlot, row, 0, row.size());
            } else {
                for (int column : needed) {
                    out.copy(firstSlot + column, row, column);
                }
            }
            return true;
        }

        @Override
        public void needOnly(int[] columns) {
            needed = columns;
        }

        private List<Values> fill() {
            boolean narrow = subject != Subject.ALL && narrowFills.incrementAndGet() <= NARROW_FILLS;
            ViewRows rows = new ViewRows(context, view, narrow ? subject : Subject.ALL);
            filler.accept(rows);
            narrowFills.addAndGet(narrow ? rows.list().size() / ROWS_PER_FILL : 0);
            // DDL may have committed since this was opened, and such rows are not this catalog's.
            if (rows.isPartial() || context.catalog() != catalog) {
                return rows.list();
            }
            whole = rows.list();
            return matching(rows.list());
        }

        /** The rows with whichever key has the fewest. */
        private List<Values> matching(List<Values> all) {
            List<Values> fewest = all;
            for (Map.Entry<Integer, Object> key : keys.entrySet()) {
                List<Values> found = indexes.computeIfAbsent(key.getKey(), column -> index(all, column))
                        .getOrDefault(key.getValue(), List.of());
                fewest = found.size() < fewest.size() ? found : fewest;
            }
            return fewest;
        }

        private Map<Object, List<Values>> index(List<Values> all, int column) {
            boolean isOid = view.outputs().get(column).type().byValue();
            Map<Object, List<Values>> index = new HashMap<>();
            for (Values row : all) {
                if (!row.nulls[column]) {
                    Object key = isOid ? (Object) (int) row.longs[column] : Utf8.decode((byte[]) row.object(column));
                    index.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(row);
                }
            }
            return index;
        }
    }

    /**
     * The same rows, each changed by the action once it is in its slots, unless none of the columns that it sets is
     * needed.
     */
    static SearchableRows amended(SearchableRows rows, Set<Integer> changed, ObjIntConsumer<Values> action) {
        return new SearchableRows() {
            private boolean isNeeded = true;

            @Override
            public void needOnly(int[] columns) {
                isNeeded = Arrays.stream(columns).anyMatch(changed::contains);
                if (!isNeeded) {
                    rows.needOnly(columns);
                }
            }

            @Override
            public void requireEqual(int column, Object key) {
                rows.requireEqual(column, key);
            }

            @Override
            public void requirePrefix(int column, String prefix) {
                rows.requirePrefix(column, prefix);
            }

            @Override
            public boolean next(Values out, int firstSlot) {
                boolean found = rows.next(out, firstSlot);
                if (found && isNeeded) {
                    action.accept(out, firstSlot);
                }
                return found;
            }
        };
    }
}
