package gajah.sql.function;

import gajah.sql.function.text.LikeFunctions;
import gajah.sql.function.text.TextFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.CollatedRoutine;
import gajah.sql.routine.InExtension;
import gajah.sql.routine.RowSource;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Collation;
import gajah.sql.type.Environment;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Searches under a nondeterministic collation, where a part may equal a stretch of any length. Each tries them all. */
@InExtension(CollatedRoutine.VARIANTS)
public final class CollatedSearches {
    private record Stretch(int start, int end) {}

    private CollatedSearches() {}

    /** The offsets at which the stretches end that start here and equal the part. */
    private static BitSet ends(Environment environment, Collation collation, byte[] text, int start, byte[] part) {
        BitSet ends = new BitSet();
        for (int end = start; end <= text.length; end = next(text, end)) {
            environment.checkInterrupt();
            ends.set(end, collation.compare(TextFunctions.slice(text, start, end), part) == 0);
        }
        return ends;
    }

    private static int next(byte[] text, int at) {
        return at + (at < text.length ? Utf8.sequenceLength(text[at]) : 1);
    }

    /** The longest of the first stretches that are not empty. */
    private static @Nullable Stretch find(
            Environment environment, CallTypes types, byte[] text, int from, byte[] part) {
        Collation collation = CollatedCases.collation(types, "string comparison");
        for (int start = from; part.length > 0 && start < text.length; start = next(text, start)) {
            int end = ends(environment, collation, text, start, part).length() - 1;
            if (end > start) {
                return new Stretch(start, end);
            }
        }
        return null;
    }

    private static List<byte[]> split(Environment environment, CallTypes types, byte[] text, byte[] separator) {
        List<byte[]> parts = new ArrayList<>();
        int start = 0;
        while (find(environment, types, text, start, separator) instanceof Stretch found) {
            parts.add(TextFunctions.slice(text, start, found.start));
            start = found.end;
        }
        parts.add(TextFunctions.slice(text, start, text.length));
        return parts;
    }

    @Builtin({"position", "strpos"})
    public static int position(Environment environment, CallTypes types, byte[] text, byte[] part) {
        Stretch found = find(environment, types, text, 0, part);
        return part.length == 0 ? 1 : found == null ? 0 : Utf8.characters(text, 0, found.start) + 1;
    }

    @Builtin("replace")
    public static byte[] replace(Environment environment, CallTypes types, byte[] text, byte[] from, byte[] to) {
        return ArrayFunctions.join(environment, ArrayValue.of(Types.TEXT, split(environment, types, text, from)), to);
    }

    @Builtin("split_part")
    public static byte[] splitPart(
            Environment environment, CallTypes types, byte[] text, byte[] separator, int number) {
        return TextFunctions.part(split(environment, types, text, separator), number);
    }

    @Builtin("string_to_array -> text[]")
    public static ArrayValue toArray(
            Environment environment, CallTypes types, byte[] text, byte @Nullable [] separator) {
        return toArray(environment, types, text, separator, null);
    }

    @Builtin("string_to_array -> text[]")
    public static ArrayValue toArray(
            Environment environment,
            CallTypes types,
            byte[] text,
            byte @Nullable [] separator,
            byte @Nullable [] nullText) {
        ArrayValue parts = separator == null || text.length == 0
                ? ArrayFunctions.split(text, null)
                : ArrayValue.of(Types.TEXT, split(environment, types, text, separator));
        Values elements = parts.elements();
        for (int i = 0; nullText != null && i < parts.size(); i++) {
            elements.nulls[i] = CollatedCases.collation(types, "string comparison")
                            .compare((byte[]) elements.object(i), nullText)
                    == 0;
        }
        return parts;
    }

    @Builtin("string_to_table -> setof text")
    public static RowSource toRows(Environment environment, CallTypes types, byte[] text, byte @Nullable [] separator) {
        return toRows(environment, types, text, separator, null);
    }

    @Builtin("string_to_table -> setof text")
    public static RowSource toRows(
            Environment environment,
            CallTypes types,
            byte[] text,
            byte @Nullable [] separator,
            byte @Nullable [] nullText) {
        return ArrayFunctions.unnest(toArray(environment, types, text, separator, nullText));
    }

    @Builtin("hashtext")
    public static int hash(CallTypes types, byte[] text) {
        return (int) hash(types, text, 0);
    }

    @Builtin("hashtextextended")
    public static long hash(CallTypes types, byte[] text, long seed) {
        CollatedCases.collation(types, "string hashing");
        return ValueHashes.of(types.argument(0), text, seed);
    }

    @Builtin("starts_with")
    public static boolean startsWith(CallTypes types, byte[] text, byte[] prefix) {
        if (!CollatedCases.collation(types, "string comparison").isDeterministic()) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "nondeterministic collations are not supported for substring searches");
        }
        return TextFunctions.startsWith(text, prefix);
    }

    /**
     * Follows the pattern with the set of offsets that it can have reached. The text between wildcards is matched as a
     * whole.
     */
    @Builtin({"textlike", "bpcharlike(bpchar, text)", "namelike(name, text)", "like", "like(name, text)"})
    public static boolean like(Environment environment, CallTypes types, byte[] text, byte[] pattern) {
        Collation collation = CollatedCases.collation(types, "LIKE");
        BitSet reached = new BitSet();
        reached.set(0);
        int at = 0;
        while (at < pattern.length && !reached.isEmpty()) {
            ByteSink literal = new ByteSink();
            for (; at < pattern.length && pattern[at] != '%' && pattern[at] != '_'; at++) {
                literal.put(pattern[at] == '\\' ? LikeFunctions.escaped(pattern, ++at) : pattern[at]);
            }
            BitSet further = new BitSet();
            byte wildcard = literal.length() > 0 ? 0 : pattern[at++];
            for (int start = reached.nextSetBit(0);
                    start >= 0 && start <= text.length;
                    start = wildcard == '%' ? next(text, start) : reached.nextSetBit(start + 1)) {
                if (wildcard == 0) {
                    further.or(ends(environment, collation, text, start, literal.toByteArray()));
                } else {
                    further.set(wildcard == '%' ? start : next(text, start));
                }
            }
            reached = further;
        }
        return reached.get(text.length);
    }

    @Builtin({"textnlike", "bpcharnlike(bpchar, text)", "namenlike(name, text)", "notlike", "notlike(name, text)"})
    public static boolean notLike(Environment environment, CallTypes types, byte[] text, byte[] pattern) {
        return !like(environment, types, text, pattern);
    }
}
