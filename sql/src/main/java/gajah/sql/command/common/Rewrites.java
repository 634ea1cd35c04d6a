package gajah.sql.command.common;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.AnalyzedView;
import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionKey;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;
import gajah.sql.syntax.Parser;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps stored SQL right across a change of names. The SQL is analyzed before the change, which leaves only OIDs and
 * positions, and printed again after it.
 */
public final class Rewrites {
    private record Step(int holderOid, UnaryOperator<CatalogObject> change) {}

    private final Context context;
    private final StoredExpressions expressions;
    private final List<Step> steps = new ArrayList<>();

    private Rewrites(Context context) {
        this.context = context;
        expressions = new StoredExpressions(context);
    }

    /** Runs a change of the names, schemas, columns' names or labels of these objects or indexes. */
    public static void around(Context context, List<Integer> oids, Runnable rename) {
        oids.forEach(oid -> new Names(context).lock(oid, LockMode.ACCESS_EXCLUSIVE));
        Rewrites rewrites = new Rewrites(context);
        for (int oid : affected(context.catalog(), oids)) {
            if (hasSql(context.catalog().object(oid)) && new Names(context).lock(oid, LockMode.ACCESS_EXCLUSIVE)) {
                rewrites.prepare(Objects.requireNonNull(context.catalog().object(oid)));
            }
        }
        rename.run();
        rewrites.finish();
    }

    /** The objects whose stored SQL may mention these. */
    static Set<Integer> affected(Catalog catalog, List<Integer> oids) {
        Set<Integer> affected = new TreeSet<>(oids);
        Set<Integer> throughTypes = new HashSet<>();
        for (int oid : oids) {
            catalog.dependents(oid).forEach(dependent -> affected.add(dependent.oid()));
            addUsersOfType(catalog, catalog.object(oid), throughTypes);
        }
        affected.addAll(throughTypes);
        return affected;
    }

    /** Whether stored text may fail so because a name in it, or an enum's label, has changed. */
    static boolean isAboutAName(DatabaseException error) {
        return error.code().startsWith("42")
                || error.is(SqlState.INVALID_SCHEMA_NAME)
                || error.is(SqlState.INVALID_TEXT_REPRESENTATION);
    }

    /** A value of a type can reach a query, and be printed there, through any chain of columns and routines. */
    private static void addUsersOfType(Catalog catalog, @Nullable CatalogObject definer, Set<Integer> users) {
        Type type = Catalog.typeOf(definer);
        for (CatalogObject user : type == null ? List.<CatalogObject>of() : catalog.dependents(type.oid())) {
            addWithDependents(catalog, user, users);
        }
    }

    private static void addWithDependents(Catalog catalog, CatalogObject user, Set<Integer> users) {
        if (users.add(user.oid())) {
            addUsersOfType(catalog, user, users);
            for (CatalogObject dependent : catalog.dependents(user.oid())) {
                if (!(dependent instanceof Table table) || table.isMaterializedView() || !(user instanceof Table)) {
                    addWithDependents(catalog, dependent, users);
                }
            }
        }
    }

    private static boolean hasSql(@Nullable CatalogObject object) {
        if (object instanceof Table table && table.query() == null) {
            return !table.checks().isEmpty()
                    || table.partitionKey() != null
                    || table.columns().stream().anyMatch(column -> column.defaultValue() != null)
                    || table.indexes().stream().anyMatch(index -> !index.isPlain())
                    || table.triggers().stream().anyMatch(trigger -> trigger.when() != null);
        }
        return object instanceof Tabular
                || object instanceof Auxiliary.ExtendedStatistics
                || object instanceof Policy
                || object instanceof RewriteRule
                || (object instanceof UserRoutine routine
                        && (routine.hasStandardBody()
                                || !routine.parameterDefaults().isEmpty()))
                || (object instanceof UserType defined && defined.type() instanceof DomainType);
    }

    private void finish() {
        Map<Integer, CatalogObject> changed = new LinkedHashMap<>();
        for (Step step : steps) {
            CatalogObject holder =
                    changed.getOrDefault(step.holderOid(), context.catalog().object(step.holderOid()));
            changed.put(step.holderOid(), step.change().apply(Objects.requireNonNull(holder)));
        }
        changed.values().forEach(context.sessionCatalog()::put);
    }

    private <T extends CatalogObject> void later(T holder, Class<T> kind, UnaryOperator<T> change) {
        steps.add(new Step(holder.oid(), current -> change.apply(kind.cast(current))));
    }

    private void prepare(CatalogObject holder) {
        switch (holder) {
            case RewriteRule rule -> later(rule, RewriteRule.class, RuleBodies.rewriting(context, rule));
            case Policy policy -> preparePolicy(policy);
            case UserType domain -> prepareDomain(domain, (DomainType) domain.type());
            case UserRoutine routine -> prepareRoutine(routine);
            case Auxiliary.ExtendedStatistics statistics -> prepareStatistics(statistics);
            case Tabular relation -> prepareRelation(relation);
            default -> throw new AssertionError(holder.name() + " holds no SQL");
        }
    }

    private void preparePolicy(Policy policy) {
        AnalyzedView using = policy.using() == null ? null : Analyzer.view(context, policy.using());
        AnalyzedView check = policy.check() == null ? null : Analyzer.view(context, policy.check());
        later(
                policy,
                Policy.class,
                now -> now.withConditions(
                        using == null ? null : expressions.store(using),
                        check == null ? null : expressions.store(check)));
    }

    private void prepareRoutine(UserRoutine routine) {
        for (int n = 0; n < routine.parameters().size(); n++) {
            prepareParameter(routine, n);
        }
        if (routine.hasStandardBody()) {
            later(routine, UserRoutine.class, StandardBodies.rewriting(context, routine));
        }
    }

    private void prepareRelation(Tabular relation) {

        for (int position = 0; position < relation.columns().size(); position++) {
            prepareColumn(relation, position);
        }
        for (Trigger trigger : relation.triggers()) {
            if (trigger.when() != null) {
                AnalyzedExpression when =
                        Analyzer.triggerCondition(context, StoredExpressions.parse(trigger.when()), relation);
                later(
                        relation,
                        Tabular.class,
                        now -> now.withTrigger(trigger.withWhen(expressions.storeTriggerCondition(when, now))));
            }
        }
        if (relation.query() != null) {
            AnalyzedView query = Analyzer.view(context, relation);
            later(relation, Tabular.class, now -> now.withQuery(expressions.store(query)));
        }
        if (relation instanceof Table table) {
            prepareTable(table);
        }
    }

    private void prepareStatistics(Auxiliary.ExtendedStatistics statistics) {
        Table table = context.table(statistics.tableOid());
        List<AnalyzedExpression> keys = statistics.expressions().stream()
                .map(key -> Analyzer.statisticsKey(context, StoredExpressions.parse(key), table))
                .toList();
        later(
                statistics,
                Auxiliary.ExtendedStatistics.class,
                now -> now.with(
                        keys.stream()
                                .map(key ->
                                        expressions.store(key, context.catalog().table(table.oid())))
                                .toList(),
                        now.target()));
    }

    private void prepareParameter(UserRoutine routine, int number) {
        UserRoutine.Parameter parameter = routine.parameters().get(number);
        if (parameter.defaultSql() != null && !parameter.type().isPolymorphic()) {
            AnalyzedExpression value = Analyzer.columnDefault(
                    context,
                    Parser.parseExpression(parameter.defaultSql()),
                    parameter.name(),
                    new SizedType(parameter.type(), Type.NO_TYPMOD));
            later(
                    routine,
                    UserRoutine.class,
                    now -> now.withDefault(
                            number, expressions.store(value, null).sql()));
        }
    }

    private void prepareColumn(Tabular relation, int position) {
        StoredExpression stored = relation.columns().get(position).defaultValue();
        if (stored != null) {
            AnalyzedExpression value = expressions.analyzeValue(StoredExpressions.parse(stored), relation, position);
            later(
                    relation,
                    Tabular.class,
                    now -> now.withColumn(
                            position, now.columns().get(position).withDefault(expressions.store(value, now))));
        }
    }

    private void prepareTable(Table table) {
        if (table.partitionKey() instanceof PartitionKey key) {
            IndexExpressions analyzed = new IndexExpressions(context, table, key.keys(), null);
            later(
                    table,
                    Table.class,
                    now -> now.withPartitioning(
                            now.partitioning().withKey(key.withKeys(analyzed.store(now, key.keys())))));
        }
        for (Table.Check check : table.checks()) {
            AnalyzedExpression condition = expressions.analyzeCheck(check, table);
            later(table, Table.class, now -> now.withCheck(check.withCondition(expressions.store(condition, now))));
        }
        for (Index index : table.indexes()) {
            if (!index.isPlain()) {
                IndexExpressions analyzed = new IndexExpressions(context, table, index);
                later(
                        table,
                        Table.class,
                        now -> now.withIndex(analyzed.store(now, Objects.requireNonNull(now.index(index.oid())))));
            }
        }
    }

    private void prepareDomain(UserType domain, DomainType type) {
        StoredExpression stored = domain.rules().defaultValue();
        if (stored != null) {
            AnalyzedExpression value = expressions.analyzeDomainDefault(StoredExpressions.parse(stored), type);
            later(
                    domain,
                    UserType.class,
                    now -> now.withRules(now.rules().withDefault(expressions.store(value, null))));
        }
        for (Table.Check check : domain.rules().checks()) {
            AnalyzedExpression condition =
                    expressions.analyzeDomainCheck(StoredExpressions.parse(check.condition()), type);
            later(
                    domain,
                    UserType.class,
                    now -> now.withRules(
                            now.rules().withCheck(check.withCondition(expressions.store(condition, null)))));
        }
    }
}
