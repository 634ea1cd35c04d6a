package gajah.sql.search;

import gajah.sql.function.text.CharacterFunctions;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Environment;
import gajah.sql.type.TsVector;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A text search configuration, with the dictionary that it has for words of letters. Other tokens go to the simple one.
 */
public enum Language {
    SIMPLE(3748, 3765),
    ENGLISH(13283, 13282);

    private static final int MAX_STEMMED_BYTES = 1000;

    private static final String OF_POSTGRES =
            " arabic armenian basque catalan danish dutch estonian finnish french german greek"
                    + " hindi hungarian indonesian irish italian lithuanian nepali norwegian portuguese romanian russian serbian"
                    + " spanish swedish tamil turkish yiddish ";

    /** A token, with the position and the lexeme that it gives. A stop word has only the position. */
    @SuppressWarnings("ArrayRecordComponent") // never written or compared
    record Word(Token token, int position, byte @Nullable [] lexeme) {}

    final int configurationOid;
    final int dictionaryOid;

    Language(int configurationOid, int dictionaryOid) {
        this.configurationOid = configurationOid;
        this.dictionaryOid = dictionaryOid;
    }

    int oid(boolean ofDictionary) {
        return ofDictionary ? dictionaryOid : configurationOid;
    }

    String sqlName(boolean ofDictionary) {
        return name().toLowerCase(Locale.ROOT) + (ofDictionary && this != SIMPLE ? "_stem" : "");
    }

    /** The input of regconfig and regdictionary. */
    public static int oidOf(QualifiedName name, boolean ofDictionary) {
        boolean builtIn = name.schema() == null || name.schema().equals("pg_catalog");
        for (Language language : values()) {
            if (builtIn && language.sqlName(ofDictionary).equals(name.name())) {
                return language.oid(ofDictionary);
            }
        }
        String described = describe(ofDictionary) + "\"" + name + "\"";
        throw builtIn && OF_POSTGRES.contains(" " + name.name().replace("_stem", "") + " ")
                ? DatabaseException.unsupported(described)
                : new DatabaseException(SqlState.UNDEFINED_OBJECT, described + " does not exist");
    }

    public static @Nullable String nameOf(int oid, boolean ofDictionary) {
        return find(oid, ofDictionary) instanceof Language language ? language.sqlName(ofDictionary) : null;
    }

    static @Nullable Language find(int oid, boolean ofDictionary) {
        for (Language language : values()) {
            if (language.oid(ofDictionary) == oid) {
                return language;
            }
        }
        return null;
    }

    static Language require(int oid, boolean ofDictionary) {
        if (find(oid, ofDictionary) instanceof Language language) {
            return language;
        }
        throw new DatabaseException(
                SqlState.UNDEFINED_OBJECT,
                describe(ofDictionary) + "with OID " + Integer.toUnsignedString(oid) + " does not exist");
    }

    static Language of(int configurationOid) {
        return require(configurationOid, false);
    }

    private static String describe(boolean dictionary) {
        return dictionary ? "text search dictionary " : "text search configuration ";
    }

    Language dictionaryFor(Token.Kind kind) {
        return kind.isOfLanguage() ? this : SIMPLE;
    }

    /** Null for a stop word. */
    byte @Nullable [] lexeme(String token) {
        byte[] lower = CharacterFunctions.lower(Utf8.encode(token));
        if (this == SIMPLE || lower.length == 0 || lower.length > MAX_STEMMED_BYTES) {
            return lower.length == 0 ? null : lower;
        }
        String word = Utf8.decode(lower);
        return EnglishStemmer.isStopWord(word) ? null : Utf8.encode(EnglishStemmer.stem(word));
    }

    /** One for each token. Those that are not indexed have the position of the last that was. */
    List<Word> read(String text, Environment environment) {
        List<Word> words = new ArrayList<>();
        int position = 0;
        for (Token token : Tokenizer.split(text, environment)) {
            byte[] lexeme =
                    token.kind().isIndexed() ? dictionaryFor(token.kind()).lexeme(token.text()) : null;
            if (lexeme != null && lexeme.length > TsVector.MAX_WORD_BYTES) {
                environment.remark("word is too long to be indexed");
                lexeme = null;
            } else if (token.kind().isIndexed()) {
                position++;
            }
            words.add(new Word(token, position, lexeme));
        }
        return words;
    }

    /** A position is left free between two texts, so that no phrase spans them. */
    TsVector vector(List<String> texts, int gap, Environment environment) {
        List<TsVector.Lexeme> lexemes = new ArrayList<>();
        int before = 0;
        for (String text : texts) {
            int count = lexemes.size();
            List<Word> words = read(text, environment);
            for (Word word : words) {
                if (word.lexeme() != null) {
                    lexemes.add(new TsVector.Lexeme(
                            word.lexeme(), new int[] {TsVector.place(before + word.position(), 0)}));
                }
            }
            before += (words.isEmpty() ? 0 : words.getLast().position()) + (lexemes.size() > count ? gap : 0);
        }
        return TsVector.of(lexemes);
    }
}
