package gajah.sql.plan;

import gajah.sql.context.Context;
import gajah.sql.query.QueryTree;
import gajah.sql.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses how to run an analyzed statement. */
public final class Planner {
    private Planner() {}

    /**
     * The hints are likely values of the parameters. With other values, ask whether the plan {@link Plan#suits} them.
     */
    public static Plan plan(Context context, QueryTree query, @Nullable Values hints) {
        Planning planning = new Planning(context, hints);
        long statisticsVersion = planning.statistics.version();
        Rowset rows = plan(planning, query);
        List<Node.Write> writes = query instanceof QueryTree.Write ? InheritedWrites.writers(rows.node()) : List.of();
        boolean returnsRows = writes.isEmpty() || !rows.targets().isEmpty();
        if (returnsRows
                && (!writes.isEmpty() || !planning.commonTables.writers().isEmpty())) {
            // All changes are made before the first row is returned.
            int source = planning.newSource();
            rows = new Rowset(Costs.materialize(rows.as(source)), List.copyOf(rows.columns(source)));
        }
        planning.subplans.planAll(rows.node());
        planning.subplans.planAll(rows.targets());
        return new Plan(planning, rows, writes, statisticsVersion);
    }

    static Rowset plan(Planning planning, QueryTree query) {
        return switch (query) {
            case QueryTree.Select select -> SelectPlanner.plan(planning, select);
            case QueryTree.Write write -> WritePlanner.plan(planning, write);
        };
    }
}
