package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE or DELETE. */
public sealed interface Modification extends Statement {
    @Nullable
    WithClause with();

    FromItem.Relation table();

    @Nullable
    Returning returning();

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
