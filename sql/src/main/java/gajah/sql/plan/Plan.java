package gajah.sql.plan;

import gajah.sql.analyze.Lookups;
import gajah.sql.catalog.store.Statistics;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Source;
import gajah.sql.type.Values;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How to run a statement. Immutable, and shared by all sessions. */
public final class Plan {
    private final Node root;
    private final List<Expr> targets;
    private final List<Node.Write> writes;
    private final List<CommonPlan> writers;
    private final IdentityHashMap<Expr, Subplan> subplans;
    private final TableFacts[] tables;
    private final Statistics statistics;
    private final long statisticsVersion;
    private final List<Predicate<Values>> assumptions;
    private final List<Switch> switches;
    private final Set<Integer> wideTableOids = new HashSet<>(0);
    private final int enabledMethods;
    private final List<Lookups> inlined;
    private final Map<Expr.Parameter, Expr.Constant> fixedParameters;
    private volatile @Nullable Object executable;

    Plan(Planning planning, Rowset rows, List<Node.Write> writes, long statisticsVersion) {
        this.writes = writes;
        this.statisticsVersion = statisticsVersion;
        root = rows.node();
        targets = List.copyOf(rows.targets());
        writers = List.copyOf(planning.commonTables.writers());
        subplans = planning.subplans.planned();
        tables = planning.tables().toArray(new TableFacts[0]);
        statistics = planning.statistics;
        assumptions = List.copyOf(planning.assumptions);
        switches = List.copyOf(planning.switches);
        for (TableFacts table : tables) {
            if (table.isWide()) {
                wideTableOids.add(table.table().oid());
            }
        }
        enabledMethods = Method.enabled(planning.context);
        fixedParameters = planning.fixedParameters;
        inlined = List.copyOf(planning.inliner.lookups);
    }

    public Node root() {
        return root;
    }

    /** The result's columns, to be computed for each row of the root. */
    public List<Expr> targets() {
        return targets;
    }

    /** The nodes whose rows the command tag counts; none for a select. */
    public List<Node.Write> writes() {
        return writes;
    }

    /** The entries of WITH that change rows. */
    public List<CommonPlan> writers() {
        return writers;
    }

    public boolean hasWideTables() {
        return !wideTableOids.isEmpty();
    }

    public boolean isWide(Source.Stored source) {
        return wideTableOids.contains(source.table().oid());
    }

    /** Whether it is right or good for only some values of its parameters, so that others may need another plan. */
    public boolean dependsOnParameters() {
        return !assumptions.isEmpty() || !switches.isEmpty() || !fixedParameters.isEmpty();
    }

    public boolean hasSubplans() {
        return !subplans.isEmpty();
    }

    /** For a subquery that is part of one of this plan's expressions. */
    public Subplan subplan(Expr subquery) {
        return Objects.requireNonNull(subplans.get(subquery));
    }

    /**
     * Whether planning again is unlikely to be worthwhile: the tables' sizes and statistics, the planner's settings and
     * the share of rows that the parameters select are all about as they were. Usually a few loads. It must be asked
     * before running a plan with values other than its hints, since those may have allowed a partial or expression
     * index.
     */
    public boolean suits(Context context, Values parameters) {
        for (TableFacts table : tables) {
            if (table.hasResized()) {
                return false;
            }
        }
        for (int i = 0; i < assumptions.size(); i++) {
            if (!assumptions.get(i).test(parameters)) {
                return false;
            }
        }
        for (int i = 0; i < switches.size(); i++) {
            if (!switches.get(i).holds(context, parameters)) {
                return false;
            }
        }
        for (int i = 0; i < inlined.size(); i++) {
            if (!inlined.get(i).isCurrent(context)) {
                return false;
            }
            inlined.get(i).authorize(context);
        }
        return (fixedParameters.isEmpty() || hasFixedValues(parameters))
                && enabledMethods == Method.enabled(context)
                && (tables.length == 0 || statistics.version() == statisticsVersion);
    }

    private boolean hasFixedValues(Values parameters) {
        for (Map.Entry<Expr.Parameter, Expr.Constant> fixed : fixedParameters.entrySet()) {
            if (!Objects.deepEquals(
                    fixed.getValue().value(),
                    parameters.boxed(fixed.getKey().index(), fixed.getKey().type()))) {
                return false;
            }
        }
        return true;
    }

    /** The executor's shared form of this plan, made on first use. Sessions that race may each make one. */
    public <T> T executable(Class<T> kind, Function<Plan, T> compiler) {
        Object known = executable;
        if (known == null) {
            known = compiler.apply(this);
            executable = known;
        }
        return kind.cast(known);
    }
}
