package gajah.sql.routine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The built-ins of one module, as the annotation processor wrote them down: a hash table whose buckets are string
 * constants, so that opening it builds nothing. A bucket is a run of entries, each a key, a tab and a value after one
 * character that is their length.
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
        String wanted = key.concat("\t");
        for (int at = 0; at < bucket.length(); at = end(bucket, at)) {
            if (bucket.startsWith(wanted, at + 1)) {
                return bucket.substring(at + 1 + wanted.length(), end(bucket, at));
            }
        }
        return null;
    }

    private static int end(String bucket, int entry) {
        return entry + 1 + bucket.charAt(entry);
    }

    /** What follows the prefix in each key that has it. Reads the whole index. */
    final List<String> keys(String prefix) {
        List<String> keys = new ArrayList<>();
        for (int number = 0; number < bucketCount; number++) {
            String bucket = bucket(number);
            for (int at = 0; at < bucket.length(); at = end(bucket, at)) {
                if (bucket.startsWith(prefix, at + 1)) {
                    keys.add(bucket.substring(at + 1 + prefix.length(), bucket.indexOf('\t', at + 1)));
                }
            }
        }
        return keys;
    }
}
