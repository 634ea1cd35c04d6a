package gajah.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import liquibase.CatalogAndSchema;
import liquibase.Liquibase;
import liquibase.database.Database;
import liquibase.database.DatabaseFactory;
import liquibase.diff.DiffGeneratorFactory;
import liquibase.diff.compare.CompareControl;
import liquibase.diff.output.DiffOutputControl;
import liquibase.diff.output.changelog.DiffToChangeLog;
import liquibase.resource.ClassLoaderResourceAccessor;
import liquibase.serializer.core.yaml.YamlChangeLogSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
@ExtendWith(Reference.Resolver.class)
class LiquibaseTest {
    private static Database open(TestDatabase database) throws Exception {
        return DatabaseFactory.getInstance()
                .openDatabase(
                        database.url(),
                        null,
                        null,
                        database.driver(),
                        null,
                        null,
                        null,
                        new ClassLoaderResourceAccessor());
    }

    @ParameterizedTest
    @EnumSource
    void updatesRollsBackAndDropsAll(Route route) throws Exception {
        try (TestDatabase database = TestDatabase.open(route);
                Liquibase liquibase =
                        new Liquibase("changelog.yaml", new ClassLoaderResourceAccessor(), open(database))) {
            assertThat(liquibase.getDatabase().getShortName()).isEqualTo("postgresql");
            liquibase.update();
            assertThat(database.run("select * from roster")).containsExactly("nobody|10");
            liquibase.rollback("first", "");
            assertThat(database.run("select name, to_regclass('roster') from people"))
                    .containsExactly("nobody|");
            liquibase.update();
            liquibase.dropAll();
            assertThat(database.run("select relname from pg_class where relnamespace = 2200"))
                    .isEmpty();
        }
    }

    @Test
    void generatesTheChangeLogThatItDoesFromPostgres(Reference postgres) throws Exception {
        try (TestDatabase database = TestDatabase.open(Route.EMBEDDED)) {
            Texts.assertSame(
                    changeLog(database.withLibrary()),
                    changeLog(postgres.newDatabase().withLibrary()));
        }
    }

    /** Its change sets, in sorted order and without their ids. */
    private static String changeLog(TestDatabase database) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Database opened = open(database)) {
            CatalogAndSchema schema = new CatalogAndSchema(null, "public");
            CompareControl compared = new CompareControl(
                    new CompareControl.SchemaComparison[] {new CompareControl.SchemaComparison(schema, schema)},
                    (String) null);
            new DiffToChangeLog(
                            DiffGeneratorFactory.getInstance().compare(opened, null, compared),
                            new DiffOutputControl(false, false, false, null))
                    .print(new PrintStream(out, true, StandardCharsets.UTF_8), new YamlChangeLogSerializer());
        }
        return Stream.of(out.toString(StandardCharsets.UTF_8).split("- changeSet:\\s+id: .*", -1))
                .map(String::strip)
                .sorted()
                .collect(Collectors.joining("\n"));
    }
}
