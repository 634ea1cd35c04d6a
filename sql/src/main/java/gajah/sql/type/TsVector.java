package gajah.sql.type;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** A document for text search: distinct words in byte order. */
public record TsVector(List<Lexeme> lexemes) {
    public static final int MAX_WORD_BYTES = 2046;
    public static final int MAX_POSITION = 16_383;

    /** By a weight's number. */
    public static final String WEIGHTS = "DCBA";

    private static final int WEIGHT_SHIFT = 14;
    private static final int MAX_PLACES = 256;
    private static final int MAX_BYTES = (1 << 20) - 1;

    /** A place is a position with a weight in the two bits above it. A word may have none. */
    @SuppressWarnings("ArrayRecordComponent") // never written, and vectors are compared by their type
    public record Lexeme(byte[] word, int[] places) {}

    public static int place(int position, int weight) {
        return Math.min(position, MAX_POSITION) | weight << WEIGHT_SHIFT;
    }

    public static int position(int place) {
        return place & MAX_POSITION;
    }

    public static int weight(int place) {
        return place >> WEIGHT_SHIFT;
    }

    /** Sorts the lexemes, and merges those of one word. */
    public static TsVector of(List<Lexeme> unsorted) {
        List<Lexeme> sorted = new ArrayList<>(unsorted);
        sorted.sort((left, right) -> Arrays.compareUnsigned(left.word, right.word));
        List<Lexeme> merged = new ArrayList<>();
        for (int first = 0, end = 0; first < sorted.size(); first = end) {
            byte[] word = sorted.get(first).word;
            while (end < sorted.size() && Arrays.equals(word, sorted.get(end).word)) {
                end++;
            }
            merged.add(new Lexeme(word, distinctPlaces(sorted.subList(first, end))));
        }
        TsVector vector = new TsVector(merged);
        if (vector.packedBytes() > MAX_BYTES) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "string is too long for tsvector (" + vector.packedBytes() + " bytes, max " + MAX_BYTES
                            + " bytes)");
        }
        return vector;
    }

    /** A position keeps the highest of its weights. */
    private static int[] distinctPlaces(List<Lexeme> lexemes) {
        if (lexemes.size() == 1 && lexemes.getFirst().places.length < 2) {
            return lexemes.getFirst().places;
        }
        TreeMap<Integer, Integer> byPosition = new TreeMap<>();
        for (Lexeme lexeme : lexemes) {
            for (int place : lexeme.places) {
                byPosition.merge(position(place), place, Math::max);
            }
        }
        return byPosition.values().stream()
                .limit(MAX_PLACES)
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** The room that PostgreSQL needs for the words and places, which decides its limit and its order. */
    int packedBytes() {
        int bytes = 0;
        for (Lexeme lexeme : lexemes) {
            bytes += lexeme.word.length;
            bytes += lexeme.places.length == 0 ? 0 : bytes % 2 + Short.BYTES * (1 + lexeme.places.length);
        }
        return bytes;
    }

    /** The lexemes that the query's word stands for, whatever their weights. */
    public List<Lexeme> find(TsQuery.Word wanted) {
        int first = 0;
        for (int high = lexemes.size(); first < high; ) {
            int middle = (first + high) >>> 1;
            if (Arrays.compareUnsigned(lexemes.get(middle).word, wanted.text()) < 0) {
                first = middle + 1;
            } else {
                high = middle;
            }
        }
        int end = first;
        while (end < lexemes.size() && wanted.standsFor(lexemes.get(end).word)) {
            end++;
        }
        return lexemes.subList(first, end);
    }
}
