package gajah.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code gajah sql} inside this JVM. */
@Timeout(60)
class ShellTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final ConnectionOptions database = new ConnectionOptions();
    private Conversation conversation;

    @TempDir
    Path directory;

    @BeforeEach
    void connect() throws SQLException {
        database.openOrCreate();
        PrintStream out = new PrintStream(printed, true, StandardCharsets.UTF_8);
        conversation = new Conversation(database, out, out);
    }

    @AfterEach
    void close() throws SQLException {
        conversation.close();
        database.close();
    }

    private String printed() {
        String text = printed.toString(StandardCharsets.UTF_8).replace(System.lineSeparator(), "\n");
        printed.reset();
        return text;
    }

    /** A few bytes at a time, so that every boundary is met. */
    private String play(String text) throws IOException {
        ScriptText script = new ScriptText(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)) {
            @Override
            public synchronized int read(byte[] target, int offset, int length) {
                return super.read(target, offset, Math.min(length, 3));
            }
        });
        new ScriptPlayer(conversation).play(script, "", script);
        return printed();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void everyKindOfLineEndGivesTheSameResult(String lineEnd) throws IOException {
        String script = """
                \uFEFF\\format plain
                create table t (word text); -- a comment; with a semicolon
                /* another;
                */ copy t from stdin;
                象;
                \\.
                select word || ';
                ' || $$\\q$$ from t""";
        assertThat(play(script.replace("\n", lineEnd))).isEqualTo("象;;\n\\q\n");
    }

    @Test
    void aScriptIsCutByTheRulesForStringsThatItSets() throws IOException {
        assertThat(play("""
                \\format plain
                set escape_string_warning = off;
                set standard_conforming_strings = off; select 'it\\'s; one';
                reset standard_conforming_strings; select 'two\\'; select 'three';
                """)).isEqualTo("it's; one\ntwo\\\nthree\n");
    }

    @Test
    void theFormatsKeepEveryValueApart() throws IOException {
        String query =
                "select 1.50 as n, 'NaN'::float8 as f, null as z, '' as e, E'象,\"\\n\\x1B' as t, true as b, '[1]'::jsonb as j;";
        assertThat(play(query)).isEqualTo("""
                  n   |  f  | z | e |  t   | b |  j
                ------+-----+---+---+------+---+-----
                 1.50 | NaN |   |   | 象,"+| t | [1]
                      |     |   |   | \\x1B |   |\s
                (1 row)

                """);
        assertThat(play("\\format csv\n" + query))
                .isEqualTo("n,f,z,e,t,b,j\n1.50,NaN,,\"\",\"象,\"\"\n\u001B\",t,[1]\n");
        assertThat(play("\\format json\n" + query)).isEqualTo("""
                [
                  {"n": 1.50, "f": "NaN", "z": null, "e": "", "t": "象,\\"\\n\\u001b", "b": true, "j": [1]}
                ]
                """);
    }

    @Test
    void anErrorNamesItsLineAndEndsTheScript() throws IOException {
        assertThat(play("\n\nselect 1,\n  nothing;\nselect 'unreached';"))
                .isEqualTo("line 4: ERROR:  column \"nothing\" does not exist (SQLSTATE 42703)\n    nothing;\n    ^\n");
        assertThat(play("\\dz")).isEqualTo("line 1: unknown command \\dz; \\? lists the commands\n");
    }

    @Test
    void copyUsesTheFilesOfThisMachine() throws IOException {
        Path file = Files.writeString(directory.resolve("it's from here.csv"), "\uFEFF1,one\r\n2,two");
        String name = "'" + file.toString().replace("'", "''") + "'";
        play("create table t (id int, word text);\n\\copy t from " + name + " csv\n");
        play("\\copy (select substring(word from 2) from t) to " + name + " with (format csv, header);");
        assertThat(file).hasContent("substring\nne\nwo");
        assertThat(play("\\copy missing to " + name)).contains("42P01");
        assertThat(file).hasContent("substring\nne\nwo");
    }

    @Test
    void aRestrictedDumpRunsNoCommandOnThisMachine() throws IOException {
        assertThat(
                        play(
                                "\\restrict key\n\\unrestrict key\n\\echo free\n\\restrict key\n\\unrestrict guess\n\\echo never"))
                .isEqualTo(
                        "free\nline 5: backslash commands are restricted; only \\unrestrict with the right key is allowed\n");
    }

    @Test
    void relationsAreListedAndDescribed() throws IOException {
        play(
                "create table \"Big_One\" (id int primary key, up int references \"Big_One\"); create table \"BigxOne\" (); create view v as select 1");
        assertThat(play("\\dt \"Big_\"*")).contains("Big_One", "(1 row)");
        assertThat(play("\\d")).contains("BigxOne", " view ", "(3 rows)");
        assertThat(play("\\d \"Big_One\"")).contains(" id     | integer | not null |", "Indexes:", "Referenced by:");
        assertThat(play("\\d x'); drop view v; --")).startsWith("line 1: ");
        assertThat(play("\\dv")).contains("(1 row)");
    }

    @Test
    void theShellJoinsLinesCompletesNamesAndGoesOnAfterAnError() throws Exception {
        String keys = """
                create table orders (
                amount int);
                selec;
                insert into ord\tvalues (7);
                alter role postgres password 'secret';
                select * from orders where amo\t= 7;
                quit
                """;
        Path history = directory.resolve("history");
        type(keys, history);
        assertThat(printed())
                .containsSubsequence("CREATE TABLE", "42601", "INSERT 0 1", "ALTER ROLE", "      7\n(1 row)");
        assertThat(history).content().contains("insert into orders").doesNotContain("secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"select pg_terminate_backend(pg_backend_pid());", "set datestyle = german;"})
    void theShellKeepsItsDatabaseWhenItLosesItsSession(String fatal) throws Exception {
        type(
                "create table t as select 41 as n;\nbegin;\ndelete from t;\n" + fatal + "\nselect n + 1 from t;\n",
                directory.resolve("history"));
        assertThat(printed()).containsSubsequence("DELETE 1", "This is a new session.", " 42\n(1 row)");
    }

    private void type(String keys, Path history) throws Exception {
        try (DumbTerminal terminal = new DumbTerminal(
                "test",
                "xterm",
                new ByteArrayInputStream(keys.getBytes(StandardCharsets.UTF_8)),
                OutputStream.nullOutputStream(),
                StandardCharsets.UTF_8)) {
            terminal.setSize(org.jline.terminal.Size.of(80, 24));
            new Shell(conversation, terminal, history).run();
        }
    }
}
