package gajah.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class FlywayTest {
    @TempDir
    Path migrations;

    private FluentConfiguration flyway(TestDatabase database) {
        return Flyway.configure()
                .dataSource(database.url(), null, null)
                .locations("filesystem:" + migrations)
                .cleanDisabled(false);
    }

    private void add(String name, String sql) throws IOException {
        Files.writeString(migrations.resolve(name), sql);
    }

    @ParameterizedTest
    @EnumSource
    void migratesAWideSchemaAndCleansItAway(Route route) throws Exception {
        Files.copy(TestDatabase.resource("library.sql"), migrations.resolve("V1__library.sql"));
        add("V2__changes.sql", """
                alter type format add value 'scroll';
                alter table authors alter column homepage type text using lower(homepage);
                alter table lending.loans_old validate constraint old_book;
                update authors set homepage = '${site}' where id = 1;
                """);
        add("V3__index.sql", "create index concurrently authors_by_name on authors (name);");
        add("R__names.sql", "create or replace view names as select name from authors;");
        try (TestDatabase database = TestDatabase.open(route)) {
            FluentConfiguration configuration = flyway(database).placeholders(Map.of("site", "here"));
            configuration
                    .getConfigurationExtension(org.flywaydb.database.postgresql.PostgreSQLConfigurationExtension.class)
                    .setTransactionalLock(false);
            Flyway flyway = configuration.load();
            assertThat(flyway.migrate().migrationsExecuted).isEqualTo(4);
            assertThat(flyway.migrate().migrationsExecuted).isZero();
            flyway.validate();
            assertThat(database.run("select homepage, (select count(*) from names) from authors where id = 1"))
                    .containsExactly("here|3");

            database.run("drop publication catalogue_changes; drop schema lending, \"Audit Trail\" cascade");
            flyway.clean();
            assertThat(database.run("select relname from pg_class where relnamespace = 2200"
                            + " union all select typname from pg_type where typnamespace = 2200"
                            + " union all select proname from pg_proc where pronamespace = 2200"))
                    .isEmpty();
            assertThat(flyway.migrate().migrationsExecuted).isEqualTo(4);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFailedMigrationLeavesNothingBehind(Route route) throws Exception {
        add("V1__good.sql", "create table kept (n int);");
        add("V2__bad.sql", "create table lost (n int);\ninsert into kept values (1 / 0);");
        try (TestDatabase database = TestDatabase.open(route)) {
            Flyway flyway = flyway(database).schemas("app").load();
            assertThatThrownBy(flyway::migrate)
                    .isInstanceOf(FlywayException.class)
                    .hasMessageContaining("22012");
            assertThat(database.run("select to_regclass('app.kept'), to_regclass('app.lost')"))
                    .containsExactly("app.kept|");
            assertThat(flyway.info().current().getVersion().getVersion()).isEqualTo("1");
        }
    }

    @ParameterizedTest
    @EnumSource
    void applicationsThatStartTogetherMigrateOnce(Route route) throws Exception {
        add("V1__once.sql", "create extension pgcrypto; create table once as select pg_sleep(0.1)::text as slept;");
        try (TestDatabase database = TestDatabase.open(route);
                ExecutorService threads = Executors.newFixedThreadPool(2)) {
            Callable<Integer> start = () -> flyway(database).load().migrate().migrationsExecuted;
            List<Future<Integer>> both = threads.invokeAll(List.of(start, start));
            assertThat(both.get(0).get() + both.get(1).get()).isEqualTo(1);
        }
    }
}
