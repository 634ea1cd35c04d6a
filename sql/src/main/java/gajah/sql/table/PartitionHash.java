package gajah.sql.table;

import gajah.sql.catalog.PartitionKey;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.function.ValueHashes;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import java.util.List;
import java.util.Objects;

/** The hash that divides a table's rows, which is PostgreSQL's. Stored rows depend on it, so it must never change. */
public final class PartitionHash {
    private static final long SEED = 0x7A5B22367996DCFDL;
    private static final long MIXER = 0x49A0F4DD15E5A8E3L;

    private PartitionHash() {}

    /** Unsigned. The slots hold the values of the table's partition key. */
    public static long of(Context context, Table table, Values values, int[] slots) {
        PartitionKey key = Objects.requireNonNull(table.partitionKey());
        long hash = 0;
        for (int n = 0; n < slots.length; n++) {
            if (!values.nulls[slots[n]]) {
                Type type = key.keys().get(n).type(table);
                int routineOid = key.hashRoutineOids().get(n);
                long part = routineOid == 0
                        ? ValueHashes.of(type, values.boxed(slots[n], type), SEED)
                        : call(context, routineOid, type, values, slots[n]);
                hash ^= part + MIXER + (hash << 54) + (hash >>> 7);
            }
        }
        return hash;
    }

    private static long call(Context context, int routineOid, Type type, Values values, int slot) {
        Values call = new Values(3);
        call.copy(0, values, slot);
        call.setLong(1, SEED);
        context.invoker(context.routine(routineOid), new CallTypes(List.of(type, Types.INT8), Types.INT8))
                .invoke(context, call, new int[] {0, 1}, 2);
        return call.nulls[2] ? 0 : call.longs[2];
    }
}
