package gajah.sql.system;

import gajah.sql.catalog.Schema;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.routine.RowSource;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a system relation, filled in by position or by column name. A column that is not set is NULL; but in a
 * catalog table, where PostgreSQL has no NULLs of such types, one that is passed by value is zero or false.
 */
final class ViewRows {
    private final Map<String, Integer> positions = new HashMap<>();
    private final List<Values> rows = new ArrayList<>();
    private final Values blank;

    ViewRows(Context context, int schemaOid, String name) {
        Routine view = Objects.requireNonNull(
                context.instance().service(Builtins.class).view(schemaOid, name), name);
        blank = new Values(view.outputs().size());
        for (Routine.Output column : view.outputs()) {
            if (Builtins.isCatalogTable(view) && column.type().byValue()) {
                blank.setLong(positions.size(), 0);
            }
            positions.put(column.name(), positions.size());
        }
    }

    /** The rows of a relation of pg_catalog that depend on the catalog alone. */
    static RowSource cached(Context context, String name, Consumer<ViewRows> filler) {
        return cached(context, Schema.PG_CATALOG_OID, name, filler);
    }

    static RowSource cached(Context context, int schemaOid, String name, Consumer<ViewRows> filler) {
        return CatalogCache.get(context, schemaOid + name, () -> {
                    ViewRows rows = new ViewRows(context, schemaOid, name);
                    filler.accept(rows);
                    return rows;
                })
                .scan();
    }

    /** Rows with SQL text in them, which also depends on the search path and on how values print. */
    static RowSource printed(Context context, int schemaOid, String name, Consumer<ViewRows> filler) {
        return context.sessionCatalog().pinned(() -> {
            record Printed(List<Object> circumstances, ViewRows rows) {}
            AtomicReference<@Nullable Printed> latest =
                    CatalogCache.get(context, schemaOid + name, AtomicReference::new);
            Printed known = latest.get();
            List<Object> circumstances =
                    List.of(context.databaseName(), context.settings().searchPath(), context.formats());
            if (known == null || !known.circumstances().equals(circumstances)) {
                known = new Printed(circumstances, new ViewRows(context, schemaOid, name));
                filler.accept(known.rows());
                latest.set(known);
            }
            return known.rows().scan();
        });
    }

    /** Begins a row with its first columns, as {@link Values#setJava} takes them. */
    ViewRows add(@Nullable Object... leading) {
        Values row = blank.resized(blank.size());
        for (int i = 0; i < leading.length; i++) {
            row.setJava(i, leading[i]);
        }
        rows.add(row);
        return this;
    }

    /** Sets a column of the newest row, and perhaps those that follow it. */
    ViewRows set(String column, @Nullable Object value, @Nullable Object... following) {
        int position = Objects.requireNonNull(positions.get(column), column);
        rows.getLast().setJava(position, value);
        for (Object next : following) {
            rows.getLast().setJava(++position, next);
        }
        return this;
    }

    RowSource scan() {
        Iterator<Values> remaining = rows.iterator();
        return (out, firstSlot) -> {
            if (!remaining.hasNext()) {
                return false;
            }
            out.copy(firstSlot, remaining.next(), 0, blank.size());
            return true;
        };
    }

    /** NULL if there are no items. */
    static @Nullable ArrayValue array(Type element, List<?> items) {
        return items.isEmpty() ? null : ArrayValue.of(element, items);
    }

    static ArrayValue vector(Type element, List<?> items) {
        return ArrayValue.of(element, ArrayValue.of(element, items).elements(), 0);
    }

    /** The column numbers, which count from 1, of positions, which count from 0. */
    static List<Integer> numbers(List<Integer> positions) {
        return positions.stream().map(position -> position + 1).toList();
    }
}
