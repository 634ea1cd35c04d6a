package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Comparison;
import gajah.sql.routine.Routine;
import gajah.sql.routine.SearchableRows;
import gajah.sql.type.AliasType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a system relation by the OIDs and names that the conditions give, where PostgreSQL would use an index. */
record SystemAccess(Planning planning, Source.FunctionRows source, BuiltinRoutine view, List<Expr> conditions)
        implements TableAccess {
    /** Null unless the source is a system relation. */
    static @Nullable SystemAccess of(Planning planning, Source.Leaf source, List<Expr> conditions) {
        return source instanceof Source.FunctionRows function
                        && !function.ordinality()
                        && function.call() instanceof Expr.Call call
                        && call.routine() instanceof BuiltinRoutine view
                        && view.kind() == Routine.Kind.VIEW
                ? new SystemAccess(planning, function, view, conditions)
                : null;
    }

    @Override
    public Node cheapest(boolean prompt) {
        Node search = search(conditions, conditions);
        return search != null ? search : SourcePlanner.plan(planning, source, conditions);
    }

    @Override
    public @Nullable Node lookup(List<Expr> joinConditions) {
        return search(Expressions.concat(conditions, joinConditions), joinConditions);
    }

    @Override
    public @Nullable Node ordered(List<SortKey> order, double wantedRows) {
        return null;
    }

    /** Null unless one of the wanted conditions gives a key. */
    private @Nullable Node search(List<Expr> all, List<Expr> wanted) {
        List<SystemSearch.Key> keys = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        List<Expr> used = new ArrayList<>();
        for (Expr condition : all) {
            Prefix.Match like = Prefix.match(condition);
            Compared equal = Compared.of(condition);
            if (like != null
                    ? addKey(like.text(), like.pattern(), like.kind(), keys, values)
                    : equal != null
                            && equal.comparison() == Comparison.EQUAL
                            && (addKey(equal.left(), equal.right(), null, keys, values)
                                    || addKey(equal.right(), equal.left(), null, keys, values))) {
                used.add(condition);
            }
        }
        if (Collections.disjoint(used, wanted)) {
            return null;
        }
        Expr.Call whole = (Expr.Call) source.call();
        Expr call = new Expr.Call(new SystemSearch(view, keys), values, whole.type(), whole.typmod(), whole.form());
        planning.noteRows(source.id(), SourcePlanner.setRows(planning, whole));
        double rows = SourcePlanner.setRows(planning, whole) * selectivity(used);
        Node scan = new Node.FunctionScan(
                new Source.FunctionRows(source.id(), call, source.types(), false),
                new Estimate(0, Costs.INDEX_DESCENT + rows * Costs.ROW, rows, Costs.width(source.types())));
        if (planning.correlatedDepth > 0 && planning.sources(call).isEmpty()) {
            scan = Costs.materialize(scan);
        }
        List<Expr> rest = new ArrayList<>(all);
        rest.removeAll(used);
        return Costs.filter(scan, all, selectivity(rest));
    }

    private boolean addKey(
            Expr side, Expr value, @Nullable Prefix pattern, List<SystemSearch.Key> keys, List<Expr> values) {
        Set<Integer> read = planning.sources(value);
        if (!(side instanceof Expr.ColumnRef column)
                || column.source() != source.id()
                || read.contains(source.id())
                || !Expressions.isMovable(value)
                || (!read.isEmpty() && (pattern != null || !SearchableRows.JOINABLE.contains(view.name())))) {
            return false;
        }
        Type type = value.type();
        boolean searchable = column.type() == Types.NAME
                ? type == Types.NAME || type == Types.TEXT || type == Types.VARCHAR
                : column.type() == Types.OID && (type == Types.OID || type == Types.INT4 || type instanceof AliasType);
        return searchable && keys.add(new SystemSearch.Key(column.column(), pattern)) && values.add(value);
    }

    private double selectivity(List<Expr> tests) {
        return planning.selectivity.of(tests, id -> id == source.id());
    }
}
