package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Common table expressions. */
public record WithClause(boolean recursive, List<Entry> entries, int position) {
    /** The statement is a {@link Query} or a {@link Modification}. Materialized is null when the user did not say. */
    public record Entry(
            String name,
            List<String> columns,
            @Nullable Boolean materialized,
            Statement statement,
            @Nullable Search search,
            @Nullable Cycle cycle,
            int position) {}

    public record Search(boolean breadthFirst, List<String> columns, String sequenceColumn, int position) {}

    /** The marks are the literals true and false unless they are given. */
    public record Cycle(
            List<String> columns,
            String markColumn,
            Expression cycleMark,
            Expression defaultMark,
            String pathColumn,
            int position) {}
}
