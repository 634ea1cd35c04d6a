package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.RuleCommand;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies to one INSERT, UPDATE or DELETE the rules of its table, and those of the views on the way to it. */
final class Rewriter {
    /** A rule, and its relation's old and new row. */
    private record Applied(RewriteRule rule, Range oldRow, Range newRow) {}

    private final Scope scope;
    private final Analysis analysis;
    private final QueryTree.Write write;
    private final Trigger.Event event;
    private final int tableRow;
    private final List<QueryTree> steps = new ArrayList<>();

    /** What is left for the statement itself to do. */
    private final List<Expr> unclaimed = new ArrayList<>();

    /** Which steps stand in its place. */
    private final BitSet insteadSteps = new BitSet();

    private int returning = -1;
    private boolean replaced;

    private Rewriter(Scope scope, QueryTree.Write write, Trigger.Event event) {
        this.scope = scope;
        this.write = write;
        this.event = event;
        analysis = scope.analysis;
        tableRow = write.table().id();
    }

    /** Null if no rule applies. */
    static @Nullable Rewritten rewrite(
            Scope scope, WriteTarget target, QueryTree.Write write, List<Trigger.Event> events) {
        List<Tabular> relations = target.relations();
        if (relations.stream()
                .allMatch(relation -> scope.analysis.resolver.rules(relation).isEmpty())) {
            return null;
        }
        if (write instanceof QueryTree.Merge) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "cannot execute MERGE on relation \""
                                    + target.relation().name() + "\"")
                    .detail("MERGE is not supported for relations with rules.");
        }
        if (write instanceof QueryTree.Insert insert
                && insert.onConflict() != null
                && scope.analysis.resolver.rules(relations.getLast()).stream()
                        .anyMatch(rule -> rule.event() != Trigger.Event.DELETE)) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "INSERT with ON CONFLICT clause cannot be used with table that has INSERT or UPDATE rules");
        }
        Rewriter rewriter = new Rewriter(scope, write, events.getFirst());
        List<Applied> rules = rewriter.applicable(target);
        return rules.isEmpty() ? null : rewriter.run(rules);
    }

    /** For an INSERT the table's rules come first, and for the others last. */
    private List<Applied> applicable(WriteTarget target) {
        List<List<Expr>> oldRows = target.rows(oldValues());
        List<List<Expr>> newRows = target.rows(newValues());
        List<Applied> found = new ArrayList<>();
        for (int level = 0; level < oldRows.size(); level++) {
            Tabular relation = target.relations().get(level);
            List<Applied> own = new ArrayList<>();
            for (RewriteRule rule : analysis.resolver.rules(relation)) {
                if (rule.event() == event) {
                    own.add(new Applied(rule, row(relation, oldRows.get(level)), row(relation, newRows.get(level))));
                }
            }
            found.addAll(event == Trigger.Event.INSERT ? 0 : found.size(), own);
        }
        return found;
    }

    private Range row(Tabular relation, List<Expr> values) {
        Range columns = Range.of(scope, relation, tableRow);
        return columns.computed(columns.fields().stream()
                .map(field -> values.get(((Expr.ColumnRef) field.value()).column()))
                .toList());
    }

    private List<Expr> oldValues() {
        List<Expr> values = new ArrayList<>();
        for (Column column : write.table().table().columns()) {
            values.add(new Expr.ColumnRef(tableRow, values.size(), column.type(), column.typmod()));
        }
        return values;
    }

    private List<Expr> newValues() {
        List<Expr> values = write instanceof QueryTree.Insert insert ? new ArrayList<>(insert.row()) : oldValues();
        if (write instanceof QueryTree.Update update) {
            update.assignments().forEach(set -> values.set(set.column(), set.value()));
        }
        List<Expr> given = List.copyOf(values);
        List<QueryTree.Assignment> generated = write instanceof QueryTree.Insert insert
                ? insert.generated()
                : write instanceof QueryTree.Update update ? update.generated() : List.of();
        generated.forEach(set -> values.set(set.column(), substitute(set.value(), Map.of(currentRow(write), given))));
        return values;
    }

    /** The source that RETURNING reads by the table's name. */
    private static int currentRow(QueryTree.Write write) {
        return write instanceof QueryTree.Update update
                ? update.newRow()
                : write.table().id();
    }

    /** A system column only tells there that the row exists. */
    static Expr substitute(Expr expr, Map<Integer, List<Expr>> rows) {
        return Exprs.replace(expr, node -> {
            List<Expr> row = node instanceof Expr.ColumnRef column ? rows.get(column.source()) : null;
            if (row == null) {
                return node;
            }
            int position = ((Expr.ColumnRef) node).column();
            return position >= 0 && position < row.size()
                    ? row.get(position)
                    : new Expr.Constant(node.type(), node.typmod(), 0L);
        });
    }

    private Rewritten run(List<Applied> rules) {
        for (Applied applied : rules) {
            RewriteRule rule = applied.rule();
            if (!analysis.openRules.add(rule)) {
                throw new DatabaseException(
                        SqlState.INVALID_OBJECT_DEFINITION,
                        "infinite recursion detected in rules for relation \""
                                + applied.oldRow().name() + "\"");
            }
            int outerReader = analysis.resolver.demands.viewOid;
            analysis.resolver.demands.viewOid = rule.tableOid();
            analysis.inStoredText(
                    rule.body().sql(),
                    () -> apply(applied, Parser.parseRuleBody(rule.body().sql())));
            analysis.resolver.demands.viewOid = outerReader;
            analysis.openRules.remove(rule);
        }
        if (replaced && !write.targets().isEmpty() && returning < 0) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "cannot perform " + event + " RETURNING on relation \""
                                    + write.table().table().name() + "\"")
                    .hint("You need an unconditional ON " + event + " DO INSTEAD rule with a RETURNING clause.");
        }
        int counted = -1;
        if (replaced) {
            for (int step = 0; step < steps.size(); step++) {
                counted = steps.get(step).getClass() == write.getClass() && insteadSteps.get(step) ? step : counted;
            }
        } else {
            counted = event == Trigger.Event.INSERT ? 0 : steps.size();
            returning = write.targets().isEmpty() ? -1 : counted;
            steps.add(counted, remainder());
        }
        if (steps.size() > 1 && !write.with().isEmpty()) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "WITH cannot be used in a query that is rewritten by rules into multiple queries");
        }
        return new Rewritten(List.copyOf(steps), returning, counted);
    }

    private QueryTree remainder() {
        Expr condition = unclaimed.isEmpty() ? null : Predicates.and(unclaimed);
        Source from = RuleInput.from(write);
        if (condition == null || write instanceof QueryTree.Insert) {
            return RuleInput.copy(
                    write,
                    write.with(),
                    RuleInput.filtered(analysis, from, condition),
                    write.targets(),
                    write.columns());
        }
        Expr where = Predicates.and(conditions(condition));
        return write instanceof QueryTree.Update q
                ? new QueryTree.Update(
                        q.with(),
                        q.table(),
                        q.newRow(),
                        from,
                        where,
                        q.assignments(),
                        q.generated(),
                        q.checks(),
                        q.viewChecks(),
                        q.targets(),
                        q.columns())
                : new QueryTree.Delete(write.with(), write.table(), from, where, write.targets(), write.columns());
    }

    /** The statement's own, and one more. */
    private List<Expr> conditions(@Nullable Expr more) {
        List<Expr> all = Exprs.conjuncts(
                write instanceof QueryTree.Update update
                        ? update.where()
                        : write instanceof QueryTree.Delete delete ? delete.where() : null);
        all.addAll(Exprs.conjuncts(more));
        return all;
    }

    private boolean apply(Applied applied, RuleCommand.Body body) {
        Scope rows = ruleScope(analysis, event, applied.oldRow(), applied.newRow());
        Expr condition = condition(rows, body);
        if (condition != null && body.instead()) {
            unclaimed.add(new Expr.Test(condition, Expr.Test.Outcome.TRUE, true, Types.BOOL));
        }
        replaced |= applied.rule().replacesAll();
        List<Expr> all = conditions(condition);
        RuleInput input = new RuleInput(
                write.with(), changedRows(), RuleInput.from(write), all.isEmpty() ? null : Predicates.and(all));
        for (Statement action : body.actions()) {
            int first = steps.size();
            Scope inner = rows.child();
            inner.ruleInput = input;
            QueryTree tree = Writes.statement(inner, write.targets().isEmpty() ? withoutReturning(action) : action);
            Rewritten nested = inner.rewritten;
            steps.addAll(nested == null ? List.of(tree) : nested.steps());
            insteadSteps.set(first, steps.size(), body.instead());
            if (tree instanceof QueryTree.Write && !tree.targets().isEmpty()) {
                takeReturning(first + (nested == null ? 0 : nested.returning()));
            }
        }
        return true;
    }

    /** In which OLD and NEW are visible. */
    static Scope ruleScope(Analysis analysis, Trigger.Event event, Range oldRow, Range newRow) {
        Scope rows = new Scope(analysis, null);
        rows.isOfRule = true;
        rows.visible = List.of(
                new Scope.Visible(oldRow.renamed("old"), event != Trigger.Event.INSERT, true),
                new Scope.Visible(newRow.renamed("new"), event != Trigger.Event.DELETE, true));
        return rows;
    }

    /** Afterwards the columns of OLD and NEW are found only with those names. */
    static @Nullable Expr condition(Scope rows, RuleCommand.Body body) {
        Expr condition = rows.where(body.condition());
        rows.visible = rows.visible.stream()
                .map(visible -> Scope.Visible.byNameOnly(visible.range()))
                .toList();
        return condition;
    }

    private Source.@Nullable Leaf changedRows() {
        Source.Stored table = write.table();
        if (event == Trigger.Event.INSERT) {
            return null;
        }
        if (table.instead() instanceof Source.Instead view) {
            return new Source.Derived(tableRow, view.rows());
        }
        return table.heirs().isEmpty() || table.table().partitionKey() != null
                ? table
                : Descendants.rows(scope, table, List.of());
    }

    private static Statement withoutReturning(Statement action) {
        return switch (action) {
            case Modification.Insert q ->
                new Modification.Insert(
                        q.with(), q.table(), q.columns(), q.overriding(), q.source(), q.onConflict(), null);
            case Modification.Update q ->
                new Modification.Update(q.with(), q.table(), q.assignments(), q.from(), q.where(), null);
            case Modification.Delete q -> new Modification.Delete(q.with(), q.table(), q.using(), q.where(), null);
            default -> action;
        };
    }

    /** The step returns the relation's row, from which the statement's own list is then computed. */
    private void takeReturning(int step) {
        if (returning >= 0) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "cannot have RETURNING lists in multiple rules");
        }
        returning = step;
        QueryTree.Write action = (QueryTree.Write) steps.get(step);
        Iterator<Expr> returned = action.targets().iterator();
        List<Expr> row = write.table().table().columns().stream()
                .map(column ->
                        column.dropped() || !returned.hasNext() ? Literals.nullOf(column.type()) : returned.next())
                .toList();
        Map<Integer, List<Expr>> rows = new HashMap<>();
        rows.put(
                scope.ruleVersions.getFirst(),
                row.stream().map(value -> before(action, value)).toList());
        rows.put(
                scope.ruleVersions.getLast(),
                row.stream()
                        .map(value -> action instanceof QueryTree.Delete ? Literals.nullOf(value.type()) : value)
                        .toList());
        rows.put(currentRow(write), row);
        List<Expr> targets =
                write.targets().stream().map(target -> substitute(target, rows)).toList();
        steps.set(step, RuleInput.copy(action, action.with(), RuleInput.from(action), targets, write.columns()));
    }

    /** What the action's value was before it ran. */
    private static Expr before(QueryTree.Write action, Expr value) {
        return action instanceof QueryTree.Insert
                ? Literals.nullOf(value.type())
                : Exprs.replace(
                        value,
                        node -> node instanceof Expr.ColumnRef column && column.source() == currentRow(action)
                                ? new Expr.ColumnRef(
                                        action.table().id(), column.column(), column.type(), column.typmod())
                                : node);
    }
}
