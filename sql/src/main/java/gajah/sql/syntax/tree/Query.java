package gajah.sql.syntax.tree;

import gajah.storage.lock.RowLockMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A SELECT, a VALUES or a set operation, with the clauses that apply to its whole result. {@code TABLE t} arrives as
 * {@code SELECT * FROM t}, and LIMIT ALL as a NULL literal.
 */
public record Query(
        @Nullable WithClause with,
        Body body,
        List<SortItem> orderBy,
        @Nullable Expression limit,
        @Nullable Expression offset,
        boolean withTies,
        List<Locking> locking)
        implements Statement {
    public static Query of(Body body) {
        return new Query(null, body, List.of(), null, null, false, List.of());
    }

    public sealed interface Body {}

    /** DISTINCT ON sets distinct too. */
    public record Select(
            boolean distinct,
            List<Expression> distinctOn,
            List<SelectItem> items,
            List<FromItem> from,
            @Nullable Expression where,
            List<Expression> groupBy,
            boolean groupDistinct,
            @Nullable Expression having,
            List<WindowDefinition> windows)
            implements Body {
        public static Select of(List<SelectItem> items, List<FromItem> from) {
            return new Select(false, List.of(), items, from, null, List.of(), false, null, List.of());
        }
    }

    public record ValuesList(List<List<Expression>> rows) implements Body {}

    public record SetOperation(Kind kind, boolean all, Query left, Query right) implements Body {
        public enum Kind {
            UNION,
            INTERSECT,
            EXCEPT
        }
    }

    /** FOR UPDATE and its kin. No tables means all of them. */
    public record Locking(RowLockMode mode, List<QualifiedName> tables, WaitPolicy waitPolicy) {}

    public enum WaitPolicy {
        WAIT,
        NOWAIT,
        SKIP_LOCKED
    }

    /** What it selects, if that is one value and it has no other clause. */
    public @Nullable Expression loneExpression() {
        if (!(body instanceof Select select) || select.items().size() != 1) {
            return null;
        }
        Expression expression = select.items().getFirst().expression();
        boolean bare = with == null
                && orderBy.isEmpty()
                && limit == null
                && offset == null
                && locking.isEmpty()
                && !select.distinct()
                && select.from().isEmpty()
                && select.where() == null
                && select.groupBy().isEmpty()
                && select.having() == null
                && select.windows().isEmpty();
        boolean expands = expression instanceof Expression.Star
                || (expression instanceof Expression.FieldSelection selection && selection.field() == null);
        return bare && !expands ? expression : null;
    }
}
