package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;

/** tsvector. Its binary form is a count, then each word, a zero byte, a 16-bit count and as many places. */
final class TsVectorType extends ObjectType<TsVector> {
    TsVectorType() {
        super(TsVector.class, TypeIdentity.builtin(3614, 3643, "tsvector"), TypeCategory.USER, -1);
    }

    @Override
    TsVector parse(String text, int typmod, Environment environment) {
        return TsText.vector(text);
    }

    @Override
    void format(TsVector value, Environment environment, ByteSink out) {
        String separator = "";
        for (TsVector.Lexeme lexeme : value.lexemes()) {
            TsText.quote(lexeme.word(), out.putUtf8(separator));
            separator = " ";
            char before = ':';
            for (int place : lexeme.places()) {
                out.put(before).putDecimal(TsVector.position(place));
                before = ',';
                if (TsVector.weight(place) != 0) {
                    out.put(TsVector.WEIGHTS.charAt(TsVector.weight(place)));
                }
            }
        }
    }

    @Override
    TsVector receive(ByteReader in, int typmod) {
        List<TsVector.Lexeme> lexemes = read(in);
        for (TsVector.Lexeme lexeme : lexemes) {
            checkReceived(lexeme.word());
        }
        return TsVector.of(lexemes);
    }

    static byte[] checkReceived(byte[] word) {
        if (word.length == 0 || word.length > TsVector.MAX_WORD_BYTES) {
            throw DataErrors.invalidBinary("invalid length of a lexeme");
        }
        Utf8.validate(word, 0, word.length);
        return word;
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        out.setObject(slot, new TsVector(read(new ByteReader(bytes, offset, length))));
    }

    private static List<TsVector.Lexeme> read(ByteReader in) {
        List<TsVector.Lexeme> lexemes = new ArrayList<>();
        for (int count = in.nextInt(); count != 0; count--) {
            byte[] word = in.nextTerminated();
            int[] places = new int[in.nextUnsignedShort()];
            for (int i = 0; i < places.length; i++) {
                places[i] = in.nextUnsignedShort();
            }
            lexemes.add(new TsVector.Lexeme(word, places));
        }
        return lexemes;
    }

    @Override
    void send(TsVector value, ByteSink out) {
        out.putIntBigEndian(value.lexemes().size());
        for (TsVector.Lexeme lexeme : value.lexemes()) {
            out.put(lexeme.word()).put(0).putShortBigEndian(lexeme.places().length);
            for (int place : lexeme.places()) {
                out.putShortBigEndian(place);
            }
        }
    }

    @Override
    int compare(TsVector left, TsVector right) {
        return compareKeys(left, right);
    }

    /** Smaller vectors come first, and then those with more and later places. */
    @Override
    void appendKey(TsVector value, ByteSink out) {
        int count = value.lexemes().size();
        out.putIntBigEndian(Integer.BYTES * count + value.packedBytes()).putIntBigEndian(count);
        for (TsVector.Lexeme lexeme : value.lexemes()) {
            out.put(lexeme.places().length == 0 ? 1 : 0).put(lexeme.word()).put(0);
            out.putShortBigEndian(~lexeme.places().length);
            for (int place : lexeme.places()) {
                out.putShortBigEndian(~(TsVector.position(place) << 2 | TsVector.weight(place)));
            }
        }
    }
}
