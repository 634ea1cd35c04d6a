package gajah.sql.plan;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.query.Barrier;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.routine.Volatility;
import gajah.sql.table.RowChange;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Plans INSERT, UPDATE, DELETE and MERGE. The targets are those of RETURNING. */
final class WritePlanner {
    private static final double WRITTEN_ROW = 1;

    /** What a new row must pass through. */
    private record Rules(
            int newRow,
            List<QueryTree.Assignment> generated,
            List<QueryTree.Check> checks,
            List<QueryTree.Check> viewChecks) {}

    private final Planning planning;
    private final Flattener flattener;
    private final QueryTree.Write write;
    private final Source.Stored table;

    private WritePlanner(Planning planning, QueryTree.Write write) {
        this.planning = planning;
        this.write = write;
        flattener = new Flattener(planning);
        table = write.table();
    }

    static Rowset plan(Planning planning, QueryTree.Write write) {

        planning.commonTables.declare(write.with());
        return write.table().heirs().isEmpty() || write.table().isSpread()
                ? planOne(planning, write)
                : InheritedWrites.plan(planning, write);
    }

    /** The write of one table, whose WITH has been declared. */
    static Rowset planOne(Planning planning, QueryTree.Write write) {
        WritePlanner planner = new WritePlanner(planning, write);
        Node node = switch (write) {
            case QueryTree.Insert insert -> planner.insert(insert);
            case QueryTree.Update update -> planner.update(update);
            case QueryTree.Delete delete -> planner.delete(delete);
            case QueryTree.Merge merge -> planner.merge(merge);
        };
        return new Rowset(node, Expressions.map(write.targets(), planner.flattener::resolve));
    }

    private Node insert(QueryTree.Insert insert) {
        flattener.computeVirtualColumns(table.table(), table.id(), false);
        if (insert.onConflict() instanceof QueryTree.OnConflict upsert) {
            flattener.computeVirtualColumns(table.table(), upsert.existing(), true);
            flattener.computeVirtualColumns(table.table(), upsert.excluded(), false);
        }
        Node input = new JoinSearch(planning, flattener.from(insert.from()).where(null)).cheapest();
        List<Expr> values = Expressions.map(insert.row(), flattener::resolve);
        input = SetCalls.lift(planning, input, List.of(values));
        Rules rules = new Rules(table.id(), insert.generated(), insert.checks(), insert.viewChecks());
        Change change = change(RowChange.Kind.INSERT, rules, values, List.of());
        QueryTree.OnConflict clause = insert.onConflict();

        Node.Insert.Conflict conflict = clause == null
                ? null
                : new Node.Insert.Conflict(
                        arbiters(clause),
                        clause.existing(),
                        clause.excluded(),
                        conditions(clause.where()),
                        clause.assignments().isEmpty()
                                ? null
                                : Router.route(
                                        planning,
                                        update(rules, clause.existing(), clause.assignments()),
                                        clause.existing(),
                                        false,
                                        List.of()));
        change = clause == null || conflict == null
                ? routed(change)
                : Router.route(planning, change, conflict.existing(), false, clause.any() ? null : conflict.arbiters());
        return new Node.Insert(input, change, conflict, mayLook(), written(input));
    }

    private List<Index> arbiters(QueryTree.OnConflict clause) {
        if (clause.given() == null) {
            return clause.arbiters();
        }
        IndexTerms terms = new IndexTerms(planning, new Source.Stored(clause.existing(), table.table(), table.alias()));
        List<Expr> given = Exprs.conjuncts(planning.folder.foldQuietly(clause.given()));
        List<Index> arbiters = clause.arbiters().stream()
                .filter(index -> terms.answeredByPredicate(index, given) != null)
                .toList();
        if (arbiters.isEmpty()) {
            throw new DatabaseException(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "there is no unique or exclusion constraint matching the ON CONFLICT specification");
        }
        return arbiters;
    }

    /** Whether the statement calls a routine that could see the rows inserted so far. */
    private boolean mayLook() {
        boolean[] found = {false};
        Exprs.forEachExpression(
                write,
                expr -> found[0] |= Exprs.contains(
                        expr,
                        node -> Costs.isUserCall(node)
                                && ((Expr.Call) node).routine().volatility() == Volatility.VOLATILE));
        return found[0];
    }

    private Node update(QueryTree.Update update) {
        flattener.computeVirtualColumns(table.table(), update.newRow(), false);
        JoinGroup joins = flattener.from(table).from(update.from()).where(update.where());
        Node input = new JoinSearch(planning, joins).cheapest();
        Rules rules = new Rules(update.newRow(), update.generated(), update.checks(), update.viewChecks());
        Change change = routed(update(rules, table.id(), update.assignments()));
        return new Node.Update(input, change, joins.recheck(Set.of(table.id())), written(input));
    }

    private Node delete(QueryTree.Delete delete) {
        JoinGroup joins = flattener.from(table).from(delete.from()).where(delete.where());
        Node input = new JoinSearch(planning, joins).cheapest();
        return new Node.Update(input, deletion(), joins.recheck(Set.of(table.id())), written(input));
    }

    private Change deletion() {
        return routed(Change.deletion(table, planning.newSource()));
    }

    private Change routed(Change change) {
        return Router.route(planning, change, table.id(), true, List.of());
    }

    private Node merge(QueryTree.Merge merge) {
        flattener.computeVirtualColumns(table.table(), merge.newRow(), true);
        boolean keepsSource = hasClause(merge, QueryTree.Merge.Match.NOT_MATCHED_BY_TARGET);
        boolean keepsTarget = hasClause(merge, QueryTree.Merge.Match.NOT_MATCHED_BY_SOURCE);
        Source.Join.Kind kind = keepsSource
                ? (keepsTarget ? Source.Join.Kind.FULL : Source.Join.Kind.LEFT)
                : (keepsTarget ? Source.Join.Kind.RIGHT : Source.Join.Kind.INNER);
        Source source = merge.from();
        Expr hasSource = Expressions.TRUE;
        Expr where = null;
        if (keepsTarget) {
            // A second column beside the action's, which the outer join makes NULL along with the source.
            ResultColumn unnamed = new ResultColumn("", Types.BOOL);
            QueryTree.Select marker = QueryTree.Select.of(
                    merge.action(), null, List.of(Expressions.TRUE, Expressions.TRUE), List.of(unnamed, unnamed));
            source = new Source.Join(Source.Join.Kind.INNER, source, new Source.Derived(merge.action(), marker), null);
            hasSource = new Expr.ColumnRef(merge.action(), 1, Types.BOOL, Type.NO_TYPMOD);
            if (merge.visible() != null) {
                Expr noTarget =
                        new Expr.Test(SystemColumn.address(table.id()), Expr.Test.Outcome.NULL, false, Types.BOOL);
                where = new Expr.Or(List.of(noTarget, merge.visible()), Types.BOOL);
            }
        }
        Expr on = Expressions.and(merge.on(), Expressions.optional(merge.visible()));
        Source rows = table;
        for (Expr condition : Exprs.conjuncts(merge.visible())) {
            // An outer join would keep hidden rows, and test the user's condition on them.
            rows = Barrier.of(condition) instanceof Barrier barrier ? barrier.around(rows, planning.newSource()) : rows;
        }
        JoinGroup joins =
                flattener.from(new Source.Join(kind, source, rows, on)).where(where);
        Node input = new JoinSearch(planning, joins).cheapest();
        Rules rules = new Rules(merge.newRow(), merge.generated(), merge.checks(), merge.viewChecks());
        List<Node.Merge.Clause> clauses = new ArrayList<>();
        for (QueryTree.Merge.When when : merge.whens()) {
            Change change = switch (when.action()) {
                case INSERT ->
                    routed(change(
                            RowChange.Kind.INSERT,
                            rules,
                            when.assignments().stream()
                                    .map(set -> flattener.resolve(set.value()))
                                    .toList(),
                            List.of()));
                case UPDATE -> routed(update(rules, table.id(), when.assignments()));
                case DELETE -> deletion();
                case NOTHING -> null;
            };
            clauses.add(new Node.Merge.Clause(when.match(), conditions(when.condition()), change));
        }
        Recheck recheck = new Recheck(List.of(), conditions(on));
        return new Node.Merge(
                input, table, merge.newRow(), merge.action(), hasSource, clauses, recheck, mayLook(), written(input));
    }

    private static boolean hasClause(QueryTree.Merge merge, QueryTree.Merge.Match match) {
        return merge.whens().stream().anyMatch(when -> when.match() == match);
    }

    private List<Expr> conditions(@Nullable Expr condition) {
        return condition == null ? List.of() : Exprs.conjuncts(flattener.resolve(condition));
    }

    private Change update(Rules rules, int oldRow, List<QueryTree.Assignment> assignments) {
        List<Expr> values = new ArrayList<>();
        for (int position = 0; position < table.table().columns().size(); position++) {
            Expr old = column(oldRow, position);
            values.add(table.table().columns().get(position).dropped() ? Folder.nullOf(old) : old);
        }
        Set<Integer> assigned = new TreeSet<>();
        for (QueryTree.Assignment assignment : assignments) {
            values.set(assignment.column(), flattener.resolve(assignment.value()));
            assigned.add(assignment.column());
        }
        return change(RowChange.Kind.UPDATE, rules, values, List.copyOf(assigned));
    }

    private Change change(RowChange.Kind kind, Rules rules, List<Expr> values, List<Integer> assigned) {
        List<Output> row = new ArrayList<>();
        for (Expr value : values) {
            row.add(new Output(column(rules.newRow(), row.size()), value));
        }
        List<Output> generated = new ArrayList<>();
        for (QueryTree.Assignment assignment : rules.generated()) {
            generated.add(new Output(column(rules.newRow(), assignment.column()), rule(rules, assignment.value())));
        }
        List<QueryTree.Check> before = new ArrayList<>();
        List<QueryTree.Check> after = new ArrayList<>();
        for (QueryTree.Check check : rules.viewChecks()) {
            if (!check.isPolicy()) {
                after.add(check);
            } else if (check.name().equals(QueryTree.Check.policyName(kind.name()))) {
                before.add(check);
            }
        }
        before.addAll(rules.checks());
        return new Change(
                kind,
                table,
                rules.newRow(),
                row,
                assigned,
                generated,
                checks(rules, before),
                checks(rules, after),
                Division.memberships(planning.context, table.table(), rules.newRow()),
                null);
    }

    private Expr rule(Rules rules, Expr expr) {
        return Change.rule(planning, expr, table.table(), rules.newRow());
    }

    private Expr.ColumnRef column(int source, int position) {
        Column column = table.table().columns().get(position);
        return new Expr.ColumnRef(source, position, column.type(), column.typmod());
    }

    private List<QueryTree.Check> checks(Rules rules, List<QueryTree.Check> checks) {
        List<QueryTree.Check> resolved = new ArrayList<>();
        for (QueryTree.Check check : checks) {
            resolved.add(new QueryTree.Check(check.name(), rule(rules, check.condition())));
        }
        return resolved;
    }

    private static Estimate written(Node input) {
        return input.estimate().streamed(WRITTEN_ROW, input.estimate().rows());
    }
}
