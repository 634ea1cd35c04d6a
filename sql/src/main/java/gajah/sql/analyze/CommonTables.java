package gajah.sql.analyze;

import gajah.sql.query.CommonTable;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.WithClause;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The entries of one WITH clause. Under RECURSIVE an entry is analyzed when it is first needed. */
final class CommonTables {
    private enum State {
        WAITING,
        STARTED,
        IN_RECURSIVE_TERM,
        DONE
    }

    private static final class Entry {
        final WithClause.Entry written;
        final int id;
        State state = State.WAITING;
        List<ResultColumn> columns = List.of();

        @Nullable
        QueryTree query;

        QueryTree.@Nullable Select recursiveTerm;
        int references;
        int selfReferences;
        int selfReferencePosition;
        int workTable;

        @Nullable
        Traversal traversal;

        Entry(WithClause.Entry written, int id) {
            this.written = written;
            this.id = id;
        }

        List<ResultColumn> allColumns() {
            List<ResultColumn> all = new ArrayList<>(columns);
            if (traversal != null) {
                all.addAll(traversal.added());
            }
            return all;
        }

        Query.@Nullable SetOperation union() {
            return written.statement() instanceof Query select
                            && select.body() instanceof Query.SetOperation operation
                            && operation.kind() == Query.SetOperation.Kind.UNION
                    ? operation
                    : null;
        }
    }

    private final Scope scope;
    private final boolean recursive;
    private final Map<String, Entry> entries = new LinkedHashMap<>();

    /** In an order in which each reads only those before it. */
    private final List<Entry> finished = new ArrayList<>();

    private @Nullable Entry current;

    private CommonTables(Scope scope, boolean recursive) {
        this.scope = scope;
        this.recursive = recursive;
    }

    static void declare(Scope scope, @Nullable WithClause with) {
        if (with == null) {
            return;
        }
        CommonTables tables = new CommonTables(scope, with.recursive());
        scope.commonTables = tables;
        for (WithClause.Entry written : with.entries()) {

            if (tables.entries.put(written.name(), new Entry(written, scope.analysis.newId())) != null) {
                throw new DatabaseException(
                                SqlState.DUPLICATE_ALIAS,
                                "WITH query name \"" + written.name() + "\" specified more than once")
                        .at(written.position());
            }
        }
        tables.entries.values().forEach(tables::analyze);
    }

    /** The scope's entries, once everything that may read them has been analyzed. */
    static List<CommonTable> of(Scope scope) {
        if (scope.commonTables == null) {
            return List.of();
        }
        List<CommonTable> tables = new ArrayList<>();
        for (Entry entry : scope.commonTables.finished) {
            QueryTree query = Objects.requireNonNull(entry.query);
            Query.SetOperation union = entry.union();
            if (entry.written.materialized() instanceof Boolean materialized) {
                scope.analysis.origins.addMaterialized(entry.id, materialized);
            }
            boolean inline = entry.references <= 1
                    && entry.recursiveTerm == null
                    && !Boolean.TRUE.equals(entry.written.materialized())
                    && hasNoEffects(query);
            tables.add(new CommonTable(
                    entry.id, entry.written.name(), query, entry.recursiveTerm, union != null && union.all(), inline));
        }
        return List.copyOf(tables);
    }

    private static boolean hasNoEffects(QueryTree query) {
        return query instanceof QueryTree.Select select
                && select.locks().isEmpty()
                && Exprs.volatility(new Expr.Subquery(Expr.Subquery.Kind.EXISTS, select, Types.BOOL, Type.NO_TYPMOD))
                        != Volatility.VOLATILE;
    }

    /** Null if no WITH in sight has the name. */
    static FromClause.@Nullable Item reference(Scope scope, FromItem.Relation relation) {
        String name = relation.name().name();
        for (Scope level = scope; level != null; level = level.parent) {
            CommonTables tables = level.commonTables;
            Entry entry = tables == null ? null : tables.entries.get(name);
            if (tables != null && entry != null && (tables.recursive || entry.state == State.DONE)) {
                Source.Leaf source = tables.read(entry, relation.name().position());
                return new FromClause.Item(
                        source,
                        Range.of(scope, name, source.id(), entry.allColumns())
                                .starring(entry.columns.size())
                                .aliased(relation.alias()));
            }
        }
        return null;
    }

    private Source.Leaf read(Entry entry, int position) {
        analyze(entry);
        String name = entry.written.name();
        int id = scope.analysis.newId();
        if (entry.state == State.DONE) {
            if (entry.query instanceof QueryTree.Write && entry.columns.isEmpty()) {
                throw new DatabaseException(
                                SqlState.FEATURE_NOT_SUPPORTED,
                                "WITH query \"" + name + "\" does not have a RETURNING clause")
                        .at(position);
            }
            entry.references++;
            scope.analysis.origins.addTargets(
                    id, Objects.requireNonNull(entry.query).targets());
            return new Source.CommonScan(id, entry.id, Selects.typesOf(entry.columns));
        }
        if (entry != current) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED, "mutual recursion between WITH items is not implemented")
                    .at(entry.written.position());
        }
        if (entry.union() == null) {
            throw new DatabaseException(
                            SqlState.INVALID_RECURSION,
                            "recursive query \"" + name + "\" "
                                    + (entry.written.statement() instanceof Query
                                            ? "does not have the form non-recursive-term UNION [ALL] recursive-term"
                                            : "must not contain data-modifying statements"))
                    .at(entry.written.position());
        }
        if (entry.state == State.STARTED || entry.selfReferences++ > 0) {
            throw Recursion.misplaced(
                            name, entry.state == State.STARTED ? "within its non-recursive term" : "more than once")
                    .at(position);
        }
        entry.selfReferencePosition = position;
        entry.workTable = id;
        return new Source.WorkTable(id, entry.id, Selects.typesOf(entry.allColumns()));
    }

    private void analyze(Entry entry) {
        if (entry.state != State.WAITING) {
            return;
        }
        Entry outer = current;
        current = entry;
        entry.state = State.STARTED;
        Statement statement = entry.written.statement();
        if (statement instanceof Modification && !scope.isOutermost()) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "WITH clause containing a data-modifying statement must be at the top level")
                    .at(entry.written.position());
        }
        Query.SetOperation union = recursive ? entry.union() : null;
        QueryTree query = union == null ? null : recursiveUnion(entry, (Query) statement, union);
        if (query == null) {
            if (Traversal.isWritten(entry.written)) {
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "WITH query is not recursive")
                        .at(entry.written.position());
            }
            Scope inner = scope.child();
            query = Writes.statement(inner, statement);
            if (inner.rewritten instanceof Rewritten rewritten) {
                if (rewritten.steps().size() != 1
                        || !(rewritten.steps().getFirst() instanceof QueryTree.Write only)
                        || only.table() == ((QueryTree.Write) query).table()) {
                    throw DatabaseException.unsupported(
                            "a rule other than one unconditional DO INSTEAD change, for a statement in WITH,");
                }
                query = only;
            }
            entry.columns = renamed(entry, query.columns());
        }
        entry.query = query;
        scope.analysis.origins.addCommonColumns(entry.id, entry.columns);
        entry.state = State.DONE;
        finished.add(entry);
        current = outer;
    }

    /** Returns the first term, and leaves the recursive one in the entry. Null if the entry does not read itself. */
    private QueryTree.@Nullable Select recursiveUnion(Entry entry, Query whole, Query.SetOperation union) {
        Analysis analysis = scope.analysis;
        String name = entry.written.name();
        QueryTree.Select first = Selects.analyze(scope.child(), underWith(whole, union.left()), List.of());
        entry.columns =
                renamed(entry, SetOperations.retarget(first, first.targets()).columns());
        Traversal traversal =
                Traversal.isWritten(entry.written) ? new Traversal(scope, entry.written, entry.columns) : null;
        entry.traversal = traversal;
        entry.state = State.IN_RECURSIVE_TERM;
        QueryTree.Select term = SetOperations.side(scope, underWith(whole, union.right()));
        if (entry.selfReferences == 0) {
            return null;
        }

        Source.Combined both = SetOperations.combine(analysis, union, first, term);
        new Recursion(entry.id, name, entry.selfReferencePosition).check(whole, both.right());
        requireSameTypes(entry, first, SetOperations.columns(both));
        if (traversal == null) {
            entry.recursiveTerm = both.right();
            return both.left();
        }
        requireTraversable(entry, union, term);
        entry.columns = entry.allColumns();
        entry.traversal = null;
        entry.recursiveTerm = traversal.recursiveTerm(both.right(), entry.workTable);
        return traversal.firstTerm(both.left());
    }

    private void requireTraversable(Entry entry, Query.SetOperation union, QueryTree.Select term) {
        if (union.left().body() instanceof Query.SetOperation) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "with a SEARCH or CYCLE clause, the left side of the UNION must be a SELECT");
        }
        if (union.right().body() instanceof Query.SetOperation) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR,
                    "with a SEARCH or CYCLE clause, the right side of the UNION must be a SELECT");
        }

        Range self = scope.analysis.range(entry.workTable);
        if (self == null || self.scope().id() != term.id()) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "with a SEARCH or CYCLE clause, the recursive reference to WITH query \"" + entry.written.name()
                            + "\" must be at the top level of its right-hand SELECT");
        }
    }

    /** The recursive term was analyzed with the first term's types, so the union must not have changed them. */
    private void requireSameTypes(Entry entry, QueryTree.Select first, List<ResultColumn> overall) {
        String name = entry.written.name();

        for (int i = 0; i < overall.size(); i++) {
            ResultColumn start = entry.columns.get(i);
            ResultColumn end = overall.get(i);
            if (start.type().bare() == end.type().bare() && !start.type().equals(end.type())) {
                throw new DatabaseException(
                        SqlState.COLLATION_MISMATCH,
                        "recursive query \"" + name + "\" column " + (i + 1)
                                + " has another collation in its non-recursive term than overall");
            }
            if (!start.type().equals(end.type()) || start.typmod() != end.typmod()) {
                throw new DatabaseException(
                                SqlState.DATATYPE_MISMATCH,
                                "recursive query \"" + name + "\" column " + (i + 1) + " has type "
                                        + start.type().displayName(start.typmod()) + " in non-recursive term but type "
                                        + end.type().displayName(end.typmod()) + " overall")
                        .hint("Cast the output of the non-recursive term to the correct type.")
                        .at(scope.analysis.position(first.targets().get(i)));
            }
        }
    }

    /** Each term gets its own copy of a WITH that stands before both. */
    private static Query underWith(Query whole, Query term) {
        if (whole.with() == null) {
            return term;
        }
        WithClause with = whole.with();
        if (term.with() != null) {
            List<WithClause.Entry> both = new ArrayList<>(with.entries());
            both.addAll(term.with().entries());
            if (both.stream().map(WithClause.Entry::name).distinct().count() < both.size()) {
                throw DatabaseException.unsupported("one name in the WITH of a recursive query and of its term")
                        .at(term.with().position());
            }
            with = new WithClause(with.recursive() || term.with().recursive(), both, with.position());
        }
        return new Query(
                with, term.body(), term.orderBy(), term.limit(), term.offset(), term.withTies(), term.locking());
    }

    private static List<ResultColumn> renamed(Entry entry, List<ResultColumn> columns) {
        List<String> names = entry.written.columns();
        if (names.size() > columns.size()) {
            throw new DatabaseException(
                            SqlState.INVALID_COLUMN_REFERENCE,
                            "WITH query \"" + entry.written.name() + "\" has " + columns.size()
                                    + " columns available but " + names.size() + " columns specified")
                    .at(entry.written.position());
        }
        List<ResultColumn> renamed = new ArrayList<>(columns);
        for (int i = 0; i < names.size(); i++) {
            renamed.set(i, columns.get(i).withName(names.get(i)));
        }
        return renamed;
    }
}
