package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.syntax.tree.Query;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Widens a table that others inherit from to all of them. */
final class Descendants {
    private Descendants() {}

    /** Locked, each once, and without other sessions' temporary ones. */
    static List<Table> lock(Analysis analysis, Table parent, LockMode mode) {
        Context context = analysis.context;
        List<Table> found = new ArrayList<>(List.of(parent));
        Set<Integer> seen = new HashSet<>();
        for (int next = 0; next < found.size(); next++) {
            for (int oid : found.get(next).childOids()) {
                if (seen.add(oid)
                        && context.catalog().table(oid) instanceof Table listed
                        && !context.isOthersTemporary(listed.schemaOid())) {
                    context.transaction().lock(LockSpace.RELATION, oid, mode);
                    // It may have been dropped or detached while we waited.
                    if (context.catalog().table(oid) instanceof Table child
                            && isStillHeir(analysis, found.get(next), child)) {
                        analysis.resolver.use(child, mode);
                        found.add(child);
                    }
                }
            }
        }
        return found.subList(1, found.size());
    }

    /** As in PostgreSQL, a statement that waited for NO INHERIT still reaches the former child. */
    private static boolean isStillHeir(Analysis analysis, Table parent, Table child) {
        if (child.lineage().parentOids().contains(parent.oid())) {
            return true;
        } else if (parent.partitionKey() != null) {
            return false;
        }
        for (Column column : parent.columns()) {
            int position = child.columnPosition(column.name());
            Column own = position < 0 ? null : child.columns().get(position);
            if (!column.dropped() && (own == null || own.type() != column.type() || own.typmod() != column.typmod())) {
                throw new DatabaseException(
                        SqlState.INVALID_COLUMN_DEFINITION,
                        "attribute \"" + column.name() + "\" of relation \"" + child.name()
                                + "\" does not match parent's type");
            }
        }
        analysis.resolver.outlive();
        return true;
    }

    /** For each of the parent's columns, its position in the child; -1 for a dropped one. */
    static List<Integer> positions(Table parent, Table child) {
        return parent.columns().stream()
                .map(column -> column.dropped() ? -1 : child.columnPosition(column.name()))
                .toList();
    }

    /** The rows of all of them, with the parent's columns and then the system columns. */
    static Source.Derived rows(Scope scope, Source.Stored parent, List<Query.Locking> locking) {
        Analysis analysis = scope.analysis;
        List<Table> tables = new ArrayList<>(List.of(parent.table()));
        tables.addAll(lock(analysis, parent.table(), locking.isEmpty() ? LockMode.ACCESS_SHARE : LockMode.ROW_SHARE));
        QueryTree.Select union = member(scope, parent, tables.getFirst(), locking);
        for (Table child : tables.subList(1, tables.size())) {
            int id = analysis.newId();
            Source both = new Source.Combined(
                    id, Source.Combined.Kind.UNION, true, union, member(scope, parent, child, locking));
            List<Expr> targets = Range.of(scope, null, id, union.columns()).fields().stream()
                    .map(Range.Field::value)
                    .toList();
            union = QueryTree.Select.of(analysis.newId(), both, targets, union.columns());
        }
        analysis.origins.addFamily(parent.id());
        return new Source.Derived(parent.id(), union);
    }

    private static QueryTree.Select member(
            Scope scope, Source.Stored parent, Table table, List<Query.Locking> locking) {
        Source.Stored source = new Source.Stored(scope.analysis.newId(), table, parent.alias());
        List<Expr> targets = columns(scope, parent.table(), source);
        for (int position = 0; position < parent.table().columns().size(); position++) {
            if (parent.table().columns().get(position).isVirtual()) {
                targets.set(
                        position, Formulas.of(scope.analysis.context, parent.table(), position, table, source.id()));
            }
        }
        RowLocks locks = new RowLocks(scope, List.of(), List.of());
        if (!locking.isEmpty()) {
            locks.lock(source, locking);
        }
        List<ResultColumn> columns = targets.stream()
                .map(value -> new ResultColumn("", value.type(), value.typmod(), 0, 0))
                .toList();
        return new QueryTree.Select(
                scope.analysis.newId(),
                List.of(),
                source,
                null,
                false,
                List.of(),
                null,
                targets,
                columns,
                List.of(),
                List.of(),
                null,
                null,
                false,
                locks.finish());
    }

    /** What one of the tables gives to {@link #rows}. */
    static List<Expr> columns(Scope scope, Table parent, Source.Stored source) {
        List<Expr> values = new ArrayList<>();
        for (int position : positions(parent, source.table())) {
            Column column = parent.columns().get(values.size());
            values.add(
                    position < 0
                            ? Literals.nullOf(Types.BOOL)
                            : new Expr.ColumnRef(source.id(), position, column.type(), column.typmod()));
        }
        Range range = Range.of(scope, source.table(), source.id());
        for (SystemColumn system : SystemColumn.values()) {
            values.add(Objects.requireNonNull(range.find(system.label(), 0)).value());
        }
        return values;
    }

    /** A partitioned table stays one source, whose heirs the planner reads. */
    static Source.Stored partitions(Analysis analysis, Source.Stored parent, LockMode mode) {
        List<Source.Heir> heirs = new ArrayList<>();
        for (Table child : lock(analysis, parent.table(), mode)) {
            Source.Stored source = new Source.Stored(analysis.newId(), child, child.name());
            heirs.add(new Source.Heir(source, source.id(), positions(parent.table(), child), List.of(), List.of()));
        }
        return new Source.Stored(parent.id(), parent.table(), parent.alias(), null, List.copyOf(heirs), false);
    }

    /** Which rows a partition may hold depends on the tables above it. */
    static List<Table> useAncestors(Analysis analysis, Table partition) {
        List<Table> ancestors = new ArrayList<>(0);
        for (Table table = partition; table.partitionBound() != null; ) {
            table = Objects.requireNonNull(analysis.context
                    .catalog()
                    .table(table.lineage().parentOids().getFirst()));
            analysis.resolver.use(table, LockMode.ACCESS_SHARE);
            ancestors.add(table);
        }
        return ancestors;
    }

    /** The target of an UPDATE or DELETE, with the other tables that the statement reaches. */
    static Source.Stored written(Scope scope, Source.Stored parent, Trigger.Event event) {
        List<Source.Heir> heirs = new ArrayList<>();
        for (Table child : lock(scope.analysis, parent.table(), LockMode.ROW_EXCLUSIVE)) {
            heirs.add(heir(scope, child, positions(parent.table(), child), event));
        }
        return new Source.Stored(parent.id(), parent.table(), parent.alias(), null, List.copyOf(heirs), false);
    }

    private static Source.Heir heir(Scope scope, Table child, List<Integer> positions, Trigger.Event event) {
        WriteTarget target = new WriteTarget(scope, child, null, List.of(event));
        int newRow = scope.analysis.newId();
        boolean update = event == Trigger.Event.UPDATE;
        return new Source.Heir(
                new Source.Stored(target.table().id(), child, child.name(), null, List.of(), true),
                newRow,
                positions,
                update ? target.generated(newRow) : List.of(),
                update ? target.checks(newRow) : List.of());
    }

    /**
     * The target of a MERGE into an inheritance parent, which is its own first heir. After the parent's columns come
     * those that only children have, since their checks and triggers see whole rows.
     */
    static Source.Stored merged(Scope scope, Source.Stored source) {
        Table parent = source.table();
        List<Table> tables = new ArrayList<>(List.of(parent));
        tables.addAll(lock(scope.analysis, parent, LockMode.ROW_EXCLUSIVE));
        List<Column> columns = new ArrayList<>(parent.columns());
        for (Table child : tables) {
            for (Column column : child.columns()) {
                if (!column.dropped() && positionOf(column, columns) < 0) {
                    columns.add(Column.of(column.name(), column.type(), column.typmod()));
                }
            }
        }
        List<Source.Heir> heirs = new ArrayList<>();
        for (Table child : tables) {
            List<Integer> positions = columns.stream()
                    .map(column -> positionOf(column, child.columns()))
                    .toList();
            heirs.add(heir(scope, child, positions, Trigger.Event.UPDATE));
        }
        return new Source.Stored(
                source.id(), parent.withColumns(columns), source.alias(), null, List.copyOf(heirs), false);
    }

    private static int positionOf(Column wanted, List<Column> columns) {
        for (int position = 0; position < columns.size() && !wanted.dropped(); position++) {
            Column column = columns.get(position);
            if (column.name().equals(wanted.name())
                    && column.type().equals(wanted.type())
                    && column.typmod() == wanted.typmod()) {
                return position;
            }
        }
        return -1;
    }
}
