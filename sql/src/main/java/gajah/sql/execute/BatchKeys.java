package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.query.SortKey;
import gajah.sql.spill.KeyBatch;
import gajah.sql.table.IndexKeys;
import gajah.sql.type.Type;
import gajah.sql.type.ValueVector;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;

/** Makes the keys of a batch's rows, as {@link Computed} and {@link Ordering} do for one. For one thread. */
final class BatchKeys {
    private final int[] slots;
    private final Type[] types;
    private final boolean nullsAreEqual;
    private final boolean[] descending;
    private final boolean[] nullsFirst;
    private final ValueVector[] vectors;
    private final KeyBatch keys = new KeyBatch(Batch.CAPACITY);
    private final Values scratch = new Values(1);

    private BatchKeys(BatchColumns columns, int count, boolean nullsAreEqual) {
        slots = Arrays.copyOf(columns.slots, count);
        types = columns.types.subList(0, count).toArray(new Type[0]);
        descending = new boolean[count];
        nullsFirst = new boolean[count];
        vectors = new ValueVector[count];
        this.nullsAreEqual = nullsAreEqual;
    }

    /** Of so many leading columns. */
    static BatchKeys forGroups(BatchColumns columns, int count) {
        return new BatchKeys(columns, count, true);
    }

    static BatchKeys forJoin(BatchColumns columns) {
        return new BatchKeys(columns, columns.slots.length, false);
    }

    static BatchKeys forSort(BatchColumns columns, SortKey[] order) {
        BatchKeys keys = forGroups(columns, order.length);
        for (int i = 0; i < order.length; i++) {
            keys.descending[i] = order[i].descending();
            keys.nullsFirst[i] = order[i].nullsFirst();
        }
        return keys;
    }

    /** The same object each time. */
    KeyBatch of(Batch batch) {
        batch.vectors(slots, vectors);
        keys.clear();
        for (int row = 0, count = batch.count(); row < count; row++) {
            if (append(row, keys.bytes)) {
                keys.endKey();
            } else {
                keys.endEmptyKey();
            }
        }
        return keys;
    }

    private boolean append(int row, ByteSink key) {
        for (int i = 0; i < types.length; i++) {
            ValueVector vector = vectors[i];
            if (vector.nulls[row]) {
                if (!nullsAreEqual) {
                    return false;
                }
                IndexKeys.appendNull(nullsFirst[i], key);
                continue;
            }
            if (nullsAreEqual) {
                IndexKeys.appendNotNull(key);
            }
            int start = key.length();
            long span = vector.longs[row];
            if (types[i].byValue()) {
                types[i].appendKey(vector, row, key);
            } else {
                types[i].appendStoredKey(
                        vector.bytes(span), ValueVector.offset(span), ValueVector.length(span), scratch, key);
            }
            if (descending[i]) {
                IndexKeys.invert(key, start);
            }
        }
        return true;
    }
}
