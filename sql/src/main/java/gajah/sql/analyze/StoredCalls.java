package gajah.sql.analyze;

import gajah.sql.catalog.Rights;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The routines that stored expressions call outside any statement's plan: in an index's keys, a domain's checks or a
 * trigger's condition. Whoever makes them run needs EXECUTE on them. For one session.
 */
public final class StoredCalls {
    private final List<Lookups> expressions = new ArrayList<>(1);
    private @Nullable Rights authorizedFor;

    /** Returns the expression. */
    public Expr add(AnalyzedExpression analyzed) {
        expressions.add(analyzed.lookups());
        authorizedFor = null;
        return analyzed.expr();
    }

    /** A few loads while neither the role nor the catalog changes. */
    public void authorize(Context context) {
        Rights rights = context.access().rights();
        if (rights != authorizedFor) {
            for (Lookups expression : expressions) {
                expression.authorizeCalls(context);
            }
            authorizedFor = rights;
        }
    }
}
