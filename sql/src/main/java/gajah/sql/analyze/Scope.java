package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One level of a query, and the names that its expressions can see. */
final class Scope {
    /**
     * A range as seen from some place.
     *
     * @param byColumn whether its columns are found without its name
     * @param usable false where LATERAL can see the range but may not refer to it
     */
    record Visible(Range range, boolean byColumn, boolean usable) {
        Visible(Range range) {
            this(range, true, true);
        }

        static Visible byNameOnly(Range range) {
            return new Visible(range, false, true);
        }
    }

    final Analysis analysis;
    final @Nullable Scope parent;

    /** All of this level's ranges, seen or not, so that errors can tell a hidden one from a missing one. */
    final List<Range> ranges = new ArrayList<>();

    /** The sources that an outer join may fill with NULLs. */
    final BitSet nullableSources = new BitSet();

    List<Visible> visible = List.of();

    @Nullable
    CommonTables commonTables;

    Clause clause = Clause.FROM_SUBQUERY;
    boolean hasAggregates;
    boolean callsGrouping;

    /** Set in the RETURNING list of a MERGE. */
    @Nullable
    Expr mergeAction;

    /** In a grouped or distinct select, the subqueries by their text, so that one written twice is equal to itself. */
    @Nullable
    Map<String, Expr> subqueries;

    /** Whether this level only holds a rule's OLD and NEW. */
    boolean isOfRule;

    /** Set for the action of a rule. */
    @Nullable
    RuleInput ruleInput;

    /** The sources that RETURNING reads as OLD and NEW, if a rule's action is what changes the row. */
    List<Integer> ruleVersions = List.of();

    /** Set once rules have made other statements of this level's. */
    @Nullable
    Rewritten rewritten;

    /** Those of ordered-set aggregates, which must have one value for each group. */
    final List<Expr> directArguments = new ArrayList<>();

    /** Whether the literals of the expression being analyzed may become parameters. */
    boolean sharesLiterals;

    private final Map<Integer, Source.Derived> witnesses = new HashMap<>();
    private int id = -1;
    private @Nullable Windows windows;

    Scope(Analysis analysis, @Nullable Scope parent) {
        this.analysis = analysis;
        this.parent = parent;
    }

    boolean isOutermost() {
        return parent == null || parent.isOfRule;
    }

    Scope child() {
        return new Scope(analysis, this);
    }

    /** The id of this level's select. */
    int id() {
        if (id < 0) {
            id = analysis.newId();
        }
        return id;
    }

    Windows windows() {
        if (windows == null) {
            windows = new Windows(this);
        }
        return windows;
    }

    /** For a limit or an offset, which is computed before any row is read. */
    void refuseColumns(Expr count, String construct) {
        for (Expr.ColumnRef column :
                count instanceof Expr.Constant ? Set.<Expr.ColumnRef>of() : Exprs.outerReferences(count)) {
            Range range = analysis.rangeOf(column);
            if (range != null && range.scope() == this) {
                throw new DatabaseException(
                                SqlState.INVALID_COLUMN_REFERENCE,
                                "argument of " + construct + " must not contain variables")
                        .at(analysis.position(column));
            }
        }
    }

    /** Makes a range known to this level; it is not visible yet. */
    Range add(Range range) {
        ranges.add(range);
        analysis.register(range);
        return range;
    }

    Expr expression(Expression expression, Clause place) {
        return expression(expression, place, false);
    }

    /** The caller may share literals only where no expression is compared with another. */
    Expr expression(Expression expression, Clause place, boolean shareLiterals) {
        return within(place, shareLiterals, () -> Expressions.analyze(this, expression));
    }

    /** As {@link #expression}, but a star stands for several values. */
    List<Expr> expanded(Expression expression, Clause place, boolean shareLiterals) {
        List<Range.Field> fields = fields(expression, place);
        return fields == null
                ? List.of(expression(expression, place, shareLiterals))
                : Composites.valuesOf(this, fields, expression);
    }

    /** Null unless the expression ends in a star. */
    @Nullable
    List<Range.Field> fields(Expression expression, Clause place) {
        return Written.isStar(expression)
                ? within(place, false, () -> Objects.requireNonNull(Fields.expand(this, expression)))
                : null;
    }

    private <T> T within(Clause place, boolean shareLiterals, Supplier<T> work) {
        Clause outerClause = clause;
        boolean outerSharing = sharesLiterals;
        clause = place;
        sharesLiterals = shareLiterals
                && analysis.inputs.sharesLiterals()
                && !analysis.resolver.inStoredText
                && !isInMatchedSubquery();
        T result = work.get();
        clause = outerClause;
        sharesLiterals = outerSharing;
        return result;
    }

    private boolean isInMatchedSubquery() {
        return parent != null && (parent.matchesSubqueries() || parent.isInMatchedSubquery());
    }

    boolean matchesSubqueries() {
        return subqueries != null && clause.isMatched();
    }

    /** A value that is NULL exactly where an outer join has no row of the range; null if it always has one. */
    @Nullable
    Expr witnessOf(Range range) {
        if (range.source() == Range.NO_SOURCE) {
            return witnessOfJoin(range);
        }
        if (!nullableSources.get(range.source())) {
            return null;
        }
        if (range.table() != null) {
            return SystemColumn.address(range.source());
        }
        Source.Derived marker = witnesses.computeIfAbsent(
                range.source(),
                source -> new Source.Derived(
                        analysis.newId(), Subqueries.selectOne(analysis, null, Literals.bool(true))));
        return new Expr.ColumnRef(marker.id(), 0, Types.BOOL, Type.NO_TYPMOD);
    }

    /** A join has a row wherever one of its sources has. */
    private @Nullable Expr witnessOfJoin(Range join) {
        Set<Expr> present = new LinkedHashSet<>();
        for (Range.Field field : join.fields()) {
            for (Expr.ColumnRef column : Exprs.outerReferences(field.value())) {
                Expr witness =
                        analysis.rangeOf(column) instanceof Range part && part.scope() == this ? witnessOf(part) : null;
                if (witness == null) {
                    return null;
                }
                present.add(new Expr.Test(witness, Expr.Test.Outcome.NULL, true, Types.BOOL));
            }
        }
        List<Expr.Case.When> any = present.stream()
                .map(test -> new Expr.Case.When(test, Literals.bool(true)))
                .toList();
        return any.isEmpty() ? null : new Expr.Case(any, Literals.nullOf(Types.BOOL), Types.BOOL, Type.NO_TYPMOD);
    }

    /** Joins each source that needs a witness to a row that provides it. */
    @Nullable
    Source withWitnesses(@Nullable Source from) {
        return from == null || witnesses.isEmpty() ? from : witnessed(from);
    }

    Source witnessed(Source source) {
        if (source instanceof Source.Join join) {
            return new Source.Join(join.kind(), witnessed(join.left()), witnessed(join.right()), join.condition());
        }
        Source marker = witnesses.get(((Source.Leaf) source).id());
        return marker == null ? source : new Source.Join(Source.Join.Kind.INNER, source, marker, null);
    }

    Expr condition(Expression expression, Clause place, String construct) {
        boolean share = place == Clause.WHERE || place == Clause.JOIN_CONDITION;
        return analysis.coercion.require(expression(expression, place, share), Types.BOOL, construct);
    }

    @Nullable
    Expr where(@Nullable Expression condition) {
        return condition == null ? null : condition(condition, Clause.WHERE, "WHERE");
    }

    /** Gives a node that binds a value the id of its like in another clause. */
    Expr binder(Expr expr) {
        return clause.isMatched() ? analysis.binders.unify(expr) : expr;
    }
}
