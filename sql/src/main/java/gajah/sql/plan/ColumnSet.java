package gajah.sql.plan;

import gajah.sql.query.Expr;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** An immutable set of columns, ordered by source and position. */
public final class ColumnSet {
    public static final ColumnSet EMPTY = new ColumnSet(new TreeMap<>());

    private final SortedMap<Long, Expr.ColumnRef> columns;

    private ColumnSet(SortedMap<Long, Expr.ColumnRef> columns) {
        this.columns = columns;
    }

    public static ColumnSet of(Collection<Expr.ColumnRef> columns) {
        return EMPTY.plus(columns);
    }

    /** Identifies a column, whatever type modifier a reference gives it. */
    public static long key(int source, int column) {
        return ((long) source << Integer.SIZE) + column;
    }

    public static long key(Expr.ColumnRef column) {
        return key(column.source(), column.column());
    }

    public ColumnSet plus(ColumnSet other) {
        return isEmpty() ? other : plus(other.columns.values());
    }

    private ColumnSet plus(Collection<Expr.ColumnRef> more) {
        if (more.isEmpty()) {
            return this;
        }
        TreeMap<Long, Expr.ColumnRef> all = new TreeMap<>(columns);
        for (Expr.ColumnRef column : more) {
            all.put(key(column), column);
        }
        return new ColumnSet(all);
    }

    public ColumnSet ofSources(IntPredicate wanted) {
        TreeMap<Long, Expr.ColumnRef> kept = new TreeMap<>();
        for (Expr.ColumnRef column : columns.values()) {
            if (wanted.test(column.source())) {
                kept.put(key(column), column);
            }
        }
        return new ColumnSet(kept);
    }

    public ColumnSet minus(Expr.ColumnRef column) {
        TreeMap<Long, Expr.ColumnRef> rest = new TreeMap<>(columns);
        rest.remove(key(column));
        return new ColumnSet(rest);
    }

    public ColumnSet ofSource(int source) {
        return ofSources(id -> id == source);
    }

    public boolean contains(Expr.ColumnRef column) {
        return columns.containsKey(key(column));
    }

    public boolean isEmpty() {
        return columns.isEmpty();
    }

    public List<Expr.ColumnRef> list() {
        return List.copyOf(columns.values());
    }
}
