package gajah.sql.analyze;

import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.View;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.Utility;
import gajah.storage.error.DatabaseException;
import gajah.storage.lock.LockMode;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE and DELETE. */
final class Writes {
    private final Scope scope;
    private final Analysis analysis;
    private final WriteTarget target;
    private final int tableRow;
    private final Range range;
    private final TargetColumns columns;

    private Writes(Scope scope, WriteTarget target) {
        this.scope = scope;
        this.target = target;
        analysis = scope.analysis;
        tableRow = target.table().id();
        range = target.row(tableRow);
        scope.ranges.add(range);
        columns = new TargetColumns(scope, target);
    }

    /** A query or a modification, in a new scope. */
    static QueryTree statement(Scope scope, Statement statement) {
        if (statement instanceof Query query) {
            return inRule(scope, Selects.analyze(scope, query, List.of()));
        }
        if (statement instanceof Utility.Call call) {
            return Calls.procedure(scope, call.call());
        }
        Modification modification = (Modification) statement;
        CommonTables.declare(scope, modification.with());
        Tabular relation = WriteTarget.resolve(
                scope.analysis, modification.table().name(), modification instanceof Modification.Merge);
        WriteTarget target =
                new WriteTarget(scope, relation, modification.table().alias(), eventsOf(modification));
        target.demand(eventsOf(modification));
        if (modification instanceof Modification.Insert) {
            target.reachPartitions();
        } else {
            target.reachDescendants(modification.table().only(), modification);
        }
        QueryTree write = switch (modification) {
            case Modification.Insert insert -> new Writes(scope, target).insert(insert);
            case Modification.Update update -> new Writes(scope, target).update(update);
            case Modification.Delete delete -> new Writes(scope, target).delete(delete);
            case Modification.Merge merge -> new Merges(scope, target).analyze(merge);
        };
        write = inRule(scope, SecuredWrites.apply(scope.analysis, target, write));
        scope.rewritten = scope.analysis.definesRule
                ? null
                : Rewriter.rewrite(scope, target, (QueryTree.Write) write, eventsOf(modification));
        return write;
    }

    private static QueryTree inRule(Scope scope, QueryTree action) {
        return scope.ruleInput == null ? action : scope.ruleInput.joinTo(scope.analysis, action);
    }

    private static List<Trigger.Event> eventsOf(Modification modification) {
        return switch (modification) {
            case Modification.Insert insert -> List.of(Trigger.Event.INSERT);
            case Modification.Update update -> List.of(Trigger.Event.UPDATE);
            case Modification.Delete delete -> List.of(Trigger.Event.DELETE);
            case Modification.Merge merge -> Merges.eventsOf(merge);
        };
    }

    /** A materialized view is filled this way too. */
    static QueryTree insertSupplied(Scope scope, Tabular table, List<Integer> positions) {
        scope.analysis.resolver.use(table, LockMode.ROW_EXCLUSIVE);
        WriteTarget target = new WriteTarget(scope, table, null, List.of(Trigger.Event.INSERT));
        target.reachPartitions();
        Writes writes = new Writes(scope, target);
        return writes.insert(InsertedRows.supplied(scope.analysis, writes.columns, table, positions), null, null);
    }

    private QueryTree insert(Modification.Insert insert) {
        InsertedRows rows = InsertedRows.of(scope, columns, insert);
        Modification.OnConflict onConflict = insert.onConflict();
        return insert(
                rows,
                onConflict == null ? null : new Conflicts(scope, target).analyze(onConflict, columns),
                insert.returning());
    }

    private QueryTree insert(
            InsertedRows rows, QueryTree.@Nullable OnConflict onConflict, Modification.@Nullable Returning returning) {
        scope.visible = List.of();
        Supplier<Range> oldRow = onConflict == null || onConflict.assignments().isEmpty()
                ? range::absent
                : () -> target.row(onConflict.existing()).absentWith(onConflict.existing());
        TargetList results = returning(Trigger.Event.INSERT, returning, () -> range, oldRow, () -> range);
        analysis.writeCommand = "INSERT";
        return new QueryTree.Insert(
                CommonTables.of(scope),
                target.table(),
                rows.from(),
                rows.row(),
                onConflict,
                target.generated(tableRow),
                target.checks(tableRow),
                target.viewChecks(tableRow),
                results.values(),
                results.columns());
    }

    private QueryTree update(Modification.Update update) {
        Source from = from(update.from());
        Expr where = where(update.where());
        List<QueryTree.Assignment> assignments = SetClauses.analyze(scope, columns, update.assignments(), tableRow);
        int newRow = analysis.newId();
        TargetList results =
                returning(Trigger.Event.UPDATE, update.returning(), () -> target.row(newRow), () -> target.row(newRow));
        analysis.writeCommand = "UPDATE";
        return new QueryTree.Update(
                CommonTables.of(scope),
                target.table(),
                newRow,
                scope.withWitnesses(from),
                where,
                assignments,
                target.generated(newRow),
                target.checks(newRow),
                target.viewChecks(newRow),
                results.values(),
                results.columns());
    }

    private QueryTree delete(Modification.Delete delete) {
        Source from = from(delete.using());
        Expr where = where(delete.where());
        TargetList results = returning(Trigger.Event.DELETE, delete.returning(), () -> range, range::absent);
        analysis.writeCommand = "DELETE";
        return new QueryTree.Delete(
                CommonTables.of(scope),
                target.table(),
                scope.withWitnesses(from),
                where,
                results.values(),
                results.columns());
    }

    private @Nullable Expr where(@Nullable Expression condition) {
        if (target.relation() instanceof View && Modification.isCurrentOf(condition)) {
            throw DatabaseException.unsupported("WHERE CURRENT OF on a view");
        }
        return target.restrict(scope.where(condition));
    }

    private @Nullable Source from(List<FromItem> items) {
        return new FromClause(scope, new RowLocks(scope, List.of(), List.of()))
                .analyze(items, List.of(new Scope.Visible(range)));
    }

    private TargetList returning(
            Trigger.Event event,
            Modification.@Nullable Returning returning,
            Supplier<Range> row,
            Supplier<Range> newRow) {
        scope.visible = scope.visible.subList(1, scope.visible.size());
        return returning(event, returning, row, () -> range, newRow);
    }

    private TargetList returning(
            Trigger.Event event,
            Modification.@Nullable Returning returning,
            Supplier<Range> row,
            Supplier<Range> oldRow,
            Supplier<Range> newRow) {
        if (returning == null
                || analysis.definesRule
                || analysis.resolver.rules(target.relations().getLast()).stream()
                        .noneMatch(rule -> rule.event() == event && rule.replacesAll())) {
            return Returning.analyze(scope, returning, row, oldRow, newRow);
        }
        List<Integer> versions = List.of(analysis.newId(), analysis.newId());
        scope.ruleVersions = versions;
        return Returning.analyze(
                scope, returning, row, () -> target.row(versions.getFirst()), () -> target.row(versions.getLast()));
    }
}
