package gajah.sql.type;

import java.util.Collections;
import java.util.List;

/**
 * A value of pg_snapshot or txid_snapshot.
 *
 * @param running ascending, from {@code xmin} and below {@code xmax}
 */
public record SnapshotValue(long xmin, long xmax, List<Long> running) {
    /** Whether the transaction had ended when the snapshot was taken. */
    public boolean sees(long xid) {
        return Long.compareUnsigned(xid, xmax) < 0 && Collections.binarySearch(running, xid, Long::compareUnsigned) < 0;
    }
}
