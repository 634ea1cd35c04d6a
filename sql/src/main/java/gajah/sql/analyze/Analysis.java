package gajah.sql.analyze;

import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Tabular;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Variables;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.TokenStream;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of one run of the analyzer. */
final class Analysis {

    /** BETWEEN and IN repeat their operands, so nesting them could make a huge tree of a short text. */
    private static final int MAX_NODES_PER_CHARACTER = 64;

    private static final int FREE_NODES = 100_000;
    private static final int NODES_BETWEEN_INTERRUPT_CHECKS = 1024;

    final Context context;
    final Resolver resolver;
    final Inputs inputs;
    final Coercion coercion = new Coercion(this);
    final Binders binders = new Binders();
    final Origins origins = new Origins();

    /** What a read-only transaction refuses the statement as. */
    @Nullable
    String writeCommand;

    /** Whether the result goes to the catalog and is not run, so that a literal such as 'now' is read at once. */
    boolean isDefinition;

    /** Set where the result is to be printed and stored: calls then keep their named and left-out arguments apart. */
    boolean keepsNotation;

    /** Whether it only checks a rule's actions, which are then subject to no rules, and may change any view. */
    boolean definesRule;

    /** Those whose actions are being analyzed. */
    final Set<RewriteRule> openRules = new HashSet<>(0);

    /** The columns of relations that the text names, if it {@link #keepsNotation}. */
    final List<StoredQuery.ColumnUse> writtenColumns = new ArrayList<>(0);

    /** Also only if it {@link #keepsNotation}. */
    final Mentions mentions = new Mentions();

    void nameRelation(Object relation, QualifiedName name) {
        if (keepsNotation && !resolver.inStoredText && relation instanceof Tabular named) {
            mentions.add(name.position(), Mentions.Kind.RELATION, named, -1);
        }
    }

    /** The number counts from 1. */
    void nameColumn(int relationOid, int number, Mentions.Kind kind, int position) {
        if (keepsNotation
                && number > 0
                && !resolver.inStoredText
                && context.catalog().object(relationOid) != null) {
            writtenColumns.add(new StoredQuery.ColumnUse(relationOid, number - 1));
            if (context.catalog().object(relationOid) instanceof Tabular relation) {
                mentions.add(position, kind, relation, number - 1);
            }
        }
    }

    /** Spares the search for calls that return sets in the many statements that have none. */
    boolean sawSetCall;

    /** The OIDs of each policy being analyzed, and of the view that it applies through. */
    final Set<List<Integer>> openPolicies = new HashSet<>(0);

    /** How many security barrier views have been expanded. An inner one is done before those around it. */
    int barrierViews;

    private final IdentityHashMap<Expr, Expression> syntax = new IdentityHashMap<>();
    private final IdentityHashMap<Query, String> subqueryNames = new IdentityHashMap<>(2);
    private final Map<Integer, Range> ranges = new HashMap<>();
    private int nextId;
    private int depth;

    int queryDepth;

    /** Whether it has nested too deeply for an application's thread. */
    boolean isDeep;

    /** Whether it should fail at that point, to be begun again on an engine thread. */
    boolean leavesCallersStack;

    private long nodes;
    private long furthestPosition;

    Analysis(Context context, Inputs inputs) {
        this.context = context;
        this.inputs = inputs;
        resolver = new Resolver(context);
    }

    int newId() {
        return nextId++;
    }

    /** Counts a level of nesting. A failed analysis is thrown away, so nothing needs to leave after an error. */
    void enter() {
        if (++depth > TokenStream.MAX_DEPTH_ON_CALLERS_STACK) {
            isDeep = true;
            if (depth > TokenStream.MAX_DEPTH || leavesCallersStack) {
                throw TokenStream.tooDeep();
            }
        }
        if (++nodes % NODES_BETWEEN_INTERRUPT_CHECKS == 0) {
            context.checkInterrupt();
            if (nodes > FREE_NODES + MAX_NODES_PER_CHARACTER * furthestPosition) {
                throw new DatabaseException(SqlState.STATEMENT_TOO_COMPLEX, "statement is too complex");
            }
        }
    }

    void leave() {
        depth--;
    }

    /** Remembers what the user wrote for a node, for the positions of errors. */
    Expr written(Expr expr, Expression expression) {
        if (!resolver.inStoredText) {
            syntax.put(expr, expression);
            furthestPosition = Math.max(furthestPosition, expression.position());
        }
        return expr;
    }

    /** Gives a node the position of the one that it was made from. */
    Expr derived(Expr expr, Expr original) {
        Expression expression = syntax.get(original);
        return expression == null ? expr : written(expr, expression);
    }

    /** Where the node starts in the statement; 0 if the user did not write it. */
    int position(Expr expr) {
        Expression expression = syntax.get(expr);
        return expression == null ? 0 : Written.start(expression);
    }

    void register(Range range) {
        ranges.put(range.source(), range);
    }

    @Nullable
    Range range(int source) {
        return ranges.get(source);
    }

    void addRelation(int source, Tabular relation) {
        origins.addRelation(source, relation, resolver.openViews.isEmpty());
    }

    /** Stored text does not see those of the routine that uses it. */
    @Nullable
    Variables variables() {
        return resolver.inStoredText ? null : inputs.variables();
    }

    /** Null for a source that no name refers to. */
    @Nullable
    Range rangeOf(Expr.ColumnRef column) {
        return ranges.get(column.source());
    }

    void nameSubquery(Query query, String columnName) {
        subqueryNames.put(query, columnName);
    }

    @Nullable
    String subqueryName(Query query) {
        return subqueryNames.get(query);
    }

    /** An expression that the catalog stores as text. */
    Expr stored(String sql, @Nullable Range row) {
        Scope scope = new Scope(this, null);
        if (row != null) {
            scope.visible = List.of(new Scope.Visible(row));
        }
        return inStoredText(sql, () -> scope.expression(Parser.parseExpression(sql), Clause.CHECK));
    }

    /** Such text has no literals to share, and its positions mean nothing to the user. */
    <T> T inStoredText(String sql, Supplier<T> work) {
        boolean outer = resolver.inStoredText;
        resolver.inStoredText = true;
        furthestPosition += sql.length();
        try {
            return work.get();
        } catch (DatabaseException e) {
            throw e.with(DatabaseException.Field.POSITION, null);
        } finally {
            resolver.inStoredText = outer;
        }
    }
}
