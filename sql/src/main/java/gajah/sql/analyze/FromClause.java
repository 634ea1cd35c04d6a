package gajah.sql.analyze;

import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.View;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import gajah.sql.query.Variables;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.RowLockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the items of FROM into sources, and makes their names visible. */
final class FromClause {
    /** A source, and the names that it brings. */
    record Item(Source source, List<Scope.Visible> names) {
        Item(Source source, Range range) {
            this(source, List.of(new Scope.Visible(range.scope().add(range))));
        }
    }

    private final Scope scope;
    private final Analysis analysis;
    private final RowLocks locks;
    private int joins;

    FromClause(Scope scope, RowLocks locks) {
        this.scope = scope;
        this.locks = locks;
        analysis = scope.analysis;
    }

    /**
     * Returns null if there are no items.
     *
     * @param target the table that the statement changes, if it does, which the items may not refer to
     */
    @Nullable
    Source analyze(List<FromItem> items, List<Scope.Visible> target) {
        Source from = null;
        List<Scope.Visible> names = target;
        List<Scope.Visible> leftward = unusable(target);
        for (FromItem written : items) {
            Item item = item(written, leftward);
            checkConflicts(names, item.names());
            names = concat(names, item.names());
            leftward = concat(leftward, item.names());
            if (from != null) {
                countJoin();
            }
            from = from == null ? item.source() : new Source.Join(Source.Join.Kind.INNER, from, item.source(), null);
        }
        for (; joins > 0; joins--) {
            analysis.leave();
        }
        scope.visible = names;
        return from;
    }

    /** Each join makes the tree one level deeper, also where the user wrote a flat list. */
    private void countJoin() {
        analysis.enter();
        joins++;
    }

    /** The leftward names are those that LATERAL sees. */
    private Item item(FromItem item, List<Scope.Visible> leftward) {
        return switch (item) {
            case FromItem.Relation relation -> relation(relation);
            case FromItem.Sampled sampled -> {
                scope.visible = leftward;
                yield Samples.analyze(scope, relation(sampled.relation()), sampled);
            }
            case FromItem.Derived derived -> {
                scope.visible = derived.lateral() ? leftward : List.of();
                yield derived(derived);
            }
            case FromItem.Functions functions -> {
                scope.visible = leftward;
                yield FunctionSources.analyze(scope, functions);
            }
            case FromItem.Join join -> join(join, leftward);
        };
    }

    private Item relation(FromItem.Relation relation) {
        QualifiedName name = relation.name();
        Item common = name.schema() == null ? CommonTables.reference(scope, relation) : null;
        if (common != null) {
            return common;
        }
        Variables variables = analysis.variables();
        Routine transitionTable = variables == null || name.schema() != null ? null : variables.table(name.name());
        if (transitionTable != null) {
            return FunctionSources.systemView(scope, transitionTable, relation.alias());
        }
        String alias = relation.alias() == null ? name.name() : relation.alias().name();
        List<Query.Locking> locking = locks.applyingTo(alias);
        Object found = analysis.resolver.relation(name, locking.isEmpty() ? LockMode.ACCESS_SHARE : LockMode.ROW_SHARE);
        analysis.nameRelation(found, name);
        analysis.resolver.demands.scan(found, !locking.isEmpty());
        if (found instanceof Routine view) {
            // The rows are computed from a catalog that never changes, so a shared lock has nothing to do.
            if (locking.stream().anyMatch(lock -> lock.mode().compareTo(RowLockMode.SHARE) > 0)) {
                analysis.context.access().requireCatalogWriter(view);
                throw DatabaseException.unsupported("locking the rows of a system view for update")
                        .at(name.position());
            }
            return FunctionSources.systemView(scope, view, relation.alias());
        }
        if (found instanceof Sequence sequence) {
            return FunctionSources.sequence(scope, sequence, relation.alias());
        }
        if (asTabular(found, name) instanceof View view) {
            return Views.reference(scope, view, relation.alias(), locking);
        }
        return RowSecurity.read(
                analysis, table((Table) found, relation, alias, locking), (Table) found, !locking.isEmpty());
    }

    private Item table(Table found, FromItem.Relation relation, String alias, List<Query.Locking> locking) {
        Source.Stored table = new Source.Stored(analysis.newId(), found, alias);
        analysis.addRelation(table.id(), table.table());
        if (table.table().isMaterializedView()) {
            checkMaterialized(table.table(), !locking.isEmpty());
        }
        if (relation.only()) {
            analysis.origins.addOnly(table.id());
        } else if (table.table().partitionKey() != null && !analysis.isDefinition) {
            table = Descendants.partitions(
                    analysis, table, locking.isEmpty() ? LockMode.ACCESS_SHARE : LockMode.ROW_SHARE);
        } else if (!table.table().childOids().isEmpty() && !analysis.isDefinition) {
            return new Item(
                    Descendants.rows(scope, table, locking),
                    Range.of(scope, table.table(), table.id()).aliased(relation.alias()));
        }
        if (!locking.isEmpty()) {
            locks.lock(table, locking);
        }
        return new Item(table, Range.of(scope, table.table(), table.id()).aliased(relation.alias()));
    }

    private void checkMaterialized(Table view, boolean locked) {
        if (locked) {
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE, "cannot lock rows in materialized view \"" + view.name() + "\"");
        }
        if (!view.populated() && !analysis.isDefinition) {
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "materialized view \"" + view.name() + "\" has not been populated")
                    .hint("Use the REFRESH MATERIALIZED VIEW command.");
        }
    }

    static Tabular asTabular(Object relation, QualifiedName name) {
        if (relation instanceof Tabular table) {
            return table;
        }
        throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, "cannot open relation \"" + name.name() + "\"")
                .detail("This operation is not supported for indexes.")
                .at(name.position());
    }

    private Item derived(FromItem.Derived derived) {
        FromItem.Alias alias = derived.alias();
        QueryTree.Select select =
                Selects.analyze(scope.child(), derived.query(), locks.applyingTo(alias == null ? null : alias.name()));
        int id = analysis.newId();
        analysis.origins.addTargets(id, select.targets());
        return new Item(
                new Source.Derived(id, select),
                Range.of(scope, null, id, select.columns()).aliased(alias));
    }

    private Item join(FromItem.Join join, List<Scope.Visible> leftward) {
        countJoin();
        Item left = item(join.left(), leftward);
        boolean lateralWorks = join.kind() == FromItem.Join.Kind.INNER || join.kind() == FromItem.Join.Kind.LEFT;
        Item right = item(join.right(), concat(leftward, lateralWorks ? left.names() : unusable(left.names())));
        checkConflicts(left.names(), right.names());
        return Joins.analyze(scope, join, left, right);
    }

    static void checkConflicts(List<Scope.Visible> first, List<Scope.Visible> second) {
        for (Scope.Visible right : second) {
            String name = right.range().name();
            for (Scope.Visible left : name == null ? List.<Scope.Visible>of() : first) {
                int leftSchema = left.range().schemaOid();
                int rightSchema = right.range().schemaOid();
                boolean inTwoSchemas = leftSchema != 0 && rightSchema != 0 && leftSchema != rightSchema;
                if (Objects.equals(name, left.range().name()) && !inTwoSchemas) {
                    throw new DatabaseException(
                            SqlState.DUPLICATE_ALIAS, "table name \"" + name + "\" specified more than once");
                }
            }
        }
    }

    private static List<Scope.Visible> unusable(List<Scope.Visible> names) {
        List<Scope.Visible> changed = new ArrayList<>();
        for (Scope.Visible name : names) {
            changed.add(new Scope.Visible(name.range(), name.byColumn(), false));
        }
        return changed;
    }

    static List<Scope.Visible> concat(List<Scope.Visible> first, List<Scope.Visible> second) {
        List<Scope.Visible> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
