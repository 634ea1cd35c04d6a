package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Common table expressions. */
public record WithClause(boolean recursive, List<Entry> entries, int position) {
    /** The statement is a {@link Query} or a {@link Modification}. Materialized is null when the user did not say. */
    public record Entry(
            String name, List<String> columns, @Nullable Boolean materialized, Statement statement, int position) {}
}
