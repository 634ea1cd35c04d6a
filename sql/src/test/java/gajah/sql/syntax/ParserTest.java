package gajah.sql.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import gajah.sql.syntax.tree.Definition;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.DatabaseException.Field;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ParserTest {
    private static String tree(String statement) {
        return Parser.parseScript(statement)
                .getFirst()
                .statement()
                .toString()
                .replaceAll("tokens=.*?, position=\\d+|position=\\d+|spelled=\\w+", "");
    }

    private static DatabaseException error(String script) {
        return catchThrowableOfType(DatabaseException.class, () -> Parser.parseScript(script));
    }

    private static void assertSameTrees(String... pairs) {
        for (int i = 0; i < pairs.length; i += 2) {
            assertThat(tree("select " + pairs[i])).as(pairs[i]).isEqualTo(tree("select " + pairs[i + 1]));
        }
    }

    @Test
    void operatorsBindAsInPostgres() {
        assertSameTrees(
                "a or b and not c = d", "a or (b and (not (c = d)))",
                "a = b is null", "(a = b) is null",
                "a < b like c || d + e * f ^ g", "a < (b like (c || (d + (e * (f ^ g)))))",
                "a - b - c ^ d ^ e", "(a - b) - ((c ^ d) ^ e)",
                "-a ^ b::int", "(-a) ^ (b::int)",
                "a between b and c and d", "(a between b and c) and d",
                "~ a + b || c", "(~ (a + b)) || c",
                "a * b at time zone c collate d", "a * (b at time zone (c collate d))",
                "a = not b and c", "(a = (not b)) and c",
                "1 union select 2 intersect select 3 except select 4",
                        "1 union (select 2 intersect select 3) except select 4",
                "from a join b join c on x on y", "from a join (b join c on x) on y",
                "((select 1) + 1), (((select 2)))", "(select 1) + 1, (select 2)",
                "1 and, 2 is", "1 as and, 2 as is");
    }

    @Test
    void specialSyntaxBecomesPlainCallsAndTypes() {
        assertSameTrees(
                "extract(year from d)", "pg_catalog.extract('year', d)",
                "position(a in b)", "pg_catalog.position(b, a)",
                "trim(leading x from y)", "pg_catalog.ltrim(y, x)",
                "substring(s for 2 from 1)", "pg_catalog.substring(s, 1, 2)",
                "a not like b escape c", "a !~~ pg_catalog.like_escape(b, c)",
                "t at time zone z", "pg_catalog.timezone(z, t)",
                "double precision '1', cast(x as float(10))", "'1'::pg_catalog.float8, x::pg_catalog.float4");
        assertThat(Parser.parseTypeName("char").modifiers()).containsExactly("1");
        assertThat(Parser.parseTypeName("interval day to second(3)").modifiers())
                .containsExactly("7176", "3");
        assertThat(Parser.parseTypeName("timestamp(2) with time zone[][]")).hasToString("pg_catalog.timestamptz[]");
    }

    @Test
    void olderOptionsMeanTheSameAsParenthesizedOnes() {
        assertThat(tree("copy t to stdout with csv header force quote a, b"))
                .isEqualTo(tree("copy t to stdout (format csv, header, force_quote (a, b))"));
        assertThat(tree("vacuum full analyse t")).isEqualTo(tree("vacuum (full, analyze) t"));
        assertThat(tree("select 1 into unlogged t")).isEqualTo(tree("create unlogged table t as select 1"));
    }

    @Test
    void syntaxErrorsPointAtCharacters() {
        DatabaseException error = error("select '🐘'; select 1 < 2 < 3");
        assertThat(error).hasMessage("syntax error at or near \"<\"");
        assertThat(error.field(Field.POSITION)).isEqualTo("26");
        assertThat(error("select 1 +")).hasMessage("syntax error at end of input");
        assertThat(List.of("create nonsense", "select from t where", "select * from (t)", "select a day", "drop table"))
                .allSatisfy(text -> assertThat(error(text).code()).isEqualTo("42601"));
    }

    @Test
    void whatPostgresHasIsRefusedByName() {
        Map.of(
                        "load 'x'", "LOAD",
                        "create access method m", "CREATE ACCESS METHOD",
                        "select xmlelement(name a)", "XMLELEMENT")
                .forEach((text, feature) -> {
                    assertThat(error(text).code()).isEqualTo("0A000");
                    assertThat(error(text)).hasMessage(feature + " is not supported");
                });
    }

    @Test
    void depthIsLimitedButLengthIsNot() {
        String chain = "+1".repeat(6000);
        assertThat(List.of(
                        "select " + "(".repeat(50_000) + "1" + ")".repeat(50_000),
                        "select 1" + "+1".repeat(20_000),
                        "select (1" + chain + ")" + chain,
                        "select 1" + " union select 1".repeat(20_000),
                        "select " + "not ".repeat(20_000) + "true",
                        "select from t" + " cross join t".repeat(20_000)))
                .allSatisfy(text -> assertThat(error(text).code()).isEqualTo("54001"));
        assertThat(Parser.parseScript("select a" + " or a = 1 and b".repeat(20_000) + "; values (1)"
                        + ",(1+1)".repeat(20_000) + "; select a in (1" + ",2".repeat(20_000) + ")"))
                .hasSize(3);
    }

    @Test
    void statementsKeepTheirTextOffsetAndParameters() {
        List<ParsedStatement> script =
                Parser.parseScript(" ;select $2 ; /* next */ create index on t ((a + 1)) where b > 0");
        assertThat(script).extracting(ParsedStatement::offset).containsExactly(2, 25);
        assertThat(script).extracting(ParsedStatement::highestParameter).containsExactly(2, 0);
        assertThat(script.getFirst().text()).isEqualTo("select $2");
        assertThat(((Definition.CreateIndex) script.getLast().statement())
                        .where()
                        .text())
                .isEqualTo("b > 0");
    }

    @Test
    void scriptsSplitWithoutBeingParsed() {
        for (String first : List.of(
                "select ';' 1x;", "rule (a; b);", "f() begin atomic select case when a then 1 end; end;", "begin;")) {
            assertThat(Parser.statementEnd("x;" + first + " next;", 2, true))
                    .as(first)
                    .isEqualTo(2 + first.length());
        }
        assertThat(Parser.statementEnd("select 'open; x", 0, true)).isEqualTo(15);
    }

    @Test
    void damagedStatementsFailOnlyWithSqlErrors() {
        String[] words =
                ("with c ( a ) as ( values ( 1 ) ) select distinct f ( x order by y ) filter ( where z ) over ( rows 1 preceding ) , "
                                + "array [ [ 1 ] ] , e'\\\\' , u&'a' , interval '1' day from t left join ( select 1 ) s using ( a ) limit 1 ; "
                                + "create table t ( a int default 1 not null references u on delete set null , unique ( a ) ) ; "
                                + "insert into t values ( $1 ) on conflict ( a ) do update set a [ 1 : 2 ] = 0x1 returning * ; set time zone 1")
                        .split(" ");
        assertThat(Parser.parseScript(String.join(" ", words))).hasSize(4);
        Random random = new Random(18);
        for (int round = 0; round < 5000; round++) {
            String[] damaged = words.clone();
            damaged[random.nextInt(words.length)] = words[random.nextInt(words.length)];
            String text = String.join(" ", damaged);
            DatabaseException error = error(text.substring(0, random.nextInt(text.length() + 1)));
            assertThat(error == null ? "42601" : error.code()).as(text).isIn("42601", "0A000", "42P20");
        }
    }
}
