package gajah.sql.catalog.store;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code currval} and {@code lastval} remember for one session. */
public final class SessionSequences {
    /** The last value that this session got from one sequence. */
    public static final class Latest {
        private final int sequenceOid;
        private long value;

        private Latest(int sequenceOid) {
            this.sequenceOid = sequenceOid;
        }

        public int sequenceOid() {
            return sequenceOid;
        }

        public long value() {
            return value;
        }
    }

    private final Map<Integer, Latest> bySequence = new HashMap<>();
    private @Nullable Latest lastAdvanced;

    public void advanced(int sequenceOid, long value) {
        if (lastAdvanced == null || lastAdvanced.sequenceOid != sequenceOid) {
            lastAdvanced = bySequence.computeIfAbsent(sequenceOid, Latest::new);
        }
        lastAdvanced.value = value;
    }

    public void set(int sequenceOid, long value) {
        bySequence.computeIfAbsent(sequenceOid, Latest::new).value = value;
    }

    public @Nullable Latest of(int sequenceOid) {
        return bySequence.get(sequenceOid);
    }

    public @Nullable Latest lastAdvanced() {
        return lastAdvanced;
    }

    /** For DISCARD SEQUENCES. */
    public void clear() {
        bySequence.clear();
        lastAdvanced = null;
    }
}
