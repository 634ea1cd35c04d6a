package gajah.sql.routine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The built-ins of one module, as the annotation processor wrote them down: a hash table whose buckets are string
 * constants, so that opening it builds nothing. A bucket is a run of entries, each a newline, a key, a tab and a value.
 *
 * <pre>
 * f NAME, o SYMBOL, v NAME   the OIDs of the functions, operators or view, with spaces between
 * x EXTENSION                likewise, of the functions of an extension
 * c SOURCE TARGET            the cast's context, and its routine's OID if it has one
 * r OID                      a routine, as {@link IndexedRoutine} reads it
 * </pre>
 */
public abstract class BuiltinIndex {
    private final int bucketCount;

    protected BuiltinIndex(int bucketCount) {
        this.bucketCount = bucketCount;
    }

    protected abstract String bucket(int number);

    /** The invoker of a method, by its class's number in this index and its own number in that class. */
    protected abstract Invoker invoker(int owner, int method, CallTypes types);

    final @Nullable String find(String key) {
        String bucket = bucket(Math.floorMod(key.hashCode(), bucketCount));
        int at = bucket.indexOf("\n" + key + "\t");
        if (at < 0) {
            return null;
        }
        int start = at + key.length() + 2;
        int end = bucket.indexOf('\n', start);
        return bucket.substring(start, end < 0 ? bucket.length() : end);
    }

    /** What follows the prefix in each key that has it. Reads the whole index. */
    final List<String> keys(String prefix) {
        List<String> keys = new ArrayList<>();
        for (int number = 0; number < bucketCount; number++) {
            for (String entry : bucket(number).split("\n", -1)) {
                if (entry.startsWith(prefix)) {
                    keys.add(entry.substring(prefix.length(), entry.indexOf('\t')));
                }
            }
        }
        return keys;
    }
}
