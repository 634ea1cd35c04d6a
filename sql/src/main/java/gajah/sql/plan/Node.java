package gajah.sql.plan;

import gajah.sql.catalog.Index;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import gajah.sql.table.PartitionMap;
import gajah.storage.lock.RowLockMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a plan. Lists of conditions are tested in order, and all must be true. */
public sealed interface Node {
    Estimate estimate();

    default List<Node> inputs() {
        return List.of();
    }

    /** A node with one input. */
    sealed interface Unary extends Node {
        Node input();

        @Override
        default List<Node> inputs() {
            return List.of(input());
        }
    }

    /** A node that returns the columns of one source. */
    public sealed interface Scan extends Node {
        Source.Leaf source();
    }

    /** Returns a row for each one that it changes. */
    public sealed interface Write extends Unary {
        Source.Stored table();
    }

    public record OneRow(Estimate estimate) implements Node {}

    /** With an address, it reads only the page of that one. */
    public record SeqScan(Source.Stored source, @Nullable Expr address, Estimate estimate) implements Scan {}

    /**
     * Reads some pages whole: those of a list or a range of addresses, or of a sample given by its percentage and seed.
     */
    public record PageScan(Source.Stored source, Kind kind, List<Expr> values, Estimate estimate) implements Scan {
        public enum Kind {
            LIST,
            RANGE,
            SAMPLE
        }
    }

    /** The entry tests compare keys, to spare reading some rows; a filter above it has them too. */
    public record IndexScan(
            Source.Stored source,
            Index index,
            IndexRange range,
            List<KeyTest> entryTests,
            boolean backward,
            Estimate estimate)
            implements Scan {}

    /** Returns rows in the order of the table, and perhaps more than its bitmap stands for. */
    public record BitmapScan(Source.Stored source, Bitmap bitmap, Estimate estimate) implements Scan {}

    public record FunctionScan(Source.FunctionRows source, Estimate estimate) implements Scan {}

    public record ValuesScan(Source.ValueRows source, Estimate estimate) implements Scan {}

    public record SuppliedScan(Source.SuppliedRows source, Estimate estimate) implements Scan {}

    public record CommonScan(Source.CommonScan source, CommonPlan table, Estimate estimate) implements Scan {}

    public record WorkTableScan(Source.WorkTable source, String name, List<String> columnNames, Estimate estimate)
            implements Scan {}

    public record Filter(Node input, List<Expr> conditions, Estimate estimate) implements Unary {}

    /** Tests its conditions once, before it starts its input. */
    public record Gate(Node input, List<Expr> conditions, Estimate estimate) implements Unary {}

    public record Project(Node input, List<Output> outputs, Estimate estimate) implements Unary {}

    /** Runs calls that return sets side by side, until the last has ended. */
    public record ProjectSet(Node input, List<Output> calls, Estimate estimate) implements Unary {}

    /** Reads all its input first, and keeps it for later passes. */
    public record Materialize(Node input, Estimate estimate) implements Unary {}

    public record NestedLoop(JoinKind kind, Node outer, Node inner, List<Expr> conditions, Estimate estimate)
            implements Node {
        @Override
        public List<Node> inputs() {
            return List.of(outer, inner);
        }
    }

    public record HashJoin(JoinKind kind, Node probe, Node build, JoinKeys keys, Estimate estimate) implements Node {
        @Override
        public List<Node> inputs() {
            return List.of(probe, build);
        }
    }

    /** Both inputs ascend by their keys. It keeps no unmatched inner rows. */
    public record MergeJoin(JoinKind kind, Node outer, Node inner, JoinKeys keys, Estimate estimate) implements Node {
        @Override
        public List<Node> inputs() {
            return List.of(outer, inner);
        }
    }

    /** Unless it is hashed, equal keys are adjacent in its input. With no keys it returns exactly one row. */
    public record Aggregate(Node input, boolean hashed, List<Output> keys, List<Output> aggregates, Estimate estimate)
            implements Unary {}

    /** Its input is sorted by the partition keys and then by the order keys. */
    public record WindowAggregate(
            Node input, List<Expr> partitionKeys, List<Expr> orderKeys, List<Output> calls, Estimate estimate)
            implements Unary {}

    /** Its input is in order by the first {@code presorted} keys already. */
    public record Sort(Node input, List<SortKey> keys, int presorted, Estimate estimate) implements Unary {}

    /** Keeps the first row with each key. Unless it is hashed, equal keys are adjacent in its input. */
    public record Distinct(Node input, boolean hashed, List<Expr> keys, Estimate estimate) implements Unary {}

    /** With tie keys, it goes on past the count while they stay the same. */
    public record Limit(
            Node input,
            @Nullable Expr offset,
            @Nullable Expr count,
            @Nullable List<Expr> tieKeys,
            Estimate estimate) implements Unary {}

    /** Its inputs all compute the same columns, as do those of the next two nodes. */
    public record Append(List<Node> inputs, Estimate estimate) implements Node {}

    /** INTERSECT or EXCEPT. */
    public record SetOperation(
            boolean intersect, boolean all, List<Node> inputs, List<Expr.ColumnRef> columns, Estimate estimate)
            implements Node {}

    /** Returns its first input, then runs the second on each round's rows until there are none. */
    public record RecursiveUnion(
            int commonTable, boolean all, List<Node> inputs, List<Expr.ColumnRef> columns, Estimate estimate)
            implements Node {}

    /**
     * The partitions of a table, each of which computes the table's columns; or with no map the sides of a UNION ALL.
     *
     * @param numbers each input's number in the map
     * @param prunings rule out more of them when it runs
     * @param order if not empty, each input has this order, and they are merged
     */
    public record PartitionScan(
            List<Node> inputs,
            List<Integer> numbers,
            @Nullable PartitionMap map,
            List<Pruning> prunings,
            List<SortKey> order,
            Estimate estimate)
            implements Node {}

    public record LockRows(Node input, List<Lock> locks, Recheck recheck, Estimate estimate) implements Unary {
        public record Lock(Source.Stored table, RowLockMode mode, Source.RowLock.Wait waitPolicy) {}
    }

    /** With {@code rowByRow}, each row is in the table before the next is computed. */
    public record Insert(
            Node input, Change change, @Nullable Conflict conflict, boolean rowByRow, Estimate estimate)
            implements Write {
        /** ON CONFLICT, as in {@link QueryTree.OnConflict}. With no update it does nothing. */
        public record Conflict(
                List<Index> arbiters,
                int existing,
                int excluded,
                List<Expr> conditions,
                @Nullable Change update) {}

        @Override
        public Source.Stored table() {
            return change.table();
        }
    }

    /** UPDATE or DELETE. */
    public record Update(Node input, Change change, Recheck recheck, Estimate estimate) implements Write {
        @Override
        public Source.Stored table() {
            return change.table();
        }
    }

    /** An input row has a target row if its address is not NULL. The recheck is the join's condition. */
    public record Merge(
            Node input,
            Source.Stored table,
            int newRow,
            int action,
            Expr hasSource,
            List<Clause> clauses,
            Recheck recheck,
            boolean rowByRow,
            Estimate estimate)
            implements Write {
        /** With no change it does nothing. */
        public record Clause(
                QueryTree.Merge.Match match,
                List<Expr> conditions,
                @Nullable Change change) {}
    }
}
