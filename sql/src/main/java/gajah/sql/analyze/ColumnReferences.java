package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.SystemColumn;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what the names in an expression denote: columns, whole rows or a routine's variables. */
final class ColumnReferences {
    private static final int MAX_QUALIFIERS = 3;

    private ColumnReferences() {}

    static Expr analyze(Scope scope, Expression.ColumnReference reference) {
        List<String> names = reference.names();
        int position = reference.position();
        if (scope.clause == Clause.DEFAULT) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED, "cannot use column reference in DEFAULT expression")
                    .at(position);
        }
        List<String> qualifier = names.subList(0, names.size() - 1);
        Range range = qualifier.isEmpty() ? null : findRange(scope, qualifier, names.getLast(), position);
        Range.Field field = qualifier.isEmpty()
                ? findColumn(scope, names.getLast(), position)
                : range == null ? null : range.find(names.getLast(), position);
        Range whole = field == null && qualifier.isEmpty() ? findRange(scope, names, "*", position) : null;
        Expr variable = variable(scope, reference, field != null || whole != null);
        if (variable != null) {
            return variable;
        }
        if (field != null) {
            return valueOf(scope, field, position);
        }
        if (whole != null) {
            return Composites.wholeRow(scope, whole, reference);
        }
        Expr call = range == null
                ? null
                : Calls.asField(scope, names.getLast(), new Expression.Star(qualifier, position), position);
        if (call != null) {
            return call;
        }
        if (qualifier.isEmpty()) {
            throw missingColumn(scope, names.getLast(), position);
        }
        throw range == null
                ? missingRange(scope, qualifier.getLast(), position)
                : new DatabaseException(
                                SqlState.UNDEFINED_COLUMN,
                                "column " + qualifier.getLast() + "." + names.getLast() + " does not exist")
                        .with(DatabaseException.Field.HINT, Misspellings.hint(List.of(range), names.getLast()))
                        .at(position);
    }

    private static @Nullable Expr variable(Scope scope, Expression.ColumnReference reference, boolean isColumn) {
        Variables variables = scope.analysis.variables();
        if (variables == null || (isColumn && !variables.conflictsAreErrors())) {
            return null;
        }
        Expr variable = variables.named(reference.names());
        if (variable != null && isColumn && !variables.prefersVariables()) {
            throw ambiguous(String.join(".", reference.names()), reference.position())
                    .detail("It could refer to either a PL/pgSQL variable or a table column.");
        }
        return variable;
    }

    /** A node of its own for each reference, since errors find their positions by the node. */
    static Expr valueOf(Scope scope, Range.Field field, int position) {
        if (scope.clause != Clause.CHECK) {
            scope.analysis.resolver.demands.read(field.column());
        }
        scope.analysis.nameColumn(
                field.column().tableOid(), field.column().columnNumber(), Mentions.Kind.COLUMN, position);
        if (!(field.value() instanceof Expr.ColumnRef column)) {
            return field.value();
        }
        if ((scope.clause == Clause.CHECK || scope.clause == Clause.GENERATED || scope.clause == Clause.MERGE_WHEN)
                && column.column() < 0
                && column.column() != SystemColumn.TABLEOID.number()) {
            throw new DatabaseException(
                            SqlState.INVALID_COLUMN_REFERENCE,
                            scope.clause == Clause.CHECK
                                    ? "system column \"" + field.name() + "\" reference in check constraint is invalid"
                                    : "cannot use system column \"" + field.name() + "\" in "
                                            + (scope.clause == Clause.GENERATED
                                                    ? "column generation expression"
                                                    : "MERGE WHEN condition"))
                    .at(position);
        }
        return new Expr.ColumnRef(column.source(), column.column(), column.type(), column.typmod());
    }

    /** {@code name.*} as one value. */
    static Expr star(Scope scope, Expression.Star star) {
        Variables variables = scope.analysis.variables();
        Expr variable =
                variables == null || star.qualifier().isEmpty() || isInQuery(scope, star.qualifier(), star.position())
                        ? null
                        : variables.named(star.qualifier());
        return variable != null ? variable : Composites.wholeRow(scope, rangeOf(scope, star), star);
    }

    /** Whether the name denotes a FROM item or a column. */
    static boolean isInQuery(Scope scope, List<String> name, int position) {
        return (name.size() < MAX_QUALIFIERS && findRange(scope, name, "*", position) != null)
                || (name.size() == 1
                        ? findColumn(scope, name.getFirst(), position) != null
                        : findRange(scope, name.subList(0, name.size() - 1), name.getLast(), position) != null);
    }

    /** The range, if the expression denotes a whole row of it. */
    static @Nullable Range wholeRowOf(Scope scope, Expression expression) {
        Range range = switch (expression) {
            case Expression.Star star
            when !star.qualifier().isEmpty() -> findRange(scope, star.qualifier(), "*", star.position());
            case Expression.ColumnReference reference
            when reference.names().size() == 1
                    && findColumn(scope, reference.names().getFirst(), reference.position()) == null ->
                findRange(scope, reference.names(), "*", reference.position());
            default -> null;
        };
        return range == null || range.rowType() == null ? null : range;
    }

    /** The columns that {@code *} or {@code name.*} stands for. */
    static List<Range.Field> expand(Scope scope, Expression.Star star) {
        if (!star.qualifier().isEmpty()) {
            return rangeOf(scope, star).starFields();
        }
        if (scope.visible.isEmpty()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "SELECT * with no tables specified is not valid")
                    .at(star.position());
        }
        return columnsOf(scope.visible);
    }

    private static Range rangeOf(Scope scope, Expression.Star star) {
        if (star.qualifier().isEmpty()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "syntax error at or near \"*\"").at(star.position());
        }
        Range range = findRange(scope, star.qualifier(), "*", star.position());
        if (range == null) {
            throw missingRange(scope, star.qualifier().getLast(), star.position());
        }
        return range;
    }

    static List<Range.Field> columnsOf(List<Scope.Visible> ranges) {
        List<Range.Field> fields = new ArrayList<>();
        for (Scope.Visible visible : ranges) {
            if (visible.byColumn()) {
                for (Range.Field field : visible.range().fields()) {
                    if (field.inStar()) {
                        fields.add(field);
                    }
                }
            }
        }
        return fields;
    }

    private static Range.@Nullable Field findColumn(Scope scope, String name, int position) {
        Range.Field found = null;
        for (Scope level = scope; level != null && found == null; level = level.parent) {
            found = findLocalColumn(level, name, position);
        }
        return found;
    }

    static Range.@Nullable Field findLocalColumn(Scope level, String name, int position) {
        Range.Field found = null;
        for (Scope.Visible visible : level.visible) {
            Range.Field field = visible.byColumn() ? visible.range().find(name, position) : null;
            if (field != null) {
                if (found != null) {
                    throw ambiguous(name, position);
                }
                checkUsable(visible, position);
                found = field;
            }
        }
        return found;
    }

    private static @Nullable Range findRange(Scope scope, List<String> qualifier, String member, int position) {
        int size = qualifier.size();
        Resolver resolver = scope.analysis.resolver;
        if (size > MAX_QUALIFIERS) {
            throw new DatabaseException(
                            SqlState.SYNTAX_ERROR,
                            "improper qualified name (too many dotted names): " + String.join(".", qualifier) + "."
                                    + member)
                    .at(position);
        }
        if (size == MAX_QUALIFIERS) {
            QualifiedName name = new QualifiedName(qualifier.get(0), qualifier.get(1), qualifier.get(2), position);
            resolver.checkDatabase(name, "", "." + member);
        }
        Range found = null;
        for (Scope level = scope; level != null && found == null; level = level.parent) {
            for (Scope.Visible visible : level.visible) {
                Range range = visible.range();
                if (qualifier.getLast().equals(range.name())
                        && (size == 1 || resolver.isInSchema(range.schemaOid(), qualifier.get(size - 2)))) {
                    if (found != null) {
                        throw new DatabaseException(
                                        SqlState.AMBIGUOUS_ALIAS,
                                        "table reference \"" + range.name() + "\" is ambiguous")
                                .at(position);
                    }
                    checkUsable(visible, position);
                    found = range;
                }
            }
        }
        return found;
    }

    private static void checkUsable(Scope.Visible visible, int position) {
        if (!visible.usable()) {
            throw invalidReference(
                            SqlState.INVALID_COLUMN_REFERENCE, visible.range().shownName())
                    .at(position);
        }
    }

    static DatabaseException ambiguous(String column, int position) {
        return new DatabaseException(SqlState.AMBIGUOUS_COLUMN, "column reference \"" + column + "\" is ambiguous")
                .at(position);
    }

    private static DatabaseException missingColumn(Scope scope, String name, int position) {
        DatabaseException error =
                new DatabaseException(SqlState.UNDEFINED_COLUMN, "column \"" + name + "\" does not exist").at(position);
        List<Range> ranges = new ArrayList<>();
        for (Scope level = scope; level != null; level = level.parent) {
            ranges.addAll(level.ranges);
            for (Range range : level.ranges) {
                for (Range.Field field : range.fields()) {
                    if (field.name().equals(name)) {
                        return error.detail("There is a column named \"" + name + "\" in table \"" + range.shownName()
                                + "\", but it cannot be referenced from this part of the query.");
                    }
                }
            }
        }
        return error.with(DatabaseException.Field.HINT, Misspellings.hint(ranges, name));
    }

    private static DatabaseException missingRange(Scope scope, String name, int position) {
        for (Scope level = scope; level != null; level = level.parent) {
            for (Range range : level.ranges) {
                if (name.equals(range.name())) {
                    return invalidReference(SqlState.UNDEFINED_TABLE, name)
                            .detail("There is an entry for table \"" + name
                                    + "\", but it cannot be referenced from this part of the query.")
                            .at(position);
                }
                if (range.table() != null && range.table().name().equals(name)) {
                    return invalidReference(SqlState.UNDEFINED_TABLE, name)
                            .hint("Perhaps you meant to reference the table alias \"" + range.name() + "\".")
                            .at(position);
                }
            }
        }
        return new DatabaseException(SqlState.UNDEFINED_TABLE, "missing FROM-clause entry for table \"" + name + "\"")
                .at(position);
    }

    private static DatabaseException invalidReference(SqlState state, String table) {
        return new DatabaseException(state, "invalid reference to FROM-clause entry for table \"" + table + "\"");
    }
}
