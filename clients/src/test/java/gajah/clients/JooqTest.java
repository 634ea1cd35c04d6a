package gajah.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jooq.impl.DSL.excluded;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.multiset;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.row;
import static org.jooq.impl.DSL.select;
import static org.jooq.impl.DSL.table;
import static org.jooq.impl.DSL.val;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.SQLDialect;
import org.jooq.codegen.GenerationTool;
import org.jooq.exception.DataAccessException;
import org.jooq.impl.DSL;
import org.jooq.meta.jaxb.Configuration;
import org.jooq.meta.jaxb.Database;
import org.jooq.meta.jaxb.Generator;
import org.jooq.meta.jaxb.Jdbc;
import org.jooq.meta.jaxb.Logging;
import org.jooq.meta.jaxb.OnError;
import org.jooq.meta.jaxb.SchemaMappingType;
import org.jooq.meta.jaxb.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
@ExtendWith(Reference.Resolver.class)
class JooqTest {
    private static final org.jooq.Table<?> AUTHORS = table(name("authors"));
    private static final org.jooq.Table<?> BOOKS = table(name("books"));
    private static final Field<Integer> AUTHOR_ID = field(name("authors", "id"), Integer.class);
    private static final Field<String> NAME = field(name("name"), String.class);
    private static final Field<String> TITLE = field(name("title"), String.class);
    private static final Field<Integer> WRITTEN_BY = field(name("author_id"), Integer.class);

    /** PostgreSQL's extensions bring more functions, most of them for its indexes and its type system. */
    private static final String EXTENSION_ROUTINES =
            "(gbt|citext|pgp_|regexp_|text|uuid_|gen_|fips_|.*_dist|.*armor|.*crypt|gist_).*"
                    + "|digest|hmac|replace|split_part|strpos|translate|min|max";

    @Test
    void generatesTheCodeThatItDoesFromPostgres(Reference postgres, @TempDir Path directory) throws Exception {
        String expected = generate(postgres.newDatabase(), directory.resolve("postgres"));
        assertThat(expected).contains("class Books extends TableImpl", "enum Format", "class Lend extends");
        for (Route route : Route.values()) {
            try (TestDatabase database = TestDatabase.open(route)) {
                Texts.assertSame(generate(database, directory.resolve(route.name())), expected);
            }
        }
    }

    private static String generate(TestDatabase database, Path target) throws Exception {
        database.withLibrary();
        GenerationTool.generate(new Configuration()
                .withLogging(Logging.ERROR)
                .withOnError(OnError.FAIL)
                .withJdbc(new Jdbc().withDriver(database.driver()).withUrl(database.url()))
                .withGenerator(new Generator()
                        .withDatabase(new Database()
                                .withName("org.jooq.meta.postgres.PostgresDatabase")
                                .withExcludes(EXTENSION_ROUTINES)
                                .withSchemata(Stream.of("public", "lending", "Audit Trail")
                                        .map(schema -> new SchemaMappingType().withInputSchema(schema))
                                        .toList()))
                        .withTarget(new Target().withDirectory(target.toString()))));
        StringBuilder code = new StringBuilder();
        try (Stream<Path> files = Files.walk(target)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                code.append(Files.readString(file));
            }
        }
        return code.toString();
    }

    @ParameterizedTest
    @EnumSource
    void nestsUpsertsAndPages(Route route) throws Exception {
        try (TestDatabase database = TestDatabase.open(route).withLibrary();
                Connection connection = database.connect()) {
            DSLContext sql = DSL.using(connection);
            assertThat(sql.dialect()).isEqualTo(SQLDialect.POSTGRES);
            sql.execute("insert into books (isbn, author_id, title) values ('1111111111', 1, 'A Child')");

            assertThat(sql.select(
                                    row(AUTHOR_ID, NAME).mapping((id, name) -> id + name.substring(0, 3)),
                                    multiset(select(TITLE)
                                                    .from(BOOKS)
                                                    .where(WRITTEN_BY.eq(AUTHOR_ID))
                                                    .orderBy(TITLE))
                                            .convertFrom(titles -> titles.map(Record1::value1)))
                            .from(AUTHORS)
                            .orderBy(AUTHOR_ID)
                            .limit(2)
                            .fetch(author -> author.value1() + author.value2()))
                    .containsExactly("1Pra[A Child, This Earth of Mankind]", "2Tab[]");
            assertThat(sql.select(TITLE)
                            .from(BOOKS)
                            .orderBy(WRITTEN_BY, TITLE)
                            .seek(1, "A Child")
                            .limit(1)
                            .fetch(TITLE))
                    .containsExactly("This Earth of Mankind");

            Field<Integer> id = field(name("id"), Integer.class);
            assertThat(sql.insertInto(AUTHORS, id, NAME)
                            .values(2, "Second")
                            .values(4, "Fourth")
                            .onConflict(id)
                            .doUpdate()
                            .set(NAME, excluded(NAME))
                            .returningResult(NAME)
                            .fetch(NAME))
                    .containsExactly("Second", "Fourth");
            assertThat(sql.mergeInto(AUTHORS)
                            .using(select(val(4).as("wanted")).asTable("source"))
                            .on(AUTHOR_ID.eq(field(name("wanted"), Integer.class)))
                            .whenMatchedThenDelete()
                            .execute())
                    .isEqualTo(1);

            sql.transaction(outer -> {
                outer.dsl().update(AUTHORS).set(NAME, "Kept").where(id.eq(2)).execute();
                assertThatThrownBy(() -> outer.dsl()
                                .transaction(
                                        inner -> inner.dsl().deleteFrom(AUTHORS).execute()))
                        .isInstanceOf(DataAccessException.class);
            });
            assertThat(sql.fetchValue(select(NAME).from(AUTHORS).where(id.eq(2))))
                    .isEqualTo("Kept");
            assertThat(sql.meta().getTables("copies").getFirst().getReferences())
                    .hasSize(1);
        }
    }
}
