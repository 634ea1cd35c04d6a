package gajah.sql.function.aggregate;

import gajah.sql.routine.Builtin;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.RecordValue;
import gajah.sql.type.codec.DataErrors;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Places a hypothetical row among the rows of a group. */
public final class HypotheticalRanks {
    private HypotheticalRanks() {}

    /** For each key, {@code order} has a or d for its direction, and then f or l for where its NULLs go. */
    @Builtin("pg_rows_before(record[], record, text, bool, bool) -> int8")
    public static long countBefore(
            @Nullable ArrayValue rows, RecordValue row, byte[] order, boolean orTies, boolean distinct) {
        Comparator<RecordValue> comparator = (left, right) -> RecordValue.compare(left, right, (type, key) -> {
            boolean anyNull = left.fields().nulls[key] || right.fields().nulls[key];
            boolean reversed = anyNull ? order[2 * key + 1] == 'f' : order[2 * key] == 'd';
            return (reversed ? -1 : 1) * Integer.signum(type.compareNullsLast(left.fields(), key, right.fields(), key));
        });
        if (order.length != 2 * row.size()) {
            throw DataErrors.invalidParameter("each key needs an order");
        }
        Collection<RecordValue> before = distinct ? new TreeSet<>(comparator) : new ArrayList<>();
        for (int i = 0; rows != null && i < rows.size(); i++) {
            if (rows.boxed(i) instanceof RecordValue other && comparator.compare(other, row) < (orTies ? 1 : 0)) {
                before.add(other);
            }
        }
        return before.size();
    }
}
