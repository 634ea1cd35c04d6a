package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.spill.KeyTable;
import gajah.sql.type.ValueVector;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * For group keys that all come from the table of one hash join: remembers the group of each row of that table, so that
 * its key is read, encoded and looked up only once. For one thread.
 */
final class GroupMemo {
    private final int originSlot;
    private final BiConsumer<Batch, int[]> finder;
    private final Batch unknown = new Batch();
    private final int[] unknownGroups = new int[Batch.CAPACITY];

    /** By origin, one more than its group. The last stays 0, and stands for all past it. */
    private int[] groups = new int[Batch.CAPACITY];

    /** The finder does what {@link #find} does, the long way. */
    GroupMemo(int originSlot, BiConsumer<Batch, int[]> finder) {
        this.originSlot = originSlot;
        this.finder = finder;
    }

    /** Gives each row's group, or {@link KeyTable#ABSENT}. */
    void find(Batch batch, int[] found) {
        ValueVector origins = batch.vector(originSlot);
        if (origins.mayHaveNulls()) {
            finder.accept(batch, found);
            return;
        }
        int count = recall(origins.longs, batch.count(), found);
        if (count > 0) {
            finder.accept(unknown.select(batch, count), unknownGroups);
            learn(origins.longs, count, found);
        }
    }

    private int recall(long[] origins, int end, int[] found) {
        int[] known = groups;
        int count = 0;
        for (int row = 0; row < end; row++) {
            int group = known[Math.min((int) origins[row], known.length - 1)] - 1;
            found[row] = group;
            unknown.sourceRows[count] = row;
            count += group >>> 31;
        }
        return count;
    }

    private void learn(long[] origins, int count, int[] found) {
        for (int i = 0; i < count; i++) {
            int row = unknown.sourceRows[i];
            int origin = (int) origins[row];
            if (origin >= groups.length - 1) {
                groups = Arrays.copyOf(groups, 2 * origin);
            }
            found[row] = unknownGroups[i];
            groups[origin] = unknownGroups[i] + 1;
        }
    }
}
