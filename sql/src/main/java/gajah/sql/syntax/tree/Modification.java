package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE, DELETE or MERGE. */
public sealed interface Modification extends Statement {
    @Nullable
    WithClause with();

    FromItem.Relation table();

    @Nullable
    Returning returning();

    /** WHERE CURRENT OF, as a condition on the table's row addresses. */
    static Expression currentOf(FromItem.Relation table, Expression cursorName) {
        QualifiedName name = table.name();
        String quoted = (name.schema() == null ? "" : quote(name.schema()) + ".") + quote(name.name());
        Expression oid = new Expression.Cast(
                new Expression.Literal(Expression.Literal.Kind.STRING, quoted, 0), TypeName.system("regclass", 0), 0);
        String alias = table.alias() == null ? name.name() : table.alias().name();
        Expression address =
                Expression.FunctionCall.plain(QualifiedName.system("pg_cursor_row", 0), List.of(cursorName, oid));
        Expression holder =
                Expression.FunctionCall.plain(QualifiedName.system("pg_cursor_table", 0), List.of(cursorName, oid));
        return new Expression.And(List.of(equal(alias, "ctid", address), equal(alias, "tableoid", holder)), 0);
    }

    private static Expression equal(String table, String column, Expression value) {
        return new Expression.Operator(
                QualifiedName.system("=", 0), new Expression.ColumnReference(List.of(table, column), 0), value, 0);
    }

    /** Whether the condition came from {@link #currentOf}. */
    static boolean isCurrentOf(@Nullable Expression condition) {
        return cursorArgument(condition) != null;
    }

    /** The cursor's name, if the condition came from {@link #currentOf}. */
    static @Nullable String cursorOf(@Nullable Expression condition) {
        return cursorArgument(condition) instanceof Expression.Literal name ? name.text() : null;
    }

    private static @Nullable Expression cursorArgument(@Nullable Expression condition) {
        return condition instanceof Expression.And both
                        && both.operands().getFirst() instanceof Expression.Operator equal
                        && equal.right() instanceof Expression.FunctionCall call
                        && call.position() == 0
                        && call.name().name().equals("pg_cursor_row")
                ? call.arguments().getFirst()
                : null;
    }

    private static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** The source is null for DEFAULT VALUES. */
    record Insert(
            @Nullable WithClause with,
            FromItem.Relation table,
            List<Target> columns,
            Overriding overriding,
            @Nullable Query source,
            @Nullable OnConflict onConflict,
            @Nullable Returning returning)
            implements Modification {}

    record Update(
            @Nullable WithClause with,
            FromItem.Relation table,
            List<SetClause> assignments,
            List<FromItem> from,
            @Nullable Expression where,
            @Nullable Returning returning)
            implements Modification {}

    record Delete(
            @Nullable WithClause with,
            FromItem.Relation table,
            List<FromItem> using,
            @Nullable Expression where,
            @Nullable Returning returning)
            implements Modification {}

    /** MERGE_ACTION() arrives as a call of pg_catalog.merge_action. */
    record Merge(
            @Nullable WithClause with,
            FromItem.Relation table,
            FromItem source,
            Expression on,
            List<When> whens,
            @Nullable Returning returning)
            implements Modification {
        public record When(Match match, @Nullable Expression condition, Action action, int position) {}

        public enum Match {
            MATCHED,
            NOT_MATCHED_BY_TARGET,
            NOT_MATCHED_BY_SOURCE
        }

        public sealed interface Action {}

        /** No values means DEFAULT VALUES. */
        public record InsertRow(List<Target> columns, Overriding overriding, List<Expression> values)
                implements Action {}

        public record UpdateRow(List<SetClause> assignments) implements Action {}

        public record DeleteRow() implements Action {}

        public record DoNothing() implements Action {}
    }

    /** A column that is assigned to, or a part of one. */
    record Target(String column, List<Indirection> path, int position) {}

    /** {@code a = value}, or {@code (a, b) = value} when multiple. */
    record SetClause(List<Target> targets, boolean multiple, Expression value) {}

    /** The aliases come from {@code RETURNING WITH (OLD AS o, NEW AS n)}. */
    record Returning(
            List<SelectItem> items,
            @Nullable String oldAlias,
            @Nullable String newAlias) {}

    /** DO NOTHING when there are no assignments. */
    record OnConflict(
            List<IndexElement> arbiter,
            @Nullable Expression arbiterWhere,
            @Nullable String constraint,
            List<SetClause> assignments,
            @Nullable Expression where,
            int position) {}

    enum Overriding {
        NONE,
        SYSTEM_VALUE,
        USER_VALUE
    }
}
