package gajah.sql.analyze;

import gajah.sql.catalog.Policy.Command;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds a table's policies to a statement that changes it. The rows that it changes must be visible as well if it reads
 * any of their values.
 */
final class SecuredWrites {
    private final RowSecurity security;
    private final int tableRow;

    private SecuredWrites(RowSecurity security, int tableRow) {
        this.security = security;
        this.tableRow = tableRow;
    }

    static QueryTree apply(Analysis analysis, WriteTarget target, QueryTree statement) {
        Source.Stored table = target.table();
        RowSecurity security =
                table.instead() == null ? RowSecurity.of(analysis, table.table(), target.lastViewOid()) : null;
        if (security == null) {
            return statement;
        }
        SecuredWrites writes = new SecuredWrites(security, table.id());
        return switch ((QueryTree.Write) statement) {
            case QueryTree.Insert insert -> writes.insert(insert);
            case QueryTree.Update update -> writes.update(update);
            case QueryTree.Delete delete -> writes.delete(delete);
            case QueryTree.Merge merge -> writes.merge(merge);
        };
    }

    private QueryTree insert(QueryTree.Insert insert) {
        QueryTree.OnConflict conflict = insert.onConflict();
        boolean reads = conflict == null
                ? reads(insert.targets(), null, tableRow)
                : !conflict.any() || reads(insert.targets(), null, conflict.existing());
        List<QueryTree.Check> checks = new ArrayList<>(insert.viewChecks());
        addChecks(Command.INSERT, reads, tableRow, checks);
        if (conflict != null && !conflict.assignments().isEmpty()) {
            addChecks(Command.UPDATE, reads, tableRow, checks);
            List<Expr> old = new ArrayList<>();
            for (Command command : commands(Command.UPDATE, reads)) {
                old.addAll(security.checkOld(command, conflict.existing(), "new row"));
            }
            conflict = new QueryTree.OnConflict(
                    conflict.arbiters(),
                    conflict.any(),
                    conflict.given(),
                    conflict.existing(),
                    conflict.excluded(),
                    conflict.assignments(),
                    checkedIf(conflict.where(), old));
        }
        return new QueryTree.Insert(
                insert.with(),
                insert.table(),
                insert.from(),
                insert.row(),
                conflict,
                insert.generated(),
                insert.checks(),
                checks,
                insert.targets(),
                insert.columns());
    }

    private QueryTree update(QueryTree.Update update) {
        List<Expr> written = new ArrayList<>(update.targets());
        update.assignments().forEach(assignment -> written.add(assignment.value()));
        boolean reads = reads(written, update.where(), update.newRow());
        List<QueryTree.Check> checks = new ArrayList<>(update.viewChecks());
        addChecks(Command.UPDATE, reads, update.newRow(), checks);
        return new QueryTree.Update(
                update.with(),
                update.table(),
                update.newRow(),
                update.from(),
                filtered(update.where(), commands(Command.UPDATE, reads)),
                update.assignments(),
                update.generated(),
                update.checks(),
                checks,
                update.targets(),
                update.columns());
    }

    private QueryTree delete(QueryTree.Delete delete) {
        Expr where =
                filtered(delete.where(), commands(Command.DELETE, reads(delete.targets(), delete.where(), tableRow)));
        return new QueryTree.Delete(
                delete.with(), delete.table(), delete.from(), where, delete.targets(), delete.columns());
    }

    /** A row that it cannot see is not matched. One that it sees and may not change is an error. */
    private QueryTree merge(QueryTree.Merge merge) {
        List<QueryTree.Check> checks = new ArrayList<>(merge.viewChecks());
        Set<QueryTree.Merge.Action> actions = EnumSet.noneOf(QueryTree.Merge.Action.class);
        List<QueryTree.Merge.When> whens = new ArrayList<>();
        for (QueryTree.Merge.When when : merge.whens()) {
            actions.add(when.action());
            Expr condition = switch (when.action()) {
                case UPDATE, DELETE ->
                    checkedIf(
                            when.condition(),
                            security.checkOld(Command.valueOf(when.action().name()), tableRow, "target row"));
                case INSERT, NOTHING -> when.condition();
            };
            whens.add(new QueryTree.Merge.When(when.match(), condition, when.action(), when.assignments()));
        }
        if (actions.contains(QueryTree.Merge.Action.INSERT)) {
            addChecks(Command.INSERT, !merge.targets().isEmpty(), merge.newRow(), checks);
        }
        if (actions.contains(QueryTree.Merge.Action.UPDATE)) {
            addChecks(Command.UPDATE, true, merge.newRow(), checks);
        }
        return new QueryTree.Merge(
                merge.with(),
                merge.table(),
                merge.newRow(),
                merge.action(),
                merge.from(),
                merge.on(),
                filtered(merge.visible(), List.of(Command.SELECT)),
                whens,
                merge.generated(),
                merge.checks(),
                checks,
                merge.targets(),
                merge.columns());
    }

    private boolean reads(List<Expr> values, @Nullable Expr condition, int otherRow) {
        return Stream.concat(values.stream(), Stream.ofNullable(condition))
                .flatMap(value -> Exprs.outerReferences(value).stream())
                .anyMatch(column -> column.source() == tableRow || column.source() == otherRow);
    }

    private static List<Command> commands(Command command, boolean reads) {
        return reads ? List.of(command, Command.SELECT) : List.of(command);
    }

    private Expr filtered(@Nullable Expr where, List<Command> commands) {
        List<Expr> conditions = Exprs.conjuncts(where);
        conditions.addFirst(security.filter(tableRow, commands).expr());
        return Predicates.and(conditions);
    }

    private void addChecks(Command change, boolean reads, int newRow, List<QueryTree.Check> checks) {
        for (Command command : commands(change, reads)) {
            for (Expr check : security.checkNew(command, newRow)) {
                checks.add(new QueryTree.Check(QueryTree.Check.policyName(change.name()), check));
            }
        }
    }

    /** The condition, with checks that run only where it holds. */
    private static Expr checkedIf(@Nullable Expr condition, List<Expr> checks) {
        Expr.Case.When holds =
                new Expr.Case.When(condition == null ? Literals.bool(true) : condition, Predicates.and(checks));
        return new Expr.Case(List.of(holds), Literals.bool(false), Types.BOOL, Type.NO_TYPMOD);
    }
}
