package gajah.sql.analyze;

import gajah.sql.catalog.Trigger;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.type.Privilege;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** MERGE. Each kind of WHEN sees only the rows that exist for it. */
final class Merges {
    private final Scope scope;
    private final Analysis analysis;
    private final WriteTarget target;
    private final TargetColumns columns;
    private final int oldRow;

    Merges(Scope scope, WriteTarget target) {
        this.scope = scope;
        this.target = target;
        analysis = scope.analysis;
        columns = new TargetColumns(scope, target);
        oldRow = target.table().id();
    }

    static List<Trigger.Event> eventsOf(Modification.Merge merge) {
        List<Trigger.Event> events = new ArrayList<>();
        for (Modification.Merge.When when : merge.whens()) {
            switch (when.action()) {
                case Modification.Merge.InsertRow insert -> events.add(Trigger.Event.INSERT);
                case Modification.Merge.UpdateRow update -> events.add(Trigger.Event.UPDATE);
                case Modification.Merge.DeleteRow delete -> events.add(Trigger.Event.DELETE);
                case Modification.Merge.DoNothing nothing -> {}
            }
        }
        return events;
    }

    /** A call of MERGE_ACTION(). */
    static Expr action(Scope scope, int position) {
        for (Scope level = scope; level != null; level = level.parent) {
            if (level.mergeAction != null) {
                return level.mergeAction;
            }
        }
        throw new DatabaseException(
                        SqlState.SYNTAX_ERROR,
                        "MERGE_ACTION() can only be used in the RETURNING list of a MERGE command")
                .at(position);
    }

    QueryTree analyze(Modification.Merge merge) {
        if (merge.with() != null && merge.with().recursive()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "WITH RECURSIVE is not supported for MERGE statement");
        }
        checkReachable(merge.whens());
        if (merge.whens().stream().anyMatch(when -> when.action() instanceof Modification.Merge.DoNothing)) {
            target.demand(Privilege.SELECT, -1);
        }
        Range range = target.row(oldRow);
        scope.ranges.add(range);
        List<Scope.Visible> table = List.of(new Scope.Visible(range));
        Source from = Objects.requireNonNull(new FromClause(scope, new RowLocks(scope, List.of(), List.of()))
                .analyze(List.of(merge.source()), List.of()));
        List<Scope.Visible> source = scope.visible;
        if (source.stream().anyMatch(visible -> Objects.equals(visible.range().name(), range.name()))) {
            throw new DatabaseException(
                            SqlState.DUPLICATE_ALIAS, "name \"" + range.name() + "\" specified more than once")
                    .detail("The name is used both as MERGE target table and data source.");
        }
        List<Scope.Visible> both = FromClause.concat(source, table);
        scope.visible = both;
        Expr on = scope.condition(merge.on(), Clause.JOIN_CONDITION, "JOIN/ON");
        List<QueryTree.Merge.When> whens = new ArrayList<>();
        for (Modification.Merge.When when : merge.whens()) {
            scope.visible = switch (when.match()) {
                case MATCHED -> both;
                case NOT_MATCHED_BY_TARGET -> source;
                case NOT_MATCHED_BY_SOURCE -> table;
            };
            whens.add(when(when));
        }
        if (merge.whens().stream().anyMatch(when -> when.match() == Modification.Merge.Match.NOT_MATCHED_BY_SOURCE)) {
            Joins.markNullable(scope, from);
        }
        int newRow = analysis.newId();
        int action = analysis.newId();
        scope.visible = source;
        TargetList results = returning(merge, range, newRow, action);

        analysis.writeCommand = "MERGE";
        return new QueryTree.Merge(
                CommonTables.of(scope),
                target.merged(),
                newRow,
                action,
                scope.witnessed(from),
                on,
                target.restrict(null),
                List.copyOf(whens),
                target.generated(newRow),
                target.checks(newRow),
                target.viewChecks(newRow),
                results.values(),
                results.columns());
    }

    private TargetList returning(Modification.Merge merge, Range range, int newRow, int action) {
        scope.mergeAction = new Expr.ColumnRef(action, 0, Types.TEXT, Type.NO_TYPMOD);
        Expr deleted = Operators.apply(
                analysis,
                "=",
                scope.mergeAction,
                new Expr.Constant(Types.TEXT, Type.NO_TYPMOD, Utf8.encode("DELETE")),
                0);
        return Returning.analyze(
                scope,
                merge.returning(),
                () -> affected(range, target.row(newRow), deleted),
                () -> range.absentWith(oldRow),
                () -> target.row(newRow).absentWith(newRow));
    }

    private static void checkReachable(List<Modification.Merge.When> whens) {
        Set<Modification.Merge.Match> exhausted = new HashSet<>();
        for (Modification.Merge.When when : whens) {
            if (exhausted.contains(when.match())) {
                throw new DatabaseException(
                        SqlState.SYNTAX_ERROR, "unreachable WHEN clause specified after unconditional WHEN clause");
            }
            if (when.condition() == null) {
                exhausted.add(when.match());
            }
        }
    }

    private QueryTree.Merge.When when(Modification.Merge.When when) {
        QueryTree.Merge.Match match = QueryTree.Merge.Match.valueOf(when.match().name());
        Expr condition = when.condition() == null ? null : scope.condition(when.condition(), Clause.MERGE_WHEN, "WHEN");
        return switch (when.action()) {
            case Modification.Merge.InsertRow insert ->
                new QueryTree.Merge.When(match, condition, QueryTree.Merge.Action.INSERT, inserted(insert));
            case Modification.Merge.UpdateRow update ->
                new QueryTree.Merge.When(
                        match,
                        condition,
                        QueryTree.Merge.Action.UPDATE,
                        SetClauses.analyze(scope, columns, update.assignments(), oldRow));
            case Modification.Merge.DeleteRow delete ->
                new QueryTree.Merge.When(match, condition, QueryTree.Merge.Action.DELETE, List.of());
            case Modification.Merge.DoNothing nothing ->
                new QueryTree.Merge.When(match, condition, QueryTree.Merge.Action.NOTHING, List.of());
        };
    }

    private List<QueryTree.Assignment> inserted(Modification.Merge.InsertRow insert) {
        List<QueryTree.Assignment> assignments = new ArrayList<>();
        for (Expr value : InsertedRows.values(
                        scope, columns, insert.columns(), insert.overriding(), List.of(insert.values()), Clause.VALUES)
                .row()) {
            assignments.add(new QueryTree.Assignment(assignments.size(), value));
        }
        return List.copyOf(assignments);
    }

    /** In RETURNING the target's name means the new row, or the old one if it was deleted. */
    private static Range affected(Range before, Range after, Expr deleted) {
        List<Expr> values = new ArrayList<>();
        for (Range.Field field : before.fields()) {
            Expr old = field.value();
            values.add(new Expr.Case(
                    List.of(new Expr.Case.When(deleted, old)),
                    after.fields().get(values.size()).value(),
                    old.type(),
                    old.typmod()));
        }
        return before.computed(values);
    }
}
