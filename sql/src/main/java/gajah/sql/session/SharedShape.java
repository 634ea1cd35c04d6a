package gajah.sql.session;

import gajah.sql.analyze.AnalyzedStatement;
import gajah.sql.syntax.StatementShape;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.type.Values;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets prepared statements that differ only in their literals share a plan, as simple queries do, if they reach many
 * tables. Analyzing one of those takes far longer than running it on a single partition.
 */
final class SharedShape {
    private static final int FEWEST_TABLES = 16;

    private final SessionContext context;
    private final StatementShape shape;
    private final PlanCache.Key key;
    private Values parameters = Portal.NO_PARAMETERS;

    private SharedShape(SessionContext context, StatementShape shape) {
        this.context = context;
        this.shape = shape;
        key = context.planKey(shape.key(), null);
    }

    /** Null unless the text has literals, and no parameters. */
    static @Nullable SharedShape of(SessionContext context, String text) {
        StatementShape shape = new StatementShape();
        return text.length() <= PlanCache.MAX_TEXT_LENGTH && shape.scan(text) && shape.literalCount() > 0
                ? new SharedShape(context, shape)
                : null;
    }

    /** The plan that another text has left, if it serves this one. Fails if a literal is not of its type. */
    @Nullable
    SharedPlan find() {
        SharedPlan plan = context.engine().plans().get(key);
        if (plan == null
                || !isWide(plan.analyzed)
                || !Objects.requireNonNull(plan.literals).fits(shape)
                || !plan.analyzed.isCurrent(context)) {
            return null;
        }
        readLiterals(plan.literals);
        return plan;
    }

    /** After the statement was analyzed with its own literals: leaves a plan for the texts that may follow. */
    void offer(Statement statement, AnalyzedStatement own) {
        if (isWide(own)
                && !(context.engine().plans().get(key) instanceof SharedPlan known
                        && known.analyzed.isCurrent(context))) {
            context.engine().plans().put(key, SharedPlan.ofShape(context, statement, shape));
        }
    }

    /** A literal such as 'now' has the value of the moment at which its statement is prepared. */
    void readLiterals(LiteralMap literals) {
        parameters = literals.parameters(shape, context);
    }

    Values parameters() {
        return parameters;
    }

    private static boolean isWide(AnalyzedStatement analyzed) {
        return analyzed.locks().size() >= FEWEST_TABLES;
    }
}
