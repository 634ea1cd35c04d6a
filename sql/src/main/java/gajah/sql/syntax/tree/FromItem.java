package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source of rows in FROM or USING. */
public sealed interface FromItem {
    record Alias(String name, List<String> columns) {}

    /** A table, a view or a common table expression. */
    record Relation(
            QualifiedName name, boolean only, @Nullable Alias alias) implements FromItem {}

    /** A table with TABLESAMPLE. The seed is that of REPEATABLE. */
    record Sampled(
            Relation relation,
            QualifiedName method,
            List<Expression> arguments,
            @Nullable Expression seed) implements FromItem {}

    record Derived(Query query, boolean lateral, @Nullable Alias alias, int position) implements FromItem {}

    /** One function, or several under ROWS FROM. They may read the items before them, with or without LATERAL. */
    record Functions(
            List<Call> calls, boolean ordinality, @Nullable Alias alias) implements FromItem {
        /** The columns are those of a definition list, as in {@code f() AS (a int)}. */
        public record Call(Expression call, List<ColumnDefinition> columns) {}
    }

    /** A cross join is an inner one that is not natural and has neither USING nor ON. */
    record Join(
            Kind kind,
            boolean natural,
            FromItem left,
            FromItem right,
            List<String> using,
            @Nullable String usingAlias,
            @Nullable Expression on,
            @Nullable Alias alias)
            implements FromItem {
        public enum Kind {
            INNER,
            LEFT,
            RIGHT,
            FULL
        }
    }
}
