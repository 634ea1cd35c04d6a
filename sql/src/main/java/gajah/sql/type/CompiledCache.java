package gajah.sql.type;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The patterns and templates that a session compiled last, by their text. Threads may share it without a lock: entries
 * are immutable, and a lost one is only compiled again.
 */
public final class CompiledCache {
    private static final int CAPACITY = 32;

    private record Entry(byte[] text, int options, Object compiled) {}

    private final @Nullable Entry[] entries = new Entry[CAPACITY];
    private int nextVictim;

    public <T> @Nullable T find(Class<T> kind, byte[] text, int options) {
        for (Entry entry : entries) {
            if (entry == null) {
                break;
            }
            if (entry.options == options && kind.isInstance(entry.compiled) && Arrays.equals(entry.text, text)) {
                return kind.cast(entry.compiled);
            }
        }
        return null;
    }

    public <T> T add(byte[] text, int options, T compiled) {
        int victim = nextVictim;
        entries[victim] = new Entry(text, options, compiled);
        nextVictim = (victim + 1) % CAPACITY;
        return compiled;
    }
}
