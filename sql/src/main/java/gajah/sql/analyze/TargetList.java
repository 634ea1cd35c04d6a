package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.ResultColumn;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.SelectItem;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A select list or RETURNING, which later clauses may refer to by name or position. */
final class TargetList {
    private static final int MAX_ENTRIES = 1664;

    private final Scope scope;
    private final List<Expr> values = new ArrayList<>();
    private final List<String> names = new ArrayList<>();

    /** For each grouping key that was named as an item, that item. */
    private final Map<Expr, Integer> keyOwners = new HashMap<>(0);

    /** Set if there are grouping sets. */
    boolean separatesKeys;

    TargetList(Scope scope) {
        this.scope = scope;
    }

    void add(SelectItem item, Clause clause, boolean shareLiterals) {
        List<Range.Field> fields = scope.fields(item.expression(), clause);
        if (fields != null) {
            List<Expr> expanded = Composites.valuesOf(scope, fields, item.expression());
            for (int i = 0; i < fields.size(); i++) {
                add(fields.get(i).name(), expanded.get(i));
            }
            return;
        }
        Expr value = scope.expression(item.expression(), clause, shareLiterals);
        add(item.alias() != null ? item.alias() : Written.columnName(scope.analysis, item.expression()), value);
    }

    void add(String name, Expr value) {
        if (values.size() == MAX_ENTRIES) {
            throw new DatabaseException(
                    SqlState.TOO_MANY_COLUMNS, "target lists can have at most " + MAX_ENTRIES + " entries");
        }
        names.add(name);
        values.add(value);
    }

    /** Makes text of the values that have no type yet. */
    void resolveUnknowns() {
        for (int i = 0; i < values.size(); i++) {
            resolved(i);
        }
    }

    private Expr resolved(int index) {
        values.set(index, scope.analysis.coercion.resolved(values.get(index)));
        return values.get(index);
    }

    List<Expr> values() {
        return List.copyOf(values);
    }

    List<ResultColumn> columns() {
        ResultColumn[] columns = new ResultColumn[values.size()];
        for (int i = 0; i < columns.length; i++) {
            Expr value = values.get(i);
            ResultColumn origin = origin(value);
            columns[i] = new ResultColumn(
                    names.get(i),
                    value.type(),
                    value.typmod(),
                    origin == null ? 0 : origin.tableOid(),
                    origin == null ? 0 : origin.columnNumber());
        }
        return List.of(columns);
    }

    private @Nullable ResultColumn origin(Expr value) {
        if (value instanceof Expr.ColumnRef column) {
            Range range = scope.analysis.rangeOf(column);
            return range == null ? null : range.field(column).column();
        }
        return null;
    }

    /** An item of ORDER BY, GROUP BY or DISTINCT ON: an output's name or position, or else an expression. */
    Expr item(Expression expression, Clause clause) {
        int index = switch (expression) {
            case Expression.ColumnReference reference
            when reference.names().size() == 1 -> indexOfName(reference, clause);
            case Expression.Literal literal -> indexOfPosition(literal, clause);
            default -> -1;
        };
        if (index < 0) {
            return scope.expression(expression, clause);
        }
        Expr value = clause == Clause.GROUP_BY && separatesKeys ? asOwnKey(index) : resolved(index);
        if (clause == Clause.GROUP_BY) {
            Exprs.walk(value, node -> {
                if (node instanceof Expr.Aggregate aggregate && aggregate.owner() == scope.id()) {
                    clause.checkAggregate(scope.analysis.position(aggregate));
                }
                if (node instanceof Expr.Grouping grouping && grouping.owner() == scope.id()) {
                    clause.checkGrouping(scope.analysis.position(grouping));
                }
                return true;
            });
            Windows.refuseIn(scope, value, SqlState.WINDOWING_ERROR, "window functions are not allowed in GROUP BY");
        }
        return value;
    }

    /**
     * Two items that grouping sets name are two keys even if they are equal, so the later one is made to look
     * different.
     */
    private Expr asOwnKey(int index) {
        Expr value = resolved(index);
        while (keyOwners.computeIfAbsent(value, key -> index) != index) {
            value = new Expr.Coalesce(List.of(value), value.type(), value.typmod());
        }
        values.set(index, value);
        return value;
    }

    private int indexOfName(Expression.ColumnReference reference, Clause clause) {
        String name = reference.names().getFirst();
        // GROUP BY prefers an input column to an output of the same name.
        if (clause == Clause.GROUP_BY && ColumnReferences.findLocalColumn(scope, name, reference.position()) != null) {
            return -1;
        }
        int first = names.indexOf(name);
        for (int i = first + 1; i < names.size(); i++) {
            if (names.get(i).equals(name) && !values.get(i).equals(values.get(first))) {
                throw new DatabaseException(
                                SqlState.AMBIGUOUS_COLUMN, clause.label() + " \"" + name + "\" is ambiguous")
                        .at(reference.position());
            }
        }
        return first;
    }

    private int indexOfPosition(Expression.Literal literal, Clause clause) {
        if (literal.kind() != Expression.Literal.Kind.INTEGER) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "non-integer constant in " + clause.label())
                    .at(Written.start(literal));
        }
        int number = Integer.parseInt(literal.text());
        if (number < 1 || number > values.size()) {
            throw new DatabaseException(
                            SqlState.INVALID_COLUMN_REFERENCE,
                            clause.label() + " position " + number + " is not in select list")
                    .at(Written.start(literal));
        }
        return number - 1;
    }
}
