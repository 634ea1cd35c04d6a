package gajah.sql.session;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Cursor;
import gajah.sql.context.Prepared;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A client's statement with parameters. Its parameter and result types never change. */
public final class PreparedStatement {
    private final SessionContext context;

    /** Null for an empty query, as the runner then is. */
    final @Nullable Statement statement;

    final @Nullable Prepared runner;

    final String source;
    final long preparedAt;

    /** Whether PREPARE made it, and not the protocol. */
    final boolean fromSql;

    private @Nullable QueryRunner planned;

    /** Set once a plan has taken the literals as its parameters. */
    private @Nullable SharedShape shape;

    private boolean hasUserTypes;
    private List<Type> parameterTypes;
    private @Nullable List<ResultColumn> columns;

    /** {@code sharedText} identifies the statement in the plan cache; null keeps it out. */
    PreparedStatement(
            SessionContext context,
            @Nullable Statement statement,
            String source,
            @Nullable String sharedText,
            List<Type> declaredTypes) {
        this.context = context;
        this.statement = statement;
        this.parameterTypes = declaredTypes;
        this.source = source;
        preparedAt = context.statementTimestamp();
        fromSql = sharedText == null;
        if (statement != null && Runners.hasPlan(statement)) {
            QueryRunner query = new QueryRunner(context, () -> plan(statement, sharedText));
            SharedPlan first = query.validate();
            parameterTypes = first.analyzed.parameterTypes();
            planned = query;
            for (Type type : parameterTypes) {
                hasUserTypes |= UserType.userOid(type) != 0;
            }
            columns = first.columns;
            runner = Runners.around(context, statement, query);
        } else {
            runner = statement == null ? null : new CommandRunner(context, statement, source, Variables.NONE);
        }
    }

    private SharedPlan plan(Statement query, @Nullable String sharedText) {
        PlanCache.Key key = sharedText == null ? null : context.planKey(sharedText, parameterTypes);
        SharedPlan plan = key == null ? null : context.engine().plans().get(key);
        if (plan == null || !plan.analyzed.isCurrent(context)) {
            SharedShape own = sharedText != null && parameterTypes.isEmpty() && query.isPlannable()
                    ? SharedShape.of(context, sharedText)
                    : null;
            if (own != null && own.find() instanceof SharedPlan alike) {
                shape = own;
                return alike;
            }
            plan = new SharedPlan(Analyzer.statement(context, query, parameterTypes, false), null);
            if (own != null) {
                own.offer(query, plan.analyzed);
            }
            if (key != null) {
                context.engine().plans().put(key, plan);
            }
        }
        return plan;
    }

    @Nullable
    List<ResultColumn> lastColumns() {
        return columns;
    }

    /** A user's type may have been altered since, and is then another object. */
    public List<Type> parameterTypes() {
        for (int n = 0; hasUserTypes && n < parameterTypes.size(); n++) {
            Type current = context.catalog().type(parameterTypes.get(n).oid());
            if (current == null) {
                throw new DatabaseException(
                        SqlState.UNDEFINED_OBJECT,
                        "type \"" + parameterTypes.get(n).name() + "\" does not exist");
            }
            if (current != parameterTypes.get(n)) {
                parameterTypes = new ArrayList<>(parameterTypes);
                parameterTypes.set(n, current);
                Objects.requireNonNull(planned).forgetPlan();
            }
        }
        return parameterTypes;
    }

    /** Null if it returns no rows. */
    public @Nullable List<ResultColumn> describe() {
        if (runner instanceof QueryRunner query) {
            return validate(query).columns;
        }
        return runner == null ? null : runner.describe();
    }

    @Nullable
    Cursor open(Values parameters) {
        if (runner instanceof QueryRunner query) {
            SharedPlan plan = validate(query);
            return query.run(
                    plan,
                    plan.literals == null
                            ? parameters
                            : Objects.requireNonNull(shape).parameters(),
                    false);
        }
        return runner == null ? null : runner.open(parameters, false);
    }

    /** Whether it can stand in for a new statement with this text, which it then does. */
    boolean isCurrent() {
        if (!(runner instanceof QueryRunner query)) {
            return true;
        }
        SharedPlan plan = query.lockCurrent();
        if (plan != null && plan.literals != null) {
            Objects.requireNonNull(shape).readLiterals(plan.literals);
        }
        return !hasUserTypes && plan != null && plan.columns == columns;
    }

    private SharedPlan validate(QueryRunner query) {
        parameterTypes();
        SharedPlan plan = query.validate();
        if (plan.columns != columns) {
            if (!shape(plan.columns).equals(shape(columns))) {
                // The JDBC driver prepares the statement again when it sees this routine name.
                throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "cached plan must not change result type")
                        .with(DatabaseException.Field.ROUTINE, "RevalidateCachedQuery");
            }
            columns = plan.columns;
        }
        return plan;
    }

    /** The columns without their origins, which may change. */
    private static List<List<Object>> shape(@Nullable List<ResultColumn> columns) {
        List<List<Object>> shape = new ArrayList<>();
        for (ResultColumn column : Objects.requireNonNullElse(columns, List.<ResultColumn>of())) {
            shape.add(List.of(column.name(), column.type().oid(), column.typmod()));
        }
        return shape;
    }
}
