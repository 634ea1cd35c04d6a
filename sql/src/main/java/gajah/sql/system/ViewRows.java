package gajah.sql.system;

import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.SearchableRows;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a system relation, filled in by position or by column name. A column that is not set is NULL; but in a
 * catalog table, where PostgreSQL has no NULLs of such types, one that is passed by value is zero or false.
 */
public final class ViewRows {
    private final Map<String, Integer> positions = new HashMap<>();
    private final List<Values> rows = new ArrayList<>();
    private final Values blank;

    private final Context context;
    private final Subject subject;
    private boolean partial;

    public ViewRows(Context context, int schemaOid, String name) {
        this(context, view(context, schemaOid, name), Subject.ALL);
    }

    public ViewRows(Context context, Routine view, Subject subject) {
        this.context = context;
        this.subject = subject;
        blank = new Values(view.outputs().size());
        for (Routine.Output column : view.outputs()) {
            if (Builtins.isCatalogTable(view) && column.type().byValue()) {
                blank.setLong(positions.size(), 0);
            }
            positions.put(column.name(), positions.size());
        }
    }

    private static Routine view(Context context, int schemaOid, String name) {
        return Objects.requireNonNull(context.instance().service(Builtins.class).view(schemaOid, name), name);
    }

    /** The rows of a relation of pg_catalog that depend on the catalog alone. */
    static SearchableRows cached(Context context, String name, Consumer<ViewRows> filler) {
        return context.sessionCatalog()
                .pinned(() -> CatalogCache.get(context, name, CachedRelation::new)
                        .open(context, view(context, Schema.PG_CATALOG_OID, name), filler));
    }

    /** Rows that also depend on the search path and on how values print. */
    public static SearchableRows printed(Context context, int schemaOid, String name, Consumer<ViewRows> filler) {
        return context.sessionCatalog().pinned(() -> {
            record Printed(List<Object> circumstances, CachedRelation rows) {}
            AtomicReference<@Nullable Printed> latest =
                    CatalogCache.get(context, schemaOid + name, AtomicReference::new);
            Printed known = latest.get();
            List<Object> circumstances =
                    List.of(context.databaseName(), context.settings().searchPath(), context.formats());
            if (known == null || !known.circumstances().equals(circumstances)) {
                known = new Printed(circumstances, new CachedRelation());
                latest.set(known);
            }
            return known.rows().open(context, view(context, schemaOid, name), filler);
        });
    }

    /** For a filler whose every row belongs to one object, which {@link Subject} has a column for. */
    Subject subject() {
        partial = subject != Subject.ALL;
        return subject;
    }

    public boolean isAbout(CatalogObject object) {
        return subject().includes(object.oid(), object.name());
    }

    /** Those of the {@link #subject}. */
    public List<RelationEntry> relations() {
        return subject().relations(context);
    }

    /** The tables of the {@link #subject}, which may be one of their indexes. */
    public List<Table> tables() {
        Set<Integer> seen = new HashSet<>();
        return relations().stream()
                .map(entry -> RelationViews.tableOf(entry.relation()))
                .filter(table -> table != null && seen.add(table.oid()))
                .toList();
    }

    boolean isPartial() {
        return partial;
    }

    List<Values> list() {
        return rows;
    }

    /** Begins a row with its first columns, as {@link Values#setJava} takes them. */
    public ViewRows add(@Nullable Object... leading) {
        Values row = blank.resized(blank.size());
        for (int i = 0; i < leading.length; i++) {
            row.setJava(i, leading[i]);
        }
        rows.add(row);
        return this;
    }

    /** Sets a column of the newest row, and perhaps those that follow it. */
    public ViewRows set(String column, @Nullable Object value, @Nullable Object... following) {
        int position = Objects.requireNonNull(positions.get(column), column);
        rows.getLast().setJava(position, value);
        for (Object next : following) {
            rows.getLast().setJava(++position, next);
        }
        return this;
    }

    public RowSource scan() {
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
