package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionKey;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.View;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.query.Variables;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Privilege;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The relation that a statement changes, and the table underneath if that is an updatable view. */
final class WriteTarget {
    /**
     * One view on the way to the table.
     *
     * @param condition reads the table's columns
     * @param targets the view's columns, in terms of those of the relation right under it
     */
    private record Layer(View view, @Nullable Expr condition, Tabular under, List<Expr> targets) {}

    private final Scope scope;
    private final Tabular relation;
    private final FromItem.@Nullable Alias alias;
    private final boolean placesRows;
    private Source.Stored table;

    private Source.@Nullable Stored family;

    /** Outermost first. */
    private final List<Layer> layers = new ArrayList<>();

    /** For each view column that has a default, outermost first, by the table's column. */
    private final Map<Integer, Column> viewDefaults = new HashMap<>();

    /** The relation's columns in terms of the table's; empty if it is a table. */
    private List<Expr> values = List.of();

    /** The events are the kinds of change that the statement makes; MERGE may make several, or none. */
    WriteTarget(Scope scope, Tabular relation, FromItem.@Nullable Alias alias, List<Trigger.Event> events) {
        this.scope = scope;
        this.relation = relation;
        this.alias = alias;
        placesRows = events.contains(Trigger.Event.INSERT) || events.contains(Trigger.Event.UPDATE);
        Analysis analysis = scope.analysis;
        table = switch (relation) {
            case Table own -> new Source.Stored(analysis.newId(), own, alias == null ? own.name() : alias.name());
            case View view -> unwrap(view, Views.expand(analysis, view, List.of()), events);
        };
    }

    static Tabular resolve(Analysis analysis, QualifiedName name, boolean merging) {
        if (name.schema() == null
                && analysis.variables() instanceof Variables variables
                && variables.table(name.name()) != null) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "relation \"" + name + "\" cannot be the target of a modifying statement");
        }
        Object found = analysis.resolver.relation(name, LockMode.ROW_EXCLUSIVE);
        analysis.nameRelation(found, name);
        if (found instanceof Routine system) {
            if (Builtins.isCatalogTable(system)) {
                analysis.context.access().requireCatalogWriter(system);
            }
            throw DatabaseException.unsupported("changing the system relation \"" + name.name() + "\"");
        }
        if (merging && (found instanceof Sequence || (found instanceof Table table && table.isMaterializedView()))) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "cannot execute MERGE on relation \"" + name.name() + "\"");
        }
        if (found instanceof Table table && table.isMaterializedView()) {
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE, "cannot change materialized view \"" + name.name() + "\"");
        }
        if (found instanceof Sequence) {
            throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, "cannot change sequence \"" + name.name() + "\"");
        }
        return FromClause.asTabular(found, name);
    }

    private Source.Stored unwrap(View view, QueryTree.Select secured, List<Trigger.Event> events) {
        QueryTree.Select query = Views.withoutBarriers(secured);
        Analysis analysis = scope.analysis;
        List<Trigger.Event> untriggered = new ArrayList<>(events);
        List<RewriteRule> rules = analysis.resolver.rules(view).stream()
                .filter(rule -> rule.instead() && events.contains(rule.event()))
                .toList();
        if (analysis.definesRule || rules.stream().anyMatch(RewriteRule::replacesAll)) {
            return triggered(view, secured);
        }
        for (Trigger trigger : view.triggers()) {
            if (trigger.timing() == Trigger.Timing.INSTEAD_OF) {
                untriggered.removeAll(trigger.events());
            }
        }
        if (untriggered.isEmpty()
                && (!events.isEmpty()
                        || view.triggers().stream()
                                .anyMatch(trigger -> trigger.timing() == Trigger.Timing.INSTEAD_OF))) {
            return triggered(view, secured);
        }
        requireUpdatable(view, query, rules, events, untriggered);
        return descend(view, query, events);
    }

    /** Adds the view as a layer over what it selects from. */
    private Source.Stored descend(View view, QueryTree.Select query, List<Trigger.Event> events) {
        Analysis analysis = scope.analysis;
        Source.Leaf from = (Source.Leaf) Objects.requireNonNull(query.from());
        Tabular under = Objects.requireNonNull(analysis.origins.relation(from.id()));
        analysis.resolver.use(under, LockMode.ROW_EXCLUSIVE);
        Source.Stored stored;
        if (under instanceof View beneath) {
            stored = unwrap(beneath, ((Source.Derived) from).query(), events);
        } else {
            stored = from instanceof Source.Stored own
                    ? own
                    : new Source.Stored(analysis.newId(), (Table) under, under.name());
        }
        List<Expr> inner =
                under instanceof View || from == stored ? values : Descendants.columns(scope, stored.table(), stored);
        UnaryOperator<Expr> overTable = expr -> from == stored
                ? expr
                : Exprs.replace(
                        expr,
                        node -> node instanceof Expr.ColumnRef column && column.source() == from.id()
                                ? inner.get(column.column())
                                : node);
        values = query.targets().stream().map(overTable).toList();
        layers.addFirst(
                new Layer(view, query.where() == null ? null : overTable.apply(query.where()), under, query.targets()));
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i) instanceof Expr.ColumnRef column
                    && view.columns().get(i).defaultValue() != null) {
                viewDefaults.put(column.column(), view.columns().get(i));
            }
        }
        return stored;
    }

    /** @param untriggered those of the events that no INSTEAD OF trigger takes */
    private void requireUpdatable(
            View view,
            QueryTree.Select query,
            List<RewriteRule> rules,
            List<Trigger.Event> events,
            List<Trigger.Event> untriggered) {
        String obstacle = !rules.isEmpty()
                ? "Views with conditional DO INSTEAD rules are not automatically updatable."
                : obstacle(
                        scope.analysis,
                        query,
                        events.contains(Trigger.Event.INSERT) || events.contains(Trigger.Event.UPDATE));
        if (obstacle != null) {
            String verb = untriggered.isEmpty()
                    ? "merge into"
                    : switch (untriggered.getFirst()) {
                        case INSERT -> "insert into";
                        case UPDATE -> "update";
                        case DELETE, TRUNCATE -> "delete from";
                    };
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "cannot " + verb + " view \"" + view.name() + "\"")
                    .detail(obstacle);
        }
        if (untriggered.size() < events.size()) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED, "cannot merge into view \"" + view.name() + "\"")
                    .detail("The view has INSTEAD OF triggers for some of the actions only.");
        }
    }

    private Source.Stored triggered(View view, QueryTree.Select query) {

        Source.Stored stored =
                new Source.Stored(scope.analysis.newId(), view.standIn(), view.name(), new Source.Instead(view, query));
        values = Range.of(scope, view, stored.id()).fields().stream()
                .map(Range.Field::value)
                .toList();
        return stored;
    }

    /** Why a view with this query cannot be changed directly; null if it can. */
    static @Nullable String obstacle(Analysis analysis, QueryTree.Select query, boolean needsColumn) {
        Tabular under = query.from() instanceof Source.Leaf leaf ? analysis.origins.relation(leaf.id()) : null;
        String views;
        if (!query.distinctOn().isEmpty()) {
            views = "containing DISTINCT";
        } else if (!query.groupBy().isEmpty() || query.having() != null) {
            views = query.groupBy().isEmpty() ? "containing HAVING" : "containing GROUP BY";
        } else if (query.from() instanceof Source.Combined) {
            views = "containing UNION, INTERSECT, or EXCEPT";
        } else if (!query.with().isEmpty()) {
            views = "containing WITH";
        } else if (query.limit() != null || query.offset() != null) {
            views = "containing LIMIT or OFFSET";
        } else if (query.grouped()) {
            views = "that return aggregate functions";
        } else if (!Exprs.windowCalls(query.targets()).isEmpty()) {
            views = "that return window functions";
        } else if (query.targets().stream().anyMatch(Exprs::returnsSet)) {
            views = "that return set-returning functions";
        } else if (under == null || (under instanceof Table table && table.isMaterializedView())) {
            views = "that do not select from a single table or view";
        } else if (needsColumn
                && query.targets().stream()
                        .noneMatch(value -> value instanceof Expr.ColumnRef column && column.column() >= 0)) {
            views = "that have no updatable columns";
        } else {
            return null;
        }
        return "Views " + views + " are not automatically updatable.";
    }

    /** Widens an INSERT to the partitions of its table. */
    void reachPartitions() {
        reachAncestors();
        if (table.table().partitionKey() != null) {
            table = Descendants.written(scope, table, Trigger.Event.UPDATE);
            demandKeyCalls(table.table());
            for (Source.Heir heir : table.heirs()) {
                demandKeyCalls(heir.table().table());
            }
        }
    }

    private void reachAncestors() {
        for (Table ancestor : Descendants.useAncestors(scope.analysis, table.table())) {
            demandKeyCalls(ancestor);
        }
    }

    /** Placing a row calls the functions of the partition key. Analyzing it notes the privileges that they need. */
    private void demandKeyCalls(Table divided) {
        if (placesRows && divided.partitionKey() instanceof PartitionKey partitionKey) {
            for (Index.Key key : partitionKey.keys()) {
                if (key.expression() instanceof StoredExpression expression) {
                    scope.analysis.stored(expression.sql(), Range.of(scope, divided, table.id()));
                }
            }
        }
    }

    /** Widens an UPDATE, DELETE or MERGE to the tables that inherit from its own. */
    void reachDescendants(boolean only, Modification statement) {
        reachAncestors();
        if (table.table().childOids().isEmpty()
                || (layers.isEmpty() ? only : scope.analysis.origins.isOnly(table.id()))) {
            return;
        }
        if (table.table().partitionKey() != null) {
            reachPartitions();
            return;
        }
        if (statement instanceof Modification.Merge) {
            family = Descendants.merged(scope, table);
            return;
        }
        table = Descendants.written(
                scope, table, statement instanceof Modification.Update ? Trigger.Event.UPDATE : Trigger.Event.DELETE);
    }

    /** Each view's owner must be allowed to do, to the relation under it, what is done to the view. */
    void demand(List<Trigger.Event> events) {
        Demands demands = scope.analysis.resolver.demands;
        Demands.Use above = demands.use(relation);
        for (Layer layer : layers) {
            Demands.Use under = demands.use(layer.under(), Demands.readerOf(layer.view()));
            under.readOnlyWith(above);
            above = under;
        }
        for (Trigger.Event event : events) {
            demand(Privilege.valueOf(event.name()), -1);
        }
    }

    /** On the relation's column at that position, or with -1 on any. */
    void demand(Privilege privilege, int position) {
        Demands demands = scope.analysis.resolver.demands;
        demands.use(relation).add(privilege, position + 1);
        int column = position;
        for (Layer layer : layers) {
            column = column >= 0 && layer.targets().get(column) instanceof Expr.ColumnRef base ? base.column() : -1;
            demands.use(layer.under(), Demands.readerOf(layer.view())).add(privilege, Math.max(0, column + 1));
        }
    }

    /** The view whose owner changes the table, or {@link Demands#DIRECT}. */
    int lastViewOid() {
        return layers.isEmpty()
                ? scope.analysis.resolver.demands.viewOid
                : Demands.readerOf(layers.getLast().view());
    }

    /** The views on the way, outermost first, and then what is under them. */
    List<Tabular> relations() {
        List<Tabular> all = new ArrayList<>(List.of(relation));
        layers.forEach(layer -> all.add(layer.under()));
        return all;
    }

    /** The row of each of the {@link #relations}, when the last has these values. */
    List<List<Expr>> rows(List<Expr> tableRow) {
        List<List<Expr>> rows = new ArrayList<>(List.of(tableRow));
        for (Layer layer : layers.reversed()) {
            Map<Integer, List<Expr>> under = new HashMap<>();
            layer.targets()
                    .forEach(value -> Exprs.outerReferences(value)
                            .forEach(column -> under.put(column.source(), rows.getFirst())));
            rows.addFirst(layer.targets().stream()
                    .map(value -> Rewriter.substitute(value, under))
                    .toList());
        }
        return rows;
    }

    Tabular relation() {
        return relation;
    }

    Source.Stored table() {
        return table;
    }

    /** What a MERGE reads and changes. */
    Source.Stored merged() {
        return family == null ? table : family;
    }

    /** The table's column behind one of the relation's; -1 if it is computed. */
    int tableColumn(int column) {
        if (layers.isEmpty()) {
            return column;
        }
        return values.get(column) instanceof Expr.ColumnRef base ? Math.max(base.column(), -1) : -1;
    }

    /** The column whose default counts for one of the table's: a view's, if one has a default for it. */
    Column defaulting(int tableColumn) {
        return viewDefaults.getOrDefault(tableColumn, table.table().columns().get(tableColumn));
    }

    /** The relation's row, when the table's row is the source of that id. */
    Range row(int source) {
        Range range = Range.of(scope, relation, source).aliased(alias);
        if (layers.isEmpty()) {
            scope.analysis.register(range);
            return range;
        }
        scope.analysis.register(Range.of(scope, table.table(), source));
        return range.computed(
                values.stream().map(value -> readingFrom(source, value)).toList());
    }

    private Expr readingFrom(int source, Expr expr) {
        return Exprs.replace(
                expr,
                node -> node instanceof Expr.ColumnRef column && column.source() == table.id()
                        ? new Expr.ColumnRef(source, column.column(), column.type(), column.typmod())
                        : node);
    }

    /** Adds the views' own conditions to one on the table's rows. */
    @Nullable
    Expr restrict(@Nullable Expr where) {
        List<Expr> conditions = new ArrayList<>();
        boolean hides = false;
        int level = layers.size();
        for (Layer layer : layers) {
            // What a view under a barrier leaves out is hidden as well.
            hides |= layer.view().isSecurityBarrier();
            if (layer.condition() instanceof Expr condition) {
                conditions.addFirst(
                        hides
                                ? RowSecurity.barrier(
                                                scope.analysis, condition, level, SystemColumn.address(table.id()))
                                        .expr()
                                : condition);
            }
            level--;
        }
        if (where != null) {
            conditions.add(where);
        }
        return conditions.isEmpty() ? null : Predicates.and(conditions);
    }

    /** Innermost first. */
    List<QueryTree.Check> viewChecks(int source) {
        List<QueryTree.Check> checks = new ArrayList<>();
        boolean cascaded = false;
        for (Layer layer : layers) {
            View.CheckOption option = layer.view().checkOption();
            cascaded |= option == View.CheckOption.CASCADED;
            if (layer.condition() != null && (cascaded || option == View.CheckOption.LOCAL)) {
                checks.addFirst(new QueryTree.Check(layer.view().name(), readingFrom(source, layer.condition())));
            }
        }
        return List.copyOf(checks);
    }

    List<QueryTree.Check> checks(int source) {
        List<QueryTree.Check> checks = new ArrayList<>();
        for (Table.Check check : table.table().checks()) {
            if (check.enforced()) {
                checks.add(new QueryTree.Check(
                        check.name(),
                        scope.analysis.coercion.require(stored(check.sql(), source), Types.BOOL, "CHECK")));
            }
        }
        return List.copyOf(checks);
    }

    List<QueryTree.Assignment> generated(int source) {
        List<QueryTree.Assignment> assignments = new ArrayList<>();
        List<Column> columns = table.table().columns();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            if (column.isComputedOnWrite()) {
                Expr value = stored(Objects.requireNonNull(column.defaultSql()), source);
                assignments.add(new QueryTree.Assignment(
                        i,
                        scope.analysis.coercion.assign(
                                value, column.name(), column.type(), column.typmod(), "expression")));
            }
        }
        return List.copyOf(assignments);
    }

    /** An expression that the catalog keeps for the table. */
    Expr stored(String sql, int source) {
        return scope.analysis.stored(sql, Range.of(scope, table.table(), source));
    }
}
