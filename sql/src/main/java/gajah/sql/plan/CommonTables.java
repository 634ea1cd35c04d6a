package gajah.sql.plan;

import gajah.sql.query.CommonTable;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plans the entries of WITH, and the sources that read them. */
final class CommonTables {
    private static final int LIKELY_ROUNDS = 10;

    private final Planning planning;
    private final Map<Integer, CommonTable> declared = new HashMap<>();
    private final Map<Integer, CommonPlan> planned = new HashMap<>();
    private final List<CommonPlan> writers = new ArrayList<>();

    CommonTables(Planning planning) {
        this.planning = planning;
    }

    void declare(List<CommonTable> tables) {
        for (CommonTable table : tables) {
            declared.put(table.id(), table);
            planned.remove(table.id());
        }
        for (CommonTable table : tables) {
            if (table.query() instanceof QueryTree.Write) {
                writers.add(plan(table));
            }
        }
    }

    /** Those that change rows, and so must run to their end even if nothing reads them. */
    List<CommonPlan> writers() {
        return writers;
    }

    /** The subquery that may stand in the scan's place, if any. */
    Source.@Nullable Derived inlined(Source.CommonScan scan) {
        CommonTable table = table(scan.commonTable());
        return table.inline() && table.query() instanceof QueryTree.Select query
                ? new Source.Derived(scan.id(), query)
                : null;
    }

    Node scan(Source.CommonScan scan) {
        CommonPlan table = plan(table(scan.commonTable()));
        Estimate whole = table.root().estimate();
        return new Node.CommonScan(scan, table, whole.streamed(Costs.ROW, whole.rows()));
    }

    Node scan(Source.WorkTable scan) {
        Estimate estimate = Costs.scan(planning.rows(scan.commonTable(), 1), scan.types());
        CommonTable table = table(scan.commonTable());
        return new Node.WorkTableScan(scan, table.name(), columnNames(table), estimate);
    }

    private static List<String> columnNames(CommonTable table) {
        return table.columns().stream().map(ResultColumn::name).toList();
    }

    private CommonTable table(int id) {
        return Objects.requireNonNull(declared.get(id));
    }

    private CommonPlan plan(CommonTable table) {
        CommonPlan plan = planned.get(table.id());
        if (plan == null) {
            int source = planning.newSource();
            Rowset rows = Planner.plan(planning, table.query());
            Node root = rows.as(source);
            QueryTree.Select term = table.recursiveTerm();
            if (term != null) {
                planning.noteRows(table.id(), LIKELY_ROUNDS * root.estimate().rows());
                List<Node> inputs =
                        List.of(root, SelectPlanner.plan(planning, term).as(source));
                Estimate round = Costs.sequence(inputs);
                Estimate estimate = round.streamed(LIKELY_ROUNDS * Costs.ROW, LIKELY_ROUNDS * round.rows());
                root = new Node.RecursiveUnion(table.id(), table.unionAll(), inputs, rows.columns(source), estimate);
            }
            plan = new CommonPlan(table.id(), table.name(), root, rows.columns(source), columnNames(table));
            planned.put(table.id(), plan);
            planning.subplans.planAll(root);
        }
        return plan;
    }
}
