package gajah.sql.plan;

import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.catalog.store.Statistics;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.Source;
import gajah.sql.type.Values;
import gajah.storage.heap.Heap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What all parts of one statement's planning share. */
final class Planning {
    /** Far above the ids that the analyzer gives out. */
    private static final int FIRST_OWN_SOURCE = 1 << 30;

    final Context context;
    final Folder folder;
    final Selectivity selectivity = new Selectivity(this);
    final CommonTables commonTables = new CommonTables(this);
    final Subplans subplans = new Subplans(this);
    final Inliner inliner = new Inliner(this);
    final Statistics statistics;
    /** How many of the queries being planned read columns from outside, and so may run many times. */
    int correlatedDepth;

    /** How many of those are being planned a second time, in the hope that an index finds their rows. */
    int lookupDepth;

    /** Unions of different kinds or types do not merge into one node. */
    int setOperationDepth;

    /** How many more such attempts the statement may make. Nested subqueries would multiply them. */
    int spareLookups = 64;

    /** The parameters whose hinted values the plan rests on. */
    final Map<Expr.Parameter, Expr.Constant> fixedParameters = new HashMap<>();

    final Set<Predicate<Values>> assumptions = new LinkedHashSet<>();

    final List<Switch> switches = new ArrayList<>(0);

    /** How many times the subquery that is being planned is likely to run, if it is correlated. */
    double likelyRuns = 1;

    private final Folder estimator;
    private final @Nullable Values hints;
    private final Map<Integer, TableFacts> tables = new HashMap<>();
    private final Map<Integer, Double> sourceRows = new HashMap<>();
    private final IdentityHashMap<Expr, Set<Integer>> sourcesRead = new IdentityHashMap<>();
    private final Map<Integer, List<Expr>> sourceTargets = new HashMap<>();
    private final Map<Integer, IndexTerms> terms = new HashMap<>();
    private int nextSource = FIRST_OWN_SOURCE;

    Planning(Context context, @Nullable Values hints) {
        this.context = context;
        this.hints = hints;
        folder = new Folder(context, inliner, false);
        estimator = new Folder(context, inliner, true);
        statistics = context.instance().service(CatalogStore.class).statistics();
    }

    int newSource() {
        return nextSource++;
    }

    /** A new column for the value. */
    Output output(Expr value) {
        return new Output(new Expr.ColumnRef(newSource(), 0, value.type(), value.typmod()), value);
    }

    TableFacts facts(Source.Stored source) {
        TableFacts facts = tables.get(source.id());
        if (facts == null) {
            Heap heap = context.instance().storage().heap(source.table().fileId());
            long partitionRows = 0;
            for (Source.Heir heir : !source.isSpread() ? List.<Source.Heir>of() : source.heirs()) {
                partitionRows += context.instance()
                        .storage()
                        .heap(heir.table().table().fileId())
                        .estimatedRows();
            }
            facts = new TableFacts(source.table(), heap, largePages(source.table()), statistics, partitionRows);
            tables.put(source.id(), facts);
        }
        return facts;
    }

    private int largePages(Table table) {
        return table.largeValueFileId() == 0
                ? 0
                : context.instance().storage().heap(table.largeValueFileId()).pageCount();
    }

    IndexTerms terms(Source.Stored source) {
        return terms.computeIfAbsent(source.id(), id -> new IndexTerms(this, source));
    }

    @Nullable
    TableFacts table(int source) {
        return tables.get(source);
    }

    Collection<TableFacts> tables() {
        return tables.values();
    }

    void noteRows(int source, double rows) {
        if (lookupDepth == 0) {
            sourceRows.put(source, rows);
        }
    }

    void noteTargets(int source, List<Expr> targets) {
        sourceTargets.put(source, targets);
    }

    /** The table's column that a subquery's column repeats, if it does. */
    @Nullable
    Expr origin(Expr.ColumnRef column) {
        List<Expr> targets = sourceTargets.getOrDefault(column.source(), List.of());
        return column.column() >= 0
                        && column.column() < targets.size()
                        && targets.get(column.column()) instanceof Expr.ColumnRef target
                        && tables.containsKey(target.source())
                ? target
                : null;
    }

    double rows(int source, double otherwise) {
        return sourceRows.getOrDefault(source, otherwise);
    }

    /** The sources that the expression reads, apart from those of its own subqueries. */
    Set<Integer> sources(Expr expr) {
        Set<Integer> sources = sourcesRead.get(expr);
        if (sources == null) {
            sources = Expressions.sources(Exprs.outerReferences(expr));
            sourcesRead.put(expr, sources);
        }
        return sources;
    }

    boolean reads(Expr expr, Set<Integer> sources) {
        return !Collections.disjoint(sources, sources(expr));
    }

    /** The boxed value that the expression has with the hinted parameters; null if it is NULL or unknown. */
    @Nullable
    Object likelyValue(Expr expr) {
        return bind(expr, false) instanceof Expr.Constant constant ? constant.value() : null;
    }

    /** The expression with the hinted parameters in it, for an estimate. */
    Expr withLikelyValues(Expr expr) {
        return bind(expr, false);
    }

    /** The expression with the hinted parameters in it. The plan will then suit no other values of those. */
    Expr withValues(Expr expr) {
        return bind(expr, true);
    }

    private Expr bind(Expr expr, boolean fix) {
        return (fix ? folder : estimator).foldQuietly(Exprs.replace(expr, node -> {
            if (!(node instanceof Expr.Parameter parameter) || hints == null || parameter.index() >= hints.size()) {
                return node;
            }
            Expr.Constant value =
                    new Expr.Constant(node.type(), node.typmod(), hints.boxed(parameter.index(), node.type()));
            if (fix) {
                fixedParameters.put(parameter, value);
            }
            return value;
        }));
    }

    /** The same, in slot 0. */
    @Nullable
    Values likelySlot(Expr expr) {
        Object value = likelyValue(expr);
        if (value == null) {
            return null;
        }
        Values slot = new Values(1);
        slot.setBoxed(0, value);
        return slot;
    }

    double likelyCount(@Nullable Expr count, double otherwise) {
        return count != null && likelyValue(count) instanceof Long value ? Math.max(0, value) : otherwise;
    }

    boolean allows(Method method) {
        return method.isEnabled(context);
    }

    long hashMemoryBytes() {
        return 2 * context.settings().workMemBytes();
    }
}
