package gajah.sql.execute;

import gajah.sql.catalog.PartitionBound;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.evaluate.Bindings;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.plan.Division;
import gajah.sql.query.Expr;
import gajah.sql.table.PartitionMap;
import gajah.sql.table.RowErrors;
import gajah.sql.table.RowReader;
import gajah.storage.Storage;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.SqlState;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapScan;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import gajah.storage.transaction.ReadView;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Tests that rows are in the partitions where they belong. */
public final class PartitionRows {
    /** A division, compiled. */
    record Sieve(PartitionMap map, Computed keys) {
        /** The number of the partition for the row that is in the frame. */
        int route(Frame frame, ByteSink scratch) {
            keys.run(frame);
            return map.route(frame.context, frame, keys.slots, scratch);
        }
    }

    private final Sieve[] sieves;
    private final int[] numbers;

    PartitionRows(List<Division.Membership> memberships, Function<List<Expr>, Computed> compiler) {
        sieves = new Sieve[memberships.size()];
        numbers = new int[sieves.length];
        for (int i = 0; i < sieves.length; i++) {
            Division division = memberships.get(i).division();
            sieves[i] = new Sieve(division.map(), compiler.apply(division.keys()));
            numbers[i] = memberships.get(i).number();
        }
    }

    /** Whether the row that is in the frame is within its table's bound, and those of all that are above it. */
    boolean isInPlace(Frame frame, ByteSink scratch) {
        for (int i = 0; i < sieves.length; i++) {
            if (sieves[i].route(frame, scratch) != numbers[i]) {
                return false;
            }
        }
        return true;
    }

    /**
     * Fails with 23514 if a row of the partition, or of one under it, is not where the current catalog would put it.
     */
    public static void requireInPlace(Context context, Table partition) {
        requireInPlace(context, Objects.requireNonNull(context.catalog().table(partition.oid())), partition);
    }

    private static void requireInPlace(Context context, Table table, Table checked) {
        for (int oid : table.childOids()) {
            context.transaction().lock(LockSpace.RELATION, oid, LockMode.ACCESS_EXCLUSIVE);
            requireInPlace(context, Objects.requireNonNull(context.catalog().table(oid)), checked);
        }
        if (table.partitionKey() == null && !allInPlace(context, table)) {
            throw RowErrors.about(
                    context,
                    table,
                    SqlState.CHECK_VIOLATION,
                    checked.partitionBound() instanceof PartitionBound.Default
                            ? "updated partition constraint for default partition \"" + checked.name()
                                    + "\" would be violated by some row"
                            : "partition constraint of relation \"" + table.name() + "\" is violated by some row");
        }
    }

    private static boolean allInPlace(Context context, Table table) {
        Storage storage = context.instance().storage();
        Heap heap = storage.heap(table.fileId());
        if (heap.pageCount() == 0) {
            return true;
        }
        FrameLayout layout = new FrameLayout();
        int first = layout.allocate(table.columns().size());
        Set<Integer> read = new TreeSet<>();
        Bindings bindings = expr -> {
            if (!(expr instanceof Expr.ColumnRef column)) {
                return -1;
            }
            read.add(column.column());
            return first + column.column();
        };
        PartitionRows bound = new PartitionRows(
                Division.memberships(context, table, 0),
                keys -> Computed.of(new ProgramBuilder(layout, bindings), keys));
        Frame frame = layout.newFrame(context);
        int[] columns = read.stream().mapToInt(Integer::intValue).toArray();
        RowReader reader = RowReader.of(storage, table, columns);
        ByteSink scratch = new ByteSink();
        try (ReadView view = context.transaction().openLatestView()) {
            HeapScan scan = heap.scan(view, 0, heap.pageCount());
            for (int count = reader.nextBatch(scan, false); count > 0; count = reader.nextBatch(scan, false)) {
                context.checkInterrupt();
                for (int row = 0; row < count; row++) {
                    for (int i = 0; i < columns.length; i++) {
                        reader.load(i, row, frame, first + columns[i]);
                    }
                    if (!bound.isInPlace(frame, scratch)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
