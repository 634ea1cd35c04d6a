package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Tabular;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.Query;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an INSERT stores.
 *
 * @param from null for a single row
 * @param row a value for every column of the table
 */
record InsertedRows(@Nullable Source from, List<Expr> row) {
    /** Above this many values an INSERT is unlikely to come again in the same shape. */
    private static final int MAX_SHARED_VALUES = 1000;

    static InsertedRows of(Scope scope, TargetColumns columns, Modification.Insert insert) {
        Query source = insert.source();
        if (source == null) {
            return new InsertedRows(null, columns.completed(Map.of()));
        }
        boolean bare = source.with() == null
                && source.orderBy().isEmpty()
                && source.limit() == null
                && source.offset() == null
                && source.locking().isEmpty();
        return bare && source.body() instanceof Query.ValuesList list
                ? values(
                        scope,
                        columns,
                        insert.columns(),
                        insert.overriding(),
                        list.rows(),
                        list.rows().size() == 1 ? Clause.INSERTED_ROW : Clause.VALUES)
                : selected(scope, columns, insert, source);
    }

    static InsertedRows values(
            Scope scope,
            TargetColumns columns,
            List<Modification.Target> targets,
            Modification.Overriding overriding,
            List<List<Expression>> written,
            Clause clause) {
        Analysis analysis = scope.analysis;
        boolean share = (long) written.size() * written.getFirst().size() <= MAX_SHARED_VALUES;
        List<TargetColumns.Part> parts = List.of();
        List<List<Expr>> rows = new ArrayList<>();
        for (List<Expression> row : written) {
            // All are analyzed before any is converted, so that a parameter in two places must suit both.
            List<Expression> places = new ArrayList<>();
            List<@Nullable Expr> cells = cells(scope, row, clause, share, places);
            if (rows.isEmpty()) {
                int room = targets.isEmpty() ? columns.count() : targets.size();
                parts = columns.inserted(
                        targets, cells.size(), cells.size() > room ? Written.start(places.get(room)) : 0);
            }
            Selects.checkWidth(cells.size(), parts.size(), row);
            Expr[] converted = new Expr[cells.size()];
            for (int i = 0; i < converted.length; i++) {
                Expr cell = cells.get(i);
                converted[i] = columns.inserted(
                        parts.get(i),
                        cell != null ? cell : columns.analyze(parts.get(i), places.get(i), clause, share),
                        overriding);
            }
            rows.add(List.of(converted));
        }
        List<Expr> first = rows.getFirst();
        if (rows.size() == 1 && !(analysis.sawSetCall && first.stream().anyMatch(Exprs::returnsSet))) {
            return new InsertedRows(null, columns.completed(columns.store(parts, first, -1)));
        }
        int id = analysis.newId();
        List<Expr> values = new ArrayList<>();
        List<ResultColumn> shape = new ArrayList<>();
        for (Expr cell : first) {
            values.add(new Expr.ColumnRef(id, shape.size(), cell.type(), cell.typmod()));
            shape.add(new ResultColumn("?column?", cell.type(), cell.typmod(), 0, 0));
        }
        Source from = rows.size() == 1
                ? new Source.Derived(id, QueryTree.Select.of(analysis.newId(), null, first, List.copyOf(shape)))
                : new Source.ValueRows(id, List.copyOf(rows), Selects.typesOf(shape));
        return new InsertedRows(from, columns.completed(columns.store(parts, values, -1)));
    }

    /** The values of one row of VALUES, with null for DEFAULT. Adds what was written for each to {@code places}. */
    private static List<@Nullable Expr> cells(
            Scope scope, List<Expression> row, Clause clause, boolean share, List<Expression> places) {
        List<@Nullable Expr> cells = new ArrayList<>();
        for (Expression cell : row) {
            if (cell instanceof Expression.Default) {
                cells.add(null);
            } else {
                cells.addAll(scope.expanded(cell, clause, share));
            }
            places.addAll(Collections.nCopies(cells.size() - places.size(), cell));
        }
        return cells;
    }

    private static InsertedRows selected(Scope scope, TargetColumns columns, Modification.Insert insert, Query query) {
        Analysis analysis = scope.analysis;
        QueryTree.Select select = Selects.analyzeUntyped(scope.child(), query);
        List<Expr> targets = new ArrayList<>(select.targets());
        int room =
                insert.columns().isEmpty() ? columns.count() : insert.columns().size();
        List<TargetColumns.Part> parts = columns.inserted(
                insert.columns(), targets.size(), targets.size() > room ? analysis.position(targets.get(room)) : 0);
        int id = analysis.newId();
        List<Expr> values = new ArrayList<>();
        for (int i = 0; i < targets.size(); i++) {
            // Only in the select list itself can a literal or a row constructor still take the column's type.
            if (targets.get(i).type() == Types.UNKNOWN
                    || (targets.get(i).type() == Types.RECORD && Composites.isConstructor(targets.get(i)))) {
                targets.set(i, columns.convert(parts.get(i), targets.get(i)));
            }
            Expr selected = targets.get(i);
            Expr reference = analysis.derived(new Expr.ColumnRef(id, i, selected.type(), selected.typmod()), selected);
            values.add(columns.inserted(parts.get(i), reference, insert.overriding()));
        }
        return new InsertedRows(
                new Source.Derived(id, SetOperations.retarget(select, targets)),
                columns.completed(columns.store(parts, values, -1)));
    }

    /** The caller's rows have the types of these columns, but have not been checked against domains. */
    static InsertedRows supplied(Analysis analysis, TargetColumns columns, Tabular table, List<Integer> positions) {
        int id = analysis.newId();
        List<Type> types = new ArrayList<>();
        Map<Integer, Expr> values = new HashMap<>();
        for (int position : positions) {
            Column column = table.columns().get(position);
            values.put(
                    position,
                    analysis.coercion.checked(
                            new Expr.ColumnRef(id, types.size(), column.type(), column.typmod()), Conversion.IMPLICIT));
            types.add(column.type());
        }
        return new InsertedRows(new Source.SuppliedRows(id, List.copyOf(types)), columns.completed(values));
    }
}
