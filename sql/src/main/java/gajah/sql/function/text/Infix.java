package gajah.sql.function.text;

import gajah.sql.type.ValueVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A LIKE pattern of a few plain characters between two %, which is looked for in many texts. */
public final class Infix {
    /** So many offsets are tried without a branch. */
    private static final int BLOCK_BYTES = 4 * Long.BYTES;

    private final byte[] part;

    private Infix(byte[] part) {
        this.part = part;
    }

    /** Null for any other pattern. */
    public static @Nullable Infix of(byte[] pattern) {
        return LikeFunctions.isShortInfix(pattern)
                ? new Infix(Arrays.copyOfRange(pattern, 1, pattern.length - 1))
                : null;
    }

    /** Notes the rows whose text has it, or with {@code wanted} false lacks it, and returns their number. */
    public int select(ValueVector texts, int end, boolean wanted, int[] kept) {
        int distance = part.length - 1;
        long firsts = ByteSearch.everywhere(part[0]);
        long lasts = ByteSearch.everywhere(part[distance]);
        int ifLacking = wanted ? 0 : 1;
        int count = 0;
        for (int row = 0; row < end; row++) {
            if (texts.nulls[row]) {
                continue;
            }
            long span = texts.longs[row];
            byte[] bytes = texts.bytes(span);
            int from = ValueVector.offset(span);
            int to = from + ValueVector.length(span);
            int lastWord = to - distance - Long.BYTES;
            long found = 0;
            if (lastWord >= from) {
                found = ByteSearch.pairsAt(bytes, from, firsts, lasts, distance)
                        | ByteSearch.pairsAt(bytes, Math.min(from + Long.BYTES, lastWord), firsts, lasts, distance)
                        | ByteSearch.pairsAt(bytes, Math.min(from + 2 * Long.BYTES, lastWord), firsts, lasts, distance)
                        | ByteSearch.pairsAt(bytes, Math.min(from + 3 * Long.BYTES, lastWord), firsts, lasts, distance);
            }
            if (lastWord < from || (distance > 1 && found != 0)) {
                found = isIn(bytes, from, to) ? 1 : 0;
            } else if (to - distance > from + BLOCK_BYTES && found == 0) {
                found = isIn(bytes, from + BLOCK_BYTES, to) ? 1 : 0;
            }
            kept[count] = row;
            count += (int) ((found | -found) >>> 63) ^ ifLacking;
        }
        return count;
    }

    private boolean isIn(byte[] text, int from, int to) {
        int distance = part.length - 1;
        for (int at = from; ; at++) {
            at = ByteSearch.pair(text, at, to, part[0], part[distance], distance);
            if (at < 0 || distance <= 1 || Arrays.equals(text, at, at + part.length, part, 0, part.length)) {
                return at >= 0;
            }
        }
    }
}
