package gajah.sql.type;

import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Pairs of text, whose values may be NULL. Shorter keys come first. The map is never changed once it is given. */
public record Hstore(NavigableMap<byte[], byte @Nullable []> pairs) {
    public static Hstore empty() {
        return new Hstore(new TreeMap<>((left, right) -> left.length != right.length
                ? Integer.compare(left.length, right.length)
                : Arrays.compareUnsigned(left, right)));
    }

    public Hstore copy() {
        return new Hstore(new TreeMap<>(pairs));
    }

    /** While it is being built. Of two pairs with one key, the first stays. */
    public Hstore add(byte[] key, byte @Nullable [] value) {
        if (!pairs.containsKey(key)) {
            pairs.put(key, value);
        }
        return this;
    }

    public boolean has(byte[] key, byte @Nullable [] value) {
        return pairs.containsKey(key) && Arrays.equals(pairs.get(key), value);
    }
}
