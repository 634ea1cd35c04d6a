package gajah.sql.function.extension;

import gajah.sql.function.text.CharacterFunctions;
import gajah.sql.type.Environment;
import gajah.sql.type.TsQueryType;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.Utf8;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;

/**
 * The groups of three characters in a text's words, each in lower case with two spaces before it and one after. A
 * trigram is three bytes in an int; one with a longer character is the low bytes of a checksum, as in PostgreSQL.
 */
public final class Trigrams {
    /** Makes the order of the ints that of signed bytes. */
    private static final int SIGNS = 0x808080;

    private static final int LENGTH = 3;

    private int[] inOrder = new int[16];
    private int count;
    private final BitSet wordStarts = new BitSet();

    private Trigrams() {}

    public static Trigrams of(byte[] text) {
        return read(text, false);
    }

    /** Those that every text has which matches the LIKE pattern. */
    public static Trigrams ofPattern(byte[] pattern) {
        return read(pattern, true);
    }

    private static Trigrams read(byte[] text, boolean isPattern) {
        Trigrams trigrams = new Trigrams();
        int[] letters = Utf8.decode(CharacterFunctions.lower(text)).codePoints().toArray();
        int[] word = new int[letters.length + LENGTH];
        int length = 0;
        boolean afterWildcard = false;
        for (int i = 0; i <= letters.length; i++) {
            boolean escaped = isPattern && i + 1 < letters.length && letters[i] == '\\';
            i += escaped ? 1 : 0;
            int letter = i < letters.length ? letters[i] : ' ';
            if (Character.isAlphabetic(letter) || Ascii.isDigit(letter)) {
                while (length < LENGTH - 1 && !afterWildcard) {
                    word[length++] = ' ';
                }
                word[length++] = letter;
                continue;
            }
            afterWildcard = isPattern && !escaped && (letter == '%' || letter == '_');
            if (length > 0 && !afterWildcard) {
                word[length++] = ' ';
            }
            trigrams.addWord(word, length);
            length = 0;
        }
        return trigrams;
    }

    private void addWord(int[] word, int length) {
        wordStarts.set(count);
        for (int i = 0; i + LENGTH <= length; i++) {
            int packed = word[i] << 16 | word[i + 1] << 8 | word[i + 2];
            if ((word[i] | word[i + 1] | word[i + 2]) > Byte.MAX_VALUE) {
                packed = Integer.reverseBytes(TsQueryType.checksum(Utf8.encode(new String(word, i, LENGTH)))) >>> 8;
            }
            inOrder = count < inOrder.length ? inOrder : Arrays.copyOf(inOrder, 2 * count);
            inOrder[count++] = packed ^ SIGNS;
        }
        wordStarts.set(count);
    }

    /** Ascending. */
    public int[] distinct() {
        int[] sorted = Arrays.copyOf(inOrder, count);
        Arrays.sort(sorted);
        int kept = 0;
        for (int trigram : sorted) {
            if (kept == 0 || sorted[kept - 1] != trigram) {
                sorted[kept++] = trigram;
            }
        }
        return Arrays.copyOf(sorted, kept);
    }

    public static String show(int trigram) {
        int bytes = trigram ^ SIGNS;
        String text = new String(new int[] {bytes >> 16, bytes >> 8 & 0xFF, bytes & 0xFF}, 0, LENGTH);
        return text.matches("[ a-zA-Z0-9]*") ? text : "0x" + HexFormat.of().toHexDigits(bytes, 2 * LENGTH);
    }

    private static float ratio(int common, int first, int second) {
        return common == 0 ? 0 : (float) common / (first + second - common);
    }

    public float similarity(Trigrams other) {
        int[] own = distinct();
        int[] others = other.distinct();
        int common = 0;
        for (int trigram : own) {
            common += Arrays.binarySearch(others, trigram) >= 0 ? 1 : 0;
        }
        return ratio(common, own.length, others.length);
    }

    /**
     * The greatest similarity to a stretch of the text, which only ever moves forward. A strict one is made of whole
     * words.
     */
    public float similarityWithin(Trigrams text, boolean strict, Environment environment) {
        int[] own = distinct();
        Map<Integer, Integer> lastSeen = new HashMap<>();
        float best = 0;
        int first = strict ? 0 : -1;
        int common = 0;
        for (int last = 0; last < text.count; last++) {
            boolean wanted = Arrays.binarySearch(own, text.inOrder[last]) >= 0;
            first = first < 0 && wanted ? last : first;
            if (first >= 0 && lastSeen.put(text.inOrder[last], last) == null && wanted) {
                common++;
            }
            if (strict ? !text.wordStarts.get(last + 1) : !wanted) {
                continue;
            }
            environment.checkInterrupt();
            float current = -1;
            int from = first;
            for (int start = from, shared = common, size = lastSeen.size(); start <= last; start++) {
                if ((!strict || text.wordStarts.get(start)) && ratio(shared, own.length, size) > current) {
                    current = ratio(shared, own.length, size);
                    first = start;
                    common = shared;
                }
                if (Objects.equals(lastSeen.get(text.inOrder[start]), start)) {
                    size--;
                    shared -= Arrays.binarySearch(own, text.inOrder[start]) >= 0 ? 1 : 0;
                }
            }
            for (; from < first; from++) {
                lastSeen.remove(text.inOrder[from], from);
            }
            best = Math.max(best, current);
        }
        return best;
    }
}
