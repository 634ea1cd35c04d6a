package gajah.sql.analyze;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.IndexElement;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.type.Collation;
import gajah.sql.type.Privilege;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** ON CONFLICT: finds the unique indexes that it means, and analyzes its action. */
final class Conflicts {
    private final Scope scope;
    private final WriteTarget target;
    private final Table table;
    private final int existing;

    Conflicts(Scope scope, WriteTarget target) {
        this.scope = scope;
        this.target = target;
        table = target.table().table();
        existing = scope.analysis.newId();
    }

    QueryTree.OnConflict analyze(Modification.OnConflict clause, TargetColumns columns) {
        boolean inferred = !clause.arbiter().isEmpty();
        if (!inferred && clause.constraint() == null && !clause.assignments().isEmpty()) {
            throw new DatabaseException(
                            SqlState.SYNTAX_ERROR,
                            "ON CONFLICT DO UPDATE requires inference specification or constraint name")
                    .hint("For example, ON CONFLICT (column_name).")
                    .at(clause.position());
        }
        int excluded = scope.analysis.newId();
        Scope.Visible present = new Scope.Visible(target.row(existing));
        Range proposed = target.row(excluded).renamed("excluded").withoutSystemColumns();
        scope.ranges.add(proposed);
        scope.visible = List.of(present);
        Set<Expr> keys = new HashSet<>();
        for (IndexElement element : clause.arbiter()) {
            keys.add(key(element));
        }
        Expr known = clause.arbiterWhere() == null
                ? null
                : scope.condition(clause.arbiterWhere(), Clause.INDEX_PREDICATE, "WHERE");
        scope.visible = List.of(present, new Scope.Visible(proposed));
        List<QueryTree.Assignment> assignments = SetClauses.analyze(scope, columns, clause.assignments(), existing);
        Expr where = scope.where(clause.where());
        List<Index> arbiters = inferred
                ? infer(keys)
                : clause.constraint() == null ? table.arbiters() : List.of(named(clause.constraint()));
        for (Index index : arbiters) {
            requireUsable(index, clause);
        }
        return new QueryTree.OnConflict(
                arbiters,
                !inferred && clause.constraint() == null,
                inferred ? Objects.requireNonNullElse(known, Literals.bool(true)) : null,
                existing,
                excluded,
                assignments,
                where);
    }

    private void requireUsable(Index index, Modification.OnConflict clause) {
        for (Index.Key key : clause.constraint() != null && target.relation() instanceof Table
                ? index.keys()
                : List.<Index.Key>of()) {
            scope.analysis.resolver.demands.use(table).add(Privilege.SELECT, key.column() + 1);
        }
        if (index.exclusion() != null && !clause.assignments().isEmpty()) {
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE, "ON CONFLICT DO UPDATE not supported with exclusion constraints");
        }
        if (index.deferral().isDeferrable()) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "ON CONFLICT does not support deferrable unique constraints/exclusion constraints as arbiters");
        }
    }

    private List<Index> allUnique() {
        return table.indexes().stream()
                .filter(index -> index.unique() && index.isValid())
                .toList();
    }

    private Index named(String constraint) {
        for (Index index : table.indexes()) {
            if (index.purpose() != Index.Purpose.INDEX && index.name().equals(constraint)) {
                return index;
            }
        }
        boolean other = table.checks().stream().anyMatch(check -> check.name().equals(constraint))
                || table.foreignKeys().stream().anyMatch(key -> key.name().equals(constraint));
        throw other
                ? new DatabaseException(
                        SqlState.WRONG_OBJECT_TYPE, "constraint in ON CONFLICT clause has no associated index")
                : new DatabaseException(
                        SqlState.UNDEFINED_OBJECT,
                        "constraint \"" + constraint + "\" for table \"" + table.name() + "\" does not exist");
    }

    /** The unique indexes that have just these keys, in any order. */
    private List<Index> infer(Set<Expr> keys) {
        return allUnique().stream().filter(index -> fits(keysOf(index), keys)).toList();
    }

    /** An element without COLLATE fits a key of any collation. */
    private static boolean fits(Set<Expr> keys, Set<Expr> elements) {
        return keys.stream().allMatch(key -> elements.stream().anyMatch(element -> fits(key, element)))
                && elements.stream().allMatch(element -> keys.stream().anyMatch(key -> fits(key, element)));
    }

    private static boolean fits(Expr key, Expr element) {
        return uncollated(key).equals(uncollated(element))
                && (!Collating.isRelabeling(element) || collationOid(key) == collationOid(element));
    }

    private static Expr uncollated(Expr expr) {
        return Collating.isRelabeling(expr) ? uncollated(((Expr.Relabel) expr).operand()) : expr;
    }

    private static int collationOid(Expr expr) {
        return Objects.requireNonNullElse(expr.type().collation(), Collation.DEFAULT)
                .oid();
    }

    private Expr key(IndexElement element) {
        if (element.descending() || element.nulls() != SortItem.Nulls.DEFAULT) {
            throw new DatabaseException(
                            SqlState.INVALID_COLUMN_REFERENCE,
                            (element.descending() ? "ASC/DESC" : "NULLS FIRST/LAST")
                                    + " is not allowed in ON CONFLICT clause")
                    .at(element.position());
        }
        Expression written = element.expression() != null
                ? element.expression().expression()
                : new Expression.ColumnReference(List.of(Objects.requireNonNull(element.column())), element.position());
        if (element.collation() != null) {
            written = new Expression.Collate(written, element.collation(), element.position());
        }
        return Exprs.withoutForms(scope.expression(written, Clause.INDEX_EXPRESSION));
    }

    private Set<Expr> keysOf(Index index) {
        Set<Expr> keys = new HashSet<>();
        for (Index.Key key : index.keys()) {
            if (key.expression() != null) {
                keys.add(Exprs.withoutForms(target.stored(key.expression().sql(), existing)));
                continue;
            }
            int typmod = table.columns().get(key.column()).typmod();
            Expr column = new Expr.ColumnRef(existing, key.column(), key.type(table), typmod);
            keys.add(key.expressionType() == null ? column : new Expr.Relabel(column, key.expressionType(), typmod));
        }
        return keys;
    }
}
