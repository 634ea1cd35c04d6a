package gajah.sql.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry of WITH.
 *
 * @param query the whole query, or the first term of a recursive one; a modification only at the statement's top
 * @param recursiveTerm reads the previous round's rows through a {@link Source.WorkTable}
 * @param unionAll whether a recursive one keeps duplicates
 * @param inline whether it is read at most once and may be planned as a subquery there
 */
public record CommonTable(
        int id,
        String name,
        QueryTree query,
        QueryTree.@Nullable Select recursiveTerm,
        boolean unionAll,
        boolean inline) {
    public List<ResultColumn> columns() {
        return query.columns();
    }
}
