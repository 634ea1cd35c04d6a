package gajah.sql.plan;

import gajah.sql.query.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What read committed tests again when a row that is to be changed or locked has a newer version. The rows that it
 * was joined to stay as they are.
 */
public record Recheck(List<OuterJoin> outerJoins, List<Expr> conditions) {
    /** The columns of the sources become NULL unless the conditions still hold. */
    public record OuterJoin(List<Expr> conditions, Set<Integer> sources) {}

    public List<Expr> expressions() {
        List<Expr> all = new ArrayList<>(conditions);
        for (OuterJoin join : outerJoins) {
            all.addAll(join.conditions());
        }
        return all;
    }
}
