package gajah.sql.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Expression.Literal;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatementShapeTest {
    private final StatementShape shape = new StatementShape();

    private String key(String text) {
        assertThat(shape.scan(text)).isTrue();
        return shape.key();
    }

    @Test
    void onlyTheValuesOfLiteralsAreLeftOutOfTheKey() {
        assertThat(key("select t1 from t where a = 7 and b = 'x'"))
                .isEqualTo(key("select t1 from t where a = 0x1F and b = $$'$$"));
        assertThat(List.of(
                        "select 1",
                        "select 3000000000",
                        "select 1.0",
                        "select '1'",
                        "select -1",
                        "select t1",
                        "select t2",
                        "select \"1\"",
                        "select \"2\"",
                        "select b'0'",
                        "select b'1'",
                        "select n'a'",
                        "select n$$a$$",
                        "select -2147483648",
                        "select -2147483649",
                        "select -9223372036854775808",
                        "select -9223372036854775809"))
                .map(this::key)
                .doesNotHaveDuplicates();
    }

    @Test
    void literalsMatchTheNodesOfTheTree() {
        String text = "array['🐘', 1_0, /* 9 */ 2.50, E'a\\tb', 5000000000, 1, 2, 3, 4, 5]";
        key(text);
        List<Expression> listed = new ArrayList<>();
        for (int i = 0; i < shape.literalCount(); i++) {
            listed.add(new Literal(shape.kind(i), shape.text(i), shape.position(i)));
        }
        assertThat(listed).isEqualTo(((Expression.ArrayConstructor) Parser.parseExpression(text)).elements());
        assertThat(shape.integer(4)).isEqualTo(5_000_000_000L);
    }

    @Test
    void someTextsHaveNoShape() {
        assertThat(List.of("select $1", "select 'open", "select " + "1,".repeat(5000)))
                .noneMatch(shape::scan);
    }
}
