package gajah.sql.search;

import static gajah.sql.routine.Volatility.IMMUTABLE;
import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.TsText;
import gajah.sql.type.TsVector;
import gajah.sql.type.TsVector.Lexeme;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode;
import gajah.sql.type.json.Jsonb;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes, edits and takes apart the vectors of text search. */
public final class VectorFunctions {
    private VectorFunctions() {}

    @Builtin(value = "to_tsvector(regconfig, text) -> tsvector", volatility = IMMUTABLE)
    public static TsVector ofText(Environment environment, int configuration, String text) {
        return Language.of(configuration).vector(List.of(text), 0, environment);
    }

    @Builtin(value = "to_tsvector(text) -> tsvector", volatility = STABLE)
    public static TsVector ofTextByDefault(Context context, String text) {
        return ofText(context, QueryFunctions.current(context), text);
    }

    @Builtin(
            value = {"to_tsvector(regconfig, json) -> tsvector", "to_tsvector(regconfig, jsonb) -> tsvector"},
            volatility = IMMUTABLE)
    public static TsVector ofJson(Environment environment, int configuration, byte[] json) {
        return ofJsonParts(
                environment,
                configuration,
                json,
                Jsonb.ofString(Utf8.encode("string")).toValue());
    }

    @Builtin(
            value = {"to_tsvector(json) -> tsvector", "to_tsvector(jsonb) -> tsvector"},
            volatility = STABLE)
    public static TsVector ofJsonByDefault(Context context, byte[] json) {
        return ofJson(context, QueryFunctions.current(context), json);
    }

    @Builtin(
            value = {
                "json_to_tsvector(regconfig, json, jsonb) -> tsvector",
                "jsonb_to_tsvector(regconfig, jsonb, jsonb) -> tsvector"
            },
            volatility = IMMUTABLE)
    public static TsVector ofJsonParts(Environment environment, int configuration, byte[] json, byte[] filter) {
        Jsonb flags = Jsonb.of(filter);
        Set<String> wanted = new HashSet<>();
        for (Jsonb flag : flags.kind() == JsonNode.Kind.ARRAY ? flags.items() : List.of(flags)) {
            String name = flag.kind() == JsonNode.Kind.STRING ? Ascii.toLower(Utf8.decode(flag.string())) : "";
            if (!List.of("string", "numeric", "boolean", "key", "all").contains(name)) {
                throw DataErrors.invalidParameter("wrong flag in flag array: " + Utf8.decode(flag.toJson()))
                        .hint("The flags are \"string\", \"numeric\", \"boolean\", \"key\" and \"all\".");
            }
            wanted.add(name.equals("numeric") ? JsonNode.Kind.NUMBER.label() : name);
        }
        List<String> texts = new ArrayList<>();
        collect(JsonNode.of(json), false, wanted, texts);
        return Language.of(configuration).vector(texts, 1, environment);
    }

    @Builtin(
            value = {"json_to_tsvector(json, jsonb) -> tsvector", "jsonb_to_tsvector(jsonb, jsonb) -> tsvector"},
            volatility = STABLE)
    public static TsVector ofJsonPartsByDefault(Context context, byte[] json, byte[] filter) {
        return ofJsonParts(context, QueryFunctions.current(context), json, filter);
    }

    private static void collect(JsonNode node, boolean isKey, Set<String> wanted, List<String> texts) {
        if (!node.isScalar()) {
            int index = 0;
            for (JsonNode item : node.items()) {
                collect(item, node.kind() == JsonNode.Kind.OBJECT && index++ % 2 == 0, wanted, texts);
            }
        } else if ((wanted.contains("all")
                        || wanted.contains(isKey ? "key" : node.kind().label()))
                && node.toText() instanceof byte[] text) {
            texts.add(Utf8.decode(text));
        }
    }

    @Builtin("array_to_tsvector(text[]) -> tsvector")
    public static TsVector ofWords(ArrayValue words) {
        List<Lexeme> lexemes = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            if (!(words.boxed(i) instanceof byte[] word)) {
                throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "lexeme array may not contain nulls");
            } else if (word.length == 0) {
                throw new DatabaseException(
                        SqlState.ZERO_LENGTH_CHARACTER_STRING, "lexeme array may not contain empty strings");
            }
            lexemes.add(new Lexeme(TsText.checked(Utf8.decode(word)), new int[0]));
        }
        return TsVector.of(lexemes);
    }

    @Builtin("tsvector_to_array(tsvector) -> text[]")
    public static ArrayValue toWords(TsVector vector) {
        return ArrayValue.of(
                Types.TEXT, vector.lexemes().stream().map(Lexeme::word).toList());
    }

    @Builtin("unnest(tsvector tsvector) -> table(lexeme text, positions int2[], weights text[])")
    public static RowSource unnest(TsVector vector) {
        Rows rows = new Rows();
        for (Lexeme lexeme : vector.lexemes()) {
            rows.add(
                    lexeme.word(),
                    eachPlace(lexeme, Types.INT2, place -> (long) TsVector.position(place)),
                    eachPlace(lexeme, Types.TEXT, place ->
                            new byte[] {(byte) TsVector.WEIGHTS.charAt(TsVector.weight(place))}));
        }
        return rows;
    }

    private static @Nullable ArrayValue eachPlace(Lexeme lexeme, Type type, IntFunction<Object> value) {
        return lexeme.places().length == 0
                ? null
                : ArrayValue.of(
                        type, Arrays.stream(lexeme.places()).mapToObj(value).toList());
    }

    @Builtin({"length(tsvector)", "tsvector_length(tsvector)"})
    public static int length(TsVector vector) {
        return vector.lexemes().size();
    }

    @Builtin("strip(tsvector) -> tsvector")
    public static TsVector strip(TsVector vector) {
        return new TsVector(vector.lexemes().stream()
                .map(lexeme -> new Lexeme(lexeme.word(), new int[0]))
                .toList());
    }

    private static Lexeme changed(Lexeme lexeme, IntUnaryOperator change) {
        return new Lexeme(
                lexeme.word(), Arrays.stream(lexeme.places()).map(change).toArray());
    }

    @Builtin(value = "tsvector_concat(tsvector, tsvector) -> tsvector", operator = "||")
    public static TsVector concatenate(TsVector first, TsVector second) {
        List<Lexeme> lexemes = new ArrayList<>(first.lexemes());
        int last = lexemes.stream()
                .flatMapToInt(lexeme -> Arrays.stream(lexeme.places()))
                .map(TsVector::position)
                .max()
                .orElse(0);
        for (Lexeme lexeme : second.lexemes()) {
            lexemes.add(
                    changed(lexeme, place -> TsVector.place(last + TsVector.position(place), TsVector.weight(place))));
        }
        return TsVector.of(lexemes);
    }

    static int weightOf(long letter) {
        int weight = TsVector.WEIGHTS.indexOf(Character.toUpperCase((char) letter));
        if (weight < 0) {
            throw DataErrors.invalidParameter("unrecognized weight: \"" + (char) letter + "\"");
        }
        return weight;
    }

    @Builtin("setweight(tsvector, char) -> tsvector")
    public static TsVector weigh(TsVector vector, long letter) {
        return weighSome(vector, letter, toWords(vector));
    }

    @Builtin("setweight(tsvector, char, text[]) -> tsvector")
    public static TsVector weighSome(TsVector vector, long letter, ArrayValue words) {
        int weight = weightOf(letter);
        Predicate<Lexeme> listed = among(words);
        return new TsVector(vector.lexemes().stream()
                .map(lexeme -> listed.test(lexeme)
                        ? changed(lexeme, place -> TsVector.place(TsVector.position(place), weight))
                        : lexeme)
                .toList());
    }

    private static Predicate<Lexeme> among(ArrayValue words) {
        Set<ByteBuffer> listed = new HashSet<>();
        for (int i = 0; i < words.size(); i++) {
            if (words.boxed(i) instanceof byte[] word) {
                listed.add(ByteBuffer.wrap(word));
            }
        }
        return lexeme -> listed.contains(ByteBuffer.wrap(lexeme.word()));
    }

    @Builtin("ts_delete(tsvector, text) -> tsvector")
    public static TsVector delete(TsVector vector, byte[] word) {
        return deleteAll(vector, ArrayValue.of(Types.TEXT, List.of(word)));
    }

    @Builtin("ts_delete(tsvector, text[]) -> tsvector")
    public static TsVector deleteAll(TsVector vector, ArrayValue words) {
        return new TsVector(
                vector.lexemes().stream().filter(among(words).negate()).toList());
    }

    @Builtin("ts_filter(tsvector, char[]) -> tsvector")
    public static TsVector filter(TsVector vector, ArrayValue letters) {
        BitSet weights = new BitSet();
        for (int i = 0; i < letters.size(); i++) {
            if (!(letters.boxed(i) instanceof Long letter)) {
                throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "weight array may not contain nulls");
            }
            weights.set(weightOf(letter));
        }
        return withWeights(vector, weights);
    }

    static TsVector withWeights(TsVector vector, BitSet weights) {
        return new TsVector(vector.lexemes().stream()
                .map(lexeme -> new Lexeme(
                        lexeme.word(),
                        Arrays.stream(lexeme.places())
                                .filter(place -> weights.get(TsVector.weight(place)))
                                .toArray()))
                .filter(lexeme -> lexeme.places().length > 0)
                .toList());
    }

    @Comparisons("tsvector_(tsvector, tsvector)")
    @Builtin("tsvector_cmp(tsvector, tsvector)")
    public static int compare(TsVector left, TsVector right) {
        return Integer.signum(Types.TSVECTOR.compare(Values.ofBoxed(left), 0, Values.ofBoxed(right), 0));
    }
}
