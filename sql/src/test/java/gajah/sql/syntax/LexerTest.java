package gajah.sql.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.sql.syntax.tree.Expression.Literal;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LexerTest {
    private static List<String> values(String text) {
        TokenStream in = new TokenStream(text);
        List<String> values = new ArrayList<>();
        while (!in.atEnd()) {
            values.add(in.next().value());
        }
        return values;
    }

    @Test
    void decodesEveryKindOfString() {
        assertThat(values("'it''s' , 'a'\n -- note\n 'b' , $x$ $$ $x$ , X'1f' , N'n'"))
                .containsExactly("it's", ",", "ab", ",", " $$ ", ",", "x1f", ",", "n");
        assertThat(values("E'\\t\\'''\\101\\x41\\q\\303\\251\\uD83D\\uDC18'")).containsExactly("\t''AAqé🐘");
        assertThat(values("E'\\x4'\n'1'")).containsExactly("\u00041");
        assertThat(values("U&'d\\0061t\\+000061' U&\"!0041!!\" UESCAPE '!'")).containsExactly("data", "A!");
    }

    @Test
    void readsNumbersInEveryBase() {
        assertThat(values("1_000_000 0xFF 0o17 0b_101 1.5e-3 .5 1..2 0x1_0000_0000_0000_0000"))
                .containsExactly("1000000", "255", "15", "5", "1.5e-3", ".5", "1", "..", "2", "18446744073709551616");
    }

    @Test
    void aMinusNarrowsOnlyTheTwoSmallestIntegers() {
        assertThat(Parser.parseExpression("-2147483648"))
                .isEqualTo(new Literal(Literal.Kind.INTEGER, "-2147483648", 2));
        assertThat(((Literal) Parser.parseExpression("2147483648")).kind()).isEqualTo(Literal.Kind.BIGINT);
        assertThat(((Literal) Parser.parseExpression("-9223372036854775808")).kind())
                .isEqualTo(Literal.Kind.BIGINT);
        assertThat(((Literal) Parser.parseExpression("9223372036854775808")).kind())
                .isEqualTo(Literal.Kind.NUMERIC);
    }

    @Test
    void operatorsStopAtSignsAndComments() {
        assertThat(values("a=-1 b@-c d!=e f+/* /* nested */ */g h*--rest"))
                .containsExactly("a", "=", "-", "1", "b", "@-", "c", "d", "<>", "e", "f", "+", "g", "h", "*");
    }

    @Test
    void longNamesAreCutAtACharacterWithANotice() {
        assertThat(values("é".repeat(40))).containsExactly("é".repeat(31));
        assertThat(Parser.parseScript("select 1 as " + "a".repeat(64))
                        .getFirst()
                        .notices())
                .extracting(DatabaseException::code)
                .containsExactly("42622");
    }

    @Test
    void malformedTokensAreNamed() {
        Map.of(
                        "12abc", "trailing junk after numeric literal at or near \"12abc\"",
                        "1__0", "trailing junk after numeric literal at or near \"1__0\"",
                        "0x", "invalid hexadecimal integer at or near \"0x\"",
                        "$1a", "trailing junk after parameter at or near \"$1a\"",
                        "'abc", "unterminated quoted string at or near \"'abc\"",
                        "/* /* */", "unterminated /* comment at or near \"/* /* */\"",
                        "\"\"", "zero-length delimited identifier at or near \"\"\"\"",
                        "E'\\xc3('", "invalid byte sequence for encoding \"UTF8\": 0xc3 0x28",
                        "E'\\0'", "invalid byte sequence for encoding \"UTF8\": 0x00",
                        "U&'\\D83D'", "invalid Unicode surrogate pair")
                .forEach((text, message) ->
                        assertThatThrownBy(() -> values(text)).hasMessage(message));
    }

    @Test
    void quotesOnlyTheNamesThatNeedIt() {
        assertThat(List.of("plain_1", "name", "select", "time", "Upper", "1st", "a\"b", ""))
                .map(Keywords::quoteIdentifier)
                .containsExactly(
                        "plain_1", "name", "\"select\"", "\"time\"", "\"Upper\"", "\"1st\"", "\"a\"\"b\"", "\"\"");
    }
}
