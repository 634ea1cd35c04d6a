package gajah.sql.query;

import gajah.sql.catalog.Table;
import gajah.sql.catalog.View;
import gajah.sql.type.Type;
import gajah.storage.lock.RowLockMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where rows come from. A source may refer to the columns of sources on its left (LATERAL) and of outer queries;
 * {@link Exprs#outerReferences(Source)} lists them.
 */
public sealed interface Source {
    /** A source with columns of its own, which a {@link Expr.ColumnRef} names by this id. */
    sealed interface Leaf extends Source {
        int id();
    }

    /**
     * A table. Its columns are numbered as in {@link Table#columns}, dropped ones included.
     *
     * @param heirs for the target of an UPDATE or DELETE, the descendants that are changed too; for any use of a
     *     partitioned table, all tables under it
     * @param isHeir whether it is one of those, so that its statement triggers do not fire
     */
    record Stored(
            int id, Table table, String alias, @Nullable Instead instead, List<Heir> heirs, boolean isHeir)
            implements Leaf {
        public Stored(int id, Table table, String alias) {
            this(id, table, alias, null);
        }

        public Stored(int id, Table table, String alias, @Nullable Instead instead) {
            this(id, table, alias, instead, List.of(), false);
        }

        /**
         * Whether it is an inheritance parent that is read and changed as one with its children, and so is its own
         * first heir.
         */
        public boolean isFamily() {
            return !heirs.isEmpty() && heirs.getFirst().table().table().oid() == table.oid();
        }

        /** Whether each of its rows is one of an heir's. */
        public boolean isSpread() {
            return table.partitionKey() != null || isFamily();
        }
    }

    /**
     * A table that inherits from a statement's target. Its rules read the source {@code newRow}.
     *
     * @param positions where it has each of the target's columns
     */
    record Heir(
            Stored table,
            int newRow,
            List<Integer> positions,
            List<QueryTree.Assignment> generated,
            List<QueryTree.Check> checks) {}

    /**
     * Set only on the target of a write that goes to a view's INSTEAD OF triggers. The table then has the view's OID,
     * name and columns but no file, and its rows are those of the query.
     */
    record Instead(View view, QueryTree.Select rows) {}

    /** A subquery or a view. */
    record Derived(int id, QueryTree.Select query) implements Leaf {}

    /**
     * A function or a system view. A call that returns a set gives its rows; any other expression gives one row. The
     * types include that of the ordinality column, which comes last.
     */
    record FunctionRows(int id, Expr call, List<Type> types, boolean ordinality) implements Leaf {}

    /** VALUES. Each cell has its column's type. */
    record ValueRows(int id, List<List<Expr>> rows, List<Type> types) implements Leaf {}

    /** The rows of the {@code RowSource} that the caller passes as parameter 0, and closes. */
    record SuppliedRows(int id, List<Type> types) implements Leaf {}

    /** Both sides have the same column types. */
    record Combined(int id, Combined.Kind kind, boolean all, QueryTree.Select left, QueryTree.Select right)
            implements Leaf {
        public enum Kind {
            UNION,
            INTERSECT,
            EXCEPT
        }
    }

    /** Reads the {@link CommonTable} of that id, which this query or an outer one declares. */
    record CommonScan(int id, int commonTable, List<Type> types) implements Leaf {}

    /** Inside the recursive term of a {@link CommonTable}: the rows of its previous round. */
    record WorkTable(int id, int commonTable, List<Type> types) implements Leaf {}

    /** A comma or a cross join is an inner join with no condition. USING has become a condition. */
    record Join(
            Join.Kind kind,
            Source left,
            Source right,
            @Nullable Expr condition) implements Source {
        public enum Kind {
            INNER,
            LEFT,
            RIGHT,
            FULL
        }
    }

    /** FOR UPDATE and its kin, on one {@link Stored} source of the select that lists it. */
    record RowLock(int source, RowLockMode mode, Wait waitPolicy) {
        /** In rising order of precedence, when several clauses name one table. */
        public enum Wait {
            WAIT,
            SKIP_LOCKED,
            NOWAIT
        }
    }
}
