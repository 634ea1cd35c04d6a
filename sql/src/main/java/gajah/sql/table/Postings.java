package gajah.sql.table;

import java.util.List;

/** The addresses of some index entries, ascending. For one thread. */
public interface Postings {
    long END = Long.MAX_VALUE;

    /** The first address that is not below the target, or {@link #END}. Targets never fall. */
    long advance(long target);

    /** Those that all of the parts have; there is at least one part. */
    static Postings intersection(List<Postings> parts) {
        return target -> {
            long candidate = target;
            for (int agreeing = 0, next = 0;
                    agreeing < parts.size() && candidate != END;
                    next = (next + 1) % parts.size()) {
                long found = parts.get(next).advance(candidate);
                agreeing = found == candidate ? agreeing + 1 : 1;
                candidate = found;
            }
            return candidate;
        };
    }
}
