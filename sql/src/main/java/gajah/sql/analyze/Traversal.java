package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.WithClause;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SEARCH and CYCLE, as further columns that both terms of a recursive query compute. */
final class Traversal {
    private final Analysis analysis;
    private final WithClause.@Nullable Search search;
    private final WithClause.@Nullable Cycle cycle;
    private final List<String> names;
    private final List<ResultColumn> added = new ArrayList<>();

    /** The value that marks a cycle, and the usual one. */
    private List<Expr> marks = List.of();

    Traversal(Scope scope, WithClause.Entry written, List<ResultColumn> columns) {
        analysis = scope.analysis;
        search = written.search();
        cycle = written.cycle();
        names = columns.stream().map(ResultColumn::name).toList();
        Type path = Types.arrayOf(Types.RECORD);
        if (search != null) {
            checkColumns("search", search.columns(), search.position());
            add(
                    "search sequence",
                    search.sequenceColumn(),
                    search.breadthFirst() ? Types.RECORD : path,
                    search.position());
        }
        if (cycle != null) {
            checkColumns("cycle", cycle.columns(), cycle.position());
            marks = analysis.coercion.unify(
                    List.of(
                            scope.expression(cycle.cycleMark(), Clause.VALUES),
                            scope.expression(cycle.defaultMark(), Clause.VALUES)),
                    "CYCLE");
            Orderings.checkEquality(marks.getFirst().type(), 0);
            add("cycle mark", cycle.markColumn(), marks.getFirst().type(), cycle.position());
            add("cycle path", cycle.pathColumn(), path, cycle.position());
        }
    }

    static boolean isWritten(WithClause.Entry written) {
        return written.search() != null || written.cycle() != null;
    }

    private void checkColumns(String clause, List<String> columns, int position) {
        for (String column : columns) {
            if (!names.contains(column)) {
                throw new DatabaseException(
                                SqlState.SYNTAX_ERROR,
                                clause + " column \"" + column + "\" not in WITH query column list")
                        .at(position);
            }
            if (Collections.frequency(columns, column) > 1) {
                throw new DatabaseException(
                                SqlState.DUPLICATE_COLUMN,
                                clause + " column \"" + column + "\" specified more than once")
                        .at(position);
            }
        }
    }

    private void add(String role, String name, Type type, int position) {
        if (names.contains(name)
                || added.stream().anyMatch(column -> column.name().equals(name))) {
            throw new DatabaseException(
                            SqlState.SYNTAX_ERROR,
                            role + " column name \"" + name + "\" already used in WITH query column list")
                    .at(position);
        }
        added.add(new ResultColumn(name, type));
    }

    List<ResultColumn> added() {
        return added;
    }

    QueryTree.Select firstTerm(QueryTree.Select term) {
        Source.Derived rows = new Source.Derived(analysis.newId(), term);
        List<Expr> values = Subqueries.columnsOf(rows);
        if (search != null) {
            Expr zero = new Expr.Constant(Types.INT8, Type.NO_TYPMOD, 0L);
            values.add(search.breadthFirst() ? key(zero, search.columns(), values) : step(search.columns(), values));
        }
        if (cycle != null) {
            values.add(marks.getLast());
            values.add(step(cycle.columns(), values));
        }
        return select(rows, null, values);
    }

    /** The term reads its previous round, with the added columns, as the source of that id. */
    QueryTree.Select recursiveTerm(QueryTree.Select term, int workTable) {
        List<Expr> carried = new ArrayList<>(term.targets());
        List<ResultColumn> columns = new ArrayList<>(term.columns());
        for (ResultColumn column : added) {
            carried.add(new Expr.ColumnRef(workTable, columns.size(), column.type(), Type.NO_TYPMOD));
            columns.add(column);
        }
        Source.Derived rows =
                new Source.Derived(analysis.newId(), term.withTargets(List.copyOf(carried), List.copyOf(columns)));
        List<Expr> values = Subqueries.columnsOf(rows);
        int at = names.size();
        if (search != null) {
            Expr previous = values.get(at);
            values.set(
                    at++,
                    search.breadthFirst()
                            ? key(
                                    operator(
                                            "+",
                                            Fields.field(analysis, previous, 0, Types.INT8, Type.NO_TYPMOD),
                                            Literals.int4(1)),
                                    search.columns(),
                                    values)
                            : operator("||", previous, step(search.columns(), values)));
        }
        if (cycle == null) {
            return select(rows, null, values);
        }
        Expr notYetCyclic = operator("<>", values.get(at), marks.getFirst());
        Expr path = values.get(at + 1);
        Expr.Bound visited = new Expr.Bound(analysis.newId(), Types.RECORD, Type.NO_TYPMOD);
        Expr again = new Expr.ArrayTest(
                visited.id(), path, operator("=", key(null, cycle.columns(), values), visited), false, Types.BOOL);
        values.set(
                at,
                new Expr.Case(
                        List.of(new Expr.Case.When(again, marks.getFirst())),
                        marks.getLast(),
                        marks.getFirst().type(),
                        Type.NO_TYPMOD));
        values.set(at + 1, operator("||", path, step(cycle.columns(), values)));
        return select(rows, notYetCyclic, values);
    }

    private Expr key(@Nullable Expr depth, List<String> columns, List<Expr> values) {
        List<Expr> members = new ArrayList<>(depth == null ? List.of() : List.of(depth));
        for (String column : columns) {
            members.add(values.get(names.indexOf(column)));
        }
        return Composites.row(analysis, members, Types.RECORD);
    }

    private Expr step(List<String> columns, List<Expr> values) {
        return new Expr.ArrayOf(List.of(key(null, columns, values)), Types.arrayOf(Types.RECORD));
    }

    private Expr operator(String symbol, Expr left, Expr right) {
        return Operators.apply(analysis, QualifiedName.system(symbol, 0), List.of(left, right));
    }

    private QueryTree.Select select(Source.Derived rows, @Nullable Expr where, List<Expr> values) {
        List<ResultColumn> columns = new ArrayList<>(rows.query().columns().subList(0, names.size()));
        columns.addAll(added);
        return QueryTree.Select.of(analysis.newId(), rows, List.copyOf(values), List.copyOf(columns))
                .withWhere(where);
    }
}
