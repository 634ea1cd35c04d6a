package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.UserType;
import gajah.sql.catalog.View;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.SystemColumn;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Indirection;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.type.DomainType;
import gajah.sql.type.Privilege;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that a statement assigns to: finds them, converts values for them, and supplies their defaults. */
final class TargetColumns {
    /** A column of the table, or with a path a part of one. The name is what the statement calls the column. */
    record Part(int column, String name, Path path, boolean endsInField) {}

    private final Scope scope;
    private final Analysis analysis;
    private final WriteTarget target;
    private final List<Column> columns;

    TargetColumns(Scope scope, WriteTarget target) {
        this.scope = scope;
        this.target = target;
        analysis = scope.analysis;
        columns = target.table().table().columns();
    }

    /** How many columns the relation has. */
    int count() {
        return target.relation().rowType().fields().size();
    }

    /** The targets of an INSERT of so many values. If it lists none, they are the first columns. */
    List<Part> inserted(List<Modification.Target> targets, int count, int surplusPosition) {
        List<Part> parts = new ArrayList<>();
        List<Column> all = target.relation().columns();
        for (int i = 0; targets.isEmpty() && i < all.size() && parts.size() < count; i++) {
            if (!all.get(i).dropped()) {
                parts.add(part(i, new Modification.Target(all.get(i).name(), List.of(), 0), false));
            }
        }
        Set<String> named = new HashSet<>();
        Set<String> whole = new HashSet<>();
        for (Modification.Target written : targets) {
            parts.add(part(written, false));
            if ((written.path().isEmpty() ? named : whole).contains(written.column())) {
                throw new DatabaseException(
                                SqlState.DUPLICATE_COLUMN,
                                "column \"" + written.column() + "\" specified more than once")
                        .at(written.position());
            }
            named.add(written.column());
            if (written.path().isEmpty()) {
                whole.add(written.column());
            }
        }
        if (count > parts.size()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "INSERT has more expressions than target columns")
                    .at(surplusPosition);
        }
        if (count < parts.size()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "INSERT has more target columns than expressions")
                    .at(targets.get(count).position());
        }
        return parts;
    }

    Part part(Modification.Target written, boolean updating) {
        int position = target.relation().columnPosition(written.column());
        if (position < 0) {
            throw missing(written, updating).at(written.position());
        }
        return part(position, written, updating);
    }

    private Part part(int position, Modification.Target written, boolean updating) {
        analysis.nameColumn(target.relation().oid(), position + 1, Mentions.Kind.TARGET, written.position());
        int tableColumn = target.tableColumn(position);
        if (tableColumn < 0) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "cannot " + (updating ? "update" : "insert into") + " column \"" + written.column()
                                    + "\" of view \"" + target.relation().name() + "\"")
                    .detail("View columns that are not columns of their base relation are not updatable.");
        }
        target.demand(updating ? Privilege.UPDATE : Privilege.INSERT, position);
        Column column = columns.get(tableColumn);
        scope.clause = updating ? Clause.UPDATE : Clause.VALUES;
        Path path = Path.of(
                scope,
                written.column(),
                new SizedType(column.type(), column.typmod()),
                written.path(),
                written.position());
        boolean endsInField = !path.isEmpty() && written.path().getLast() instanceof Indirection.Field;
        return new Part(
                tableColumn,
                endsInField ? ((Indirection.Field) written.path().getLast()).name() : written.column(),
                path,
                endsInField);
    }

    private DatabaseException missing(Modification.Target written, boolean updating) {
        for (SystemColumn system : SystemColumn.values()) {
            if (updating && system.label().equals(written.column()) && target.relation() instanceof Table) {
                return new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED, "cannot assign to system column \"" + written.column() + "\"");
            }
        }
        return new DatabaseException(
                SqlState.UNDEFINED_COLUMN,
                "column \"" + written.column() + "\" of relation \""
                        + target.relation().name() + "\" does not exist");
    }

    /** Null for the word DEFAULT. */
    @Nullable
    Expr analyze(Part part, Expression expression, Clause clause, boolean shareLiterals) {
        if (!(expression instanceof Expression.Default)) {
            return scope.expression(expression, clause, shareLiterals);
        }
        if (!part.path().isEmpty()) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "cannot set " + (part.endsInField() ? "a subfield" : "an array element") + " to DEFAULT")
                    .at(expression.position());
        }
        return null;
    }

    /** What an INSERT stores for a value, or for DEFAULT if it is null. */
    Expr inserted(Part part, @Nullable Expr value, Modification.Overriding overriding) {
        if (value == null) {
            return defaultOf(part.column());
        }
        Column column = columns.get(part.column());
        Expr converted = convert(part, value);
        if (column.isIdentity() && overriding == Modification.Overriding.USER_VALUE) {
            return defaultOf(part.column());
        }
        if (column.isGenerated()
                || (column.generation() == Column.Generation.IDENTITY_ALWAYS
                        && overriding == Modification.Overriding.NONE)) {
            throw generated(column, "cannot insert a non-DEFAULT value into column \"" + column.name() + "\"")
                    .with(
                            DatabaseException.Field.HINT,
                            column.isIdentity() ? "Use OVERRIDING SYSTEM VALUE to override." : null);
        }
        return converted;
    }

    /** What an UPDATE stores for a value, or for DEFAULT if it is null. */
    Expr updated(Part part, @Nullable Expr value) {
        if (value == null) {
            return defaultOf(part.column());
        }
        Column column = columns.get(part.column());
        Expr converted = convert(part, value);
        if (column.isGenerated() || column.generation() == Column.Generation.IDENTITY_ALWAYS) {
            throw generated(column, "column \"" + column.name() + "\" can only be updated to DEFAULT");
        }
        return converted;
    }

    private static DatabaseException generated(Column column, String message) {
        return new DatabaseException(SqlState.GENERATED_ALWAYS, message)
                .detail("Column \"" + column.name() + "\" is "
                        + (column.isIdentity()
                                ? "an identity column defined as GENERATED ALWAYS."
                                : "a generated column."));
    }

    Expr convert(Part part, Expr value) {
        SizedType leaf = part.path().leaf();
        if (!part.path().isEmpty() && !analysis.coercion.allows(value.type(), leaf.type(), Conversion.ASSIGNMENT)) {
            throw new DatabaseException(
                            SqlState.DATATYPE_MISMATCH,
                            (part.endsInField()
                                            ? "subfield \"" + part.name() + "\" is of type "
                                            : "subscripted assignment to \"" + part.name() + "\" requires type ")
                                    + leaf.type() + " but expression is of type " + value.type())
                    .at(analysis.position(value));
        }
        return analysis.coercion.assign(value, part.name(), leaf.type(), leaf.typmod(), "expression");
    }

    /**
     * The new values of the columns that the parts belong to.
     *
     * @param oldRow the source whose columns the parts are stored into; -1 for a new row
     */
    Map<Integer, Expr> store(List<Part> parts, List<Expr> values, int oldRow) {
        Map<Integer, Expr> row = new LinkedHashMap<>();
        BitSet whole = new BitSet();
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            Column column = columns.get(part.column());
            Expr before = row.get(part.column());
            if (before != null && (part.path().isEmpty() || whole.get(part.column()))) {
                throw new DatabaseException(
                        SqlState.SYNTAX_ERROR, "multiple assignments to same column \"" + column.name() + "\"");
            }
            if (before == null) {
                before = oldRow < 0
                        ? nullOf(column)
                        : new Expr.ColumnRef(oldRow, part.column(), column.type(), column.typmod());
            }
            whole.set(part.column(), part.path().isEmpty());
            row.put(part.column(), part.path().store(analysis, before, values.get(i)));
        }
        row.replaceAll((column, value) ->
                analysis.coercion.implicit(value, columns.get(column).type()));
        return row;
    }

    /** A value for every column of the table. */
    List<Expr> completed(Map<Integer, Expr> given) {
        // A view's default is a value like any other, so it cannot go to a computed column.
        List<Column> own = target.relation().columns();
        for (int position = 0; target.relation() instanceof View && position < own.size(); position++) {
            if (own.get(position).defaultValue() != null) {
                part(position, new Modification.Target(own.get(position).name(), List.of(), 0), false);
            }
        }
        Expr[] row = new Expr[columns.size()];
        for (int column = 0; column < row.length; column++) {
            Expr value = given.get(column);
            row[column] = value != null ? value : defaultOf(column);
        }
        return List.of(row);
    }

    private static Expr nullOf(Column column) {
        return new Expr.Constant(column.type(), column.typmod(), null);
    }

    /** A generated column is NULL until the rest of the row is known. */
    private Expr defaultOf(int position) {
        Column column = columns.get(position);
        if (column.isGenerated() && target.defaulting(position) != column) {
            throw generated(column, "cannot insert a non-DEFAULT value into column \"" + column.name() + "\"");
        }
        if (column.dropped() || column.isGenerated()) {
            return nullOf(column);
        }
        String sql = target.defaulting(position).defaultSql();
        for (Type type = column.type();
                sql == null && type != null;
                type = type instanceof DomainType domain ? domain.underlying() : null) {
            UserType.Rules rules = analysis.context.catalog().rules(type);
            sql = rules.defaultValue() == null ? null : rules.defaultValue().sql();
        }
        Expr value = sql == null ? Literals.nullOf(Types.UNKNOWN) : analysis.stored(sql, null);
        if (column.isIdentity() && target.defaulting(position).isIdentity()) {
            value = Exprs.replace(value, this::withoutSequenceCheck);
        }
        return analysis.coercion.assign(value, column.name(), column.type(), column.typmod(), "default expression");
    }

    /** Whoever may write an identity column may draw from its sequence. */
    private Expr withoutSequenceCheck(Expr expr) {
        return expr instanceof Expr.Call call && call.routine().name().equals("nextval")
                ? Calls.builtin(analysis, "next_identity", call.arguments(), call.type(), call.typmod(), call.form())
                : expr;
    }
}
