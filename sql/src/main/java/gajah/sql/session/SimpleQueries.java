package gajah.sql.session;

import gajah.sql.context.Cursor;
import gajah.sql.context.Prepared;
import gajah.sql.query.Variables;
import gajah.sql.syntax.ParsedStatement;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.StatementShape;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.type.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lets single statements that differ only in their literals skip parsing, analysis and planning. */
final class SimpleQueries {
    private static final int RECENT_SHAPES = 256;

    private record Entry(Statement statement, Prepared runner) {}

    private final SessionContext context;
    private final StatementShape shape = new StatementShape();
    private final Map<String, Entry> recent = new Recent<>(RECENT_SHAPES);

    /** The key of the text last given to {@link #find}; null if it has no shape. */
    private @Nullable String key;

    /** Reading a literal can run a domain's check, which must not scan another text meanwhile. */
    private boolean isOpening;

    SimpleQueries(SessionContext context) {
        this.context = context;
    }

    private @Nullable Entry lookUp(String text) {
        key = text.length() <= PlanCache.MAX_TEXT_LENGTH && shape.scan(text) ? shape.key() : null;
        return key == null ? null : recent.get(key);
    }

    /** For a routine's dynamic SQL. Null unless the text is one query that has a shape. */
    @Nullable
    Cursor open(String text, boolean readOnly) {
        if (isOpening) {
            return null;
        }
        QueryRunner query;
        SharedPlan plan;
        Values parameters;
        isOpening = true;
        try {
            query = lookUp(text) instanceof Entry entry ? (QueryRunner) entry.runner() : null;
            plan = query == null ? null : query.lockCurrent();
            if (query == null || plan == null || !fits(plan)) {
                String shapeKey = key;
                List<ParsedStatement> parsed = shapeKey == null ? List.of() : Parser.parseScript(text);
                if (shapeKey == null
                        || parsed.size() != 1
                        || !parsed.getFirst().statement().isPlannable()) {
                    return null;
                }
                Statement statement = parsed.getFirst().statement();
                query = new QueryRunner(context, () -> plan(statement, shapeKey));
                plan = query.validate();
                recent.put(shapeKey, new Entry(statement, query));
            }
            parameters = Objects.requireNonNull(plan.literals).parameters(shape, context);
        } finally {
            isOpening = false;
        }
        return query.run(plan, parameters, readOnly);
    }

    @Nullable
    Portal find(String text) {
        Entry entry = lookUp(text);
        if (entry == null) {
            return null;
        }
        context.block().requireUsable(entry.statement());
        if (!(entry.runner() instanceof QueryRunner query)) {
            return portal(entry.statement(), entry.runner(), true);
        }
        SharedPlan plan = query.lockCurrent();
        return plan != null && fits(plan) ? portal(entry.statement(), query, plan) : null;
    }

    /** After {@link #find} has failed for this text. */
    Portal add(ParsedStatement parsed, String text) {
        Statement statement = parsed.statement();
        String shapeKey = key;
        if (shapeKey == null
                || parsed.highestParameter() > 0
                || !parsed.notices().isEmpty()) {
            return unshared(statement, text, true);
        }
        if (!statement.isPlannable()) {
            Prepared command = context.prepare(statement, text, Variables.NONE);
            if (shape.literalCount() == 0) {
                recent.put(shapeKey, new Entry(statement, command));
            }
            return portal(statement, command, true);
        }
        context.block().requireUsable(statement);
        // Only this call validates, so the source never runs with another text's literals in the shape.
        QueryRunner query = new QueryRunner(context, () -> plan(statement, shapeKey));
        SharedPlan plan = query.validate();
        recent.put(shapeKey, new Entry(statement, query));
        return portal(statement, query, plan);
    }

    Portal unshared(Statement statement, String text, boolean last) {
        return portal(statement, context.prepare(statement, text, Variables.NONE), last);
    }

    private SharedPlan plan(Statement statement, String shapeKey) {
        PlanCache.Key sharedKey = context.planKey(shapeKey, null);
        SharedPlan plan = context.engine().plans().get(sharedKey);
        if (plan == null || !fits(plan) || !plan.analyzed.isCurrent(context)) {
            plan = SharedPlan.ofShape(context, statement, shape);
            context.engine().plans().put(sharedKey, plan);
        }
        return plan;
    }

    private boolean fits(SharedPlan plan) {
        return Objects.requireNonNull(plan.literals).fits(shape);
    }

    private Portal portal(Statement statement, Prepared runner, boolean last) {
        return Portal.ofScript(context, statement, () -> runner.open(Portal.NO_PARAMETERS, false), last);
    }

    private Portal portal(Statement statement, QueryRunner query, SharedPlan plan) {
        Values parameters = Objects.requireNonNull(plan.literals).parameters(shape, context);
        return Portal.ofScript(context, statement, () -> query.run(plan, parameters, false), true);
    }
}
