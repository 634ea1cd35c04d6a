package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.SelectItem;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE and DELETE. */
final class Writes {
    /** Above this many values an INSERT is unlikely to come again in the same shape. */
    private static final int MAX_SHARED_VALUES = 1000;

    private final Scope scope;
    private final Analysis analysis;
    private final Source.Stored target;
    private final Range range;
    private final TargetColumns columns;

    private Writes(Scope scope, Table table, FromItem.@Nullable Alias alias) {
        this.scope = scope;
        analysis = scope.analysis;
        target = new Source.Stored(analysis.newId(), table, alias == null ? table.name() : alias.name());
        range = scope.add(Range.of(scope, table, target.id()).aliased(alias));
        columns = new TargetColumns(scope, table);
    }

    /** A query or a modification, in a new scope. */
    static QueryTree statement(Scope scope, Statement statement) {
        if (statement instanceof Query query) {
            return Selects.analyze(scope, query, List.of());
        }
        Modification modification = (Modification) statement;
        CommonTables.declare(scope, modification.with());
        Writes writes = new Writes(
                scope,
                table(scope.analysis, modification.table().name()),
                modification.table().alias());
        return switch (modification) {
            case Modification.Insert insert -> writes.insert(insert);
            case Modification.Update update -> writes.update(update);
            case Modification.Delete delete -> writes.delete(delete);
            case Modification.Merge merge -> throw DatabaseException.unsupported("MERGE");
        };
    }

    private static Table table(Analysis analysis, QualifiedName name) {
        Object found = analysis.resolver.relation(name, LockMode.ROW_EXCLUSIVE);
        if (found instanceof Routine) {
            throw DatabaseException.unsupported("changing the system relation \"" + name.name() + "\"");
        }
        if (found instanceof Sequence) {
            throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, "cannot change sequence \"" + name.name() + "\"");
        }
        return FromClause.asTable(found, name);
    }

    static QueryTree insertSupplied(Scope scope, Table table, List<Integer> positions) {
        scope.analysis.resolver.use(table, LockMode.ROW_EXCLUSIVE);
        Writes writes = new Writes(scope, table, null);
        int id = scope.analysis.newId();
        List<Type> types = new ArrayList<>();
        Map<Integer, Expr> values = new HashMap<>();
        for (int position : positions) {
            Column column = table.columns().get(position);
            values.put(position, new Expr.ColumnRef(id, types.size(), column.type(), column.typmod()));
            types.add(column.type());
        }
        return writes.insert(new Source.SuppliedRows(id, List.copyOf(types)), values, null);
    }

    private QueryTree insert(Modification.Insert insert) {
        if (insert.onConflict() != null) {
            throw DatabaseException.unsupported("ON CONFLICT")
                    .at(insert.onConflict().position());
        }
        Query source = insert.source();
        List<TargetColumns.Part> parts = columns.inserted(insert.columns());
        List<Expr> values = new ArrayList<>();
        Source from = null;
        if (source != null) {
            boolean bare = source.with() == null
                    && source.orderBy().isEmpty()
                    && source.limit() == null
                    && source.offset() == null
                    && source.locking().isEmpty();
            from = bare && source.body() instanceof Query.ValuesList list
                    ? valueRows(insert, list.rows(), parts, values)
                    : selectedRows(insert, source, parts, values);
        }
        Map<Integer, Expr> row = new HashMap<>();
        for (int i = 0; i < values.size(); i++) {
            TargetColumns.Part part = parts.get(i);
            row.put(
                    part.column(),
                    columns.store(row.getOrDefault(part.column(), columns.nullOf(part.column())), part, values.get(i)));
        }
        return insert(from, row, insert.returning());
    }

    private QueryTree insert(
            @Nullable Source from, Map<Integer, Expr> given, Modification.@Nullable Returning returning) {
        List<Expr> row = new ArrayList<>();
        for (int column = 0; column < target.table().columns().size(); column++) {
            Expr value = given.get(column);
            row.add(value != null ? value : columns.defaultOf(column));
        }
        scope.visible = List.of(new Scope.Visible(range));
        TargetList results = returning(returning, absentRow(), range);
        analysis.writeCommand = "INSERT";
        return new QueryTree.Insert(
                CommonTables.of(scope),
                target,
                from,
                List.copyOf(row),
                null,
                List.of(),
                checks(target.id()),
                List.of(),
                results.values(),
                results.columns());
    }

    /** Adds to {@code values} what goes to each part. Returns null for a single row. */
    private @Nullable Source valueRows(
            Modification.Insert insert,
            List<List<Expression>> written,
            List<TargetColumns.Part> parts,
            List<Expr> values) {
        int width = written.getFirst().size();
        boolean single = written.size() == 1;
        boolean share = (long) written.size() * width <= MAX_SHARED_VALUES;
        checkCount(
                insert,
                parts,
                width,
                width > parts.size() ? Written.start(written.getFirst().get(parts.size())) : 0);
        List<List<Expr>> rows = new ArrayList<>();
        for (List<Expression> row : written) {
            Selects.checkWidth(row, width);
            Expr[] cells = new Expr[width];
            for (int i = 0; i < width; i++) {
                cells[i] = columns.unconverted(
                        parts.get(i), row.get(i), single ? Clause.INSERTED_ROW : Clause.VALUES, share);
            }
            // Only now, so that a parameter in two places must suit both.
            for (int i = 0; i < width; i++) {
                cells[i] = columns.convert(parts.get(i), cells[i]);
            }
            rows.add(List.of(cells));
        }
        List<Expr> first = rows.getFirst();
        if (single && !(analysis.sawSetCall && first.stream().anyMatch(Exprs::returnsSet))) {
            values.addAll(first);
            return null;
        }
        int id = analysis.newId();
        List<ResultColumn> shape = new ArrayList<>();
        for (Expr cell : first) {
            values.add(new Expr.ColumnRef(id, shape.size(), cell.type(), cell.typmod()));
            shape.add(new ResultColumn("?column?", cell.type(), cell.typmod(), 0, 0));
        }
        return single
                ? new Source.Derived(id, QueryTree.Select.of(analysis.newId(), null, first, List.copyOf(shape)))
                : new Source.ValueRows(id, List.copyOf(rows), Selects.typesOf(shape));
    }

    private Source selectedRows(
            Modification.Insert insert, Query query, List<TargetColumns.Part> parts, List<Expr> values) {
        QueryTree.Select select = Selects.analyzeUntyped(scope.child(), query);
        List<Expr> targets = new ArrayList<>(select.targets());
        checkCount(
                insert,
                parts,
                targets.size(),
                targets.size() > parts.size() ? analysis.position(targets.get(parts.size())) : 0);
        int id = analysis.newId();
        for (int i = 0; i < targets.size(); i++) {
            if (targets.get(i).type() == Types.UNKNOWN) {
                targets.set(i, columns.convert(parts.get(i), targets.get(i)));
            }
            Expr selected = targets.get(i);
            values.add(columns.convert(
                    parts.get(i),
                    analysis.derived(new Expr.ColumnRef(id, i, selected.type(), selected.typmod()), selected)));
        }
        return new Source.Derived(id, SetOperations.retarget(select, targets));
    }

    private static void checkCount(
            Modification.Insert insert, List<TargetColumns.Part> parts, int count, int surplusPosition) {
        if (count > parts.size()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "INSERT has more expressions than target columns")
                    .at(surplusPosition);
        }
        if (count < insert.columns().size()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "INSERT has more target columns than expressions")
                    .at(insert.columns().get(count).position());
        }
    }

    private QueryTree update(Modification.Update update) {
        Source from = from(update.from());
        Expr where = scope.where(update.where());
        List<QueryTree.Assignment> assignments = assignments(update.assignments());
        int newRow = analysis.newId();
        TargetList results = new TargetList(scope);
        if (update.returning() != null) {
            Range changed = Range.of(scope, target.table(), newRow)
                    .aliased(update.table().alias());
            analysis.register(changed);
            scope.visible = FromClause.concat(
                    List.of(new Scope.Visible(changed)), scope.visible.subList(1, scope.visible.size()));
            results = returning(update.returning(), range, changed);
        }
        analysis.writeCommand = "UPDATE";
        return new QueryTree.Update(
                CommonTables.of(scope),
                target,
                newRow,
                from,
                where,
                assignments,
                List.of(),
                checks(newRow),
                List.of(),
                results.values(),
                results.columns());
    }

    private List<QueryTree.Assignment> assignments(List<Modification.SetClause> clauses) {
        Map<Integer, Expr> values = new LinkedHashMap<>();
        Set<Integer> whole = new HashSet<>();
        for (Modification.SetClause clause : clauses) {
            for (int i = 0; i < clause.targets().size(); i++) {
                TargetColumns.Part part = columns.part(clause.targets().get(i), true);
                Expr value = clause.multiple()
                        ? member(clause, i, part)
                        : columns.value(part, clause.value(), Clause.UPDATE, true);
                int position = part.column();
                Column column = target.table().columns().get(position);
                if (part.indexes().isEmpty() ? values.containsKey(position) : whole.contains(position)) {
                    throw new DatabaseException(
                            SqlState.SYNTAX_ERROR, "multiple assignments to same column \"" + column.name() + "\"");
                }
                if (part.indexes().isEmpty()) {
                    whole.add(position);
                }
                Expr old = new Expr.ColumnRef(target.id(), position, column.type(), column.typmod());
                values.put(position, columns.store(values.getOrDefault(position, old), part, value));
            }
        }
        List<QueryTree.Assignment> assignments = new ArrayList<>();
        for (Map.Entry<Integer, Expr> value : values.entrySet()) {
            assignments.add(new QueryTree.Assignment(value.getKey(), value.getValue()));
        }
        return List.copyOf(assignments);
    }

    /** One column's value in {@code SET (a, b) = ...}. */
    private Expr member(Modification.SetClause clause, int index, TargetColumns.Part part) {
        int position = clause.value().position();
        if (clause.value() instanceof Expression.RowConstructor row) {
            checkMembers(clause, row.fields().size());
            return columns.value(part, row.fields().get(index), Clause.UPDATE, true);
        }
        if (!(clause.value() instanceof Expression.Subquery subquery)
                || subquery.kind() != Expression.Subquery.Kind.SCALAR) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "source for a multiple-column UPDATE item must be a sub-SELECT or ROW() expression")
                    .at(position);
        }
        scope.clause = Clause.UPDATE;
        Source.Derived rows = Subqueries.rows(scope, subquery.query(), position);
        List<Expr> members = Subqueries.columnsOf(rows);
        checkMembers(clause, members.size());
        Expr value = Subqueries.scalar(analysis, rows, members.get(index));
        // Each column runs the subquery for itself, which is right only if every run gives the same row.
        if (members.size() > 1 && Exprs.volatility(value) == Volatility.VOLATILE) {
            throw DatabaseException.unsupported("assigning several columns from a volatile subquery")
                    .at(position);
        }
        return columns.convert(part, analysis.written(value, subquery));
    }

    private static void checkMembers(Modification.SetClause clause, int count) {
        if (count != clause.targets().size()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "number of columns does not match number of values")
                    .at(clause.value().position());
        }
    }

    private QueryTree delete(Modification.Delete delete) {
        Source from = from(delete.using());
        Expr where = scope.where(delete.where());
        TargetList results = returning(delete.returning(), range, absentRow());
        analysis.writeCommand = "DELETE";
        return new QueryTree.Delete(CommonTables.of(scope), target, from, where, results.values(), results.columns());
    }

    private @Nullable Source from(List<FromItem> items) {
        return new FromClause(scope, new RowLocks(scope, List.of(), List.of()))
                .analyze(items, List.of(new Scope.Visible(range)));
    }

    /** The old row of an INSERT, or the new row of a DELETE. */
    private Range absentRow() {
        List<Range.Field> fields = new ArrayList<>();
        for (Range.Field field : range.fields()) {
            fields.add(new Range.Field(
                    field.column(),
                    new Expr.Constant(field.column().type(), field.column().typmod(), null)));
        }
        return Range.over(scope, null, fields);
    }

    private TargetList returning(Modification.@Nullable Returning returning, Range oldRow, Range newRow) {
        TargetList results = new TargetList(scope);
        if (returning != null) {
            showVersion(oldRow, returning.oldAlias(), "old");
            showVersion(newRow, returning.newAlias(), "new");
            for (SelectItem item : returning.items()) {
                results.add(item, Clause.RETURNING, false);
            }
            results.resolveUnknowns();
            if (results.values().isEmpty()) {
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "RETURNING must have at least one column")
                        .at(returning.items().getFirst().position());
            }
        }
        return results;
    }

    /** The usual name gives way to a table that has it; one that the user chose must be free. */
    private void showVersion(Range version, @Nullable String alias, String usualName) {
        List<Scope.Visible> named =
                List.of(Scope.Visible.byNameOnly(version.renamed(alias == null ? usualName : alias)));
        for (Scope.Visible visible : scope.visible) {
            if (alias == null && usualName.equals(visible.range().name())) {
                return;
            }
        }
        FromClause.checkConflicts(scope.visible, named);
        scope.visible = FromClause.concat(scope.visible, named);
    }

    private List<QueryTree.Check> checks(int source) {
        List<QueryTree.Check> checks = new ArrayList<>();
        for (Table.Check check : target.table().checks()) {
            Expr condition = analysis.stored(check.sql(), Range.of(scope, target.table(), source));
            checks.add(new QueryTree.Check(check.name(), analysis.coercion.require(condition, Types.BOOL, "CHECK")));
        }
        return List.copyOf(checks);
    }
}
