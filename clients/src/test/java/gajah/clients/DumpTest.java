package gajah.clients;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.postgres.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** PostgreSQL's own programs: moving in, moving out, and psql's descriptions. */
@Timeout(120)
@ExtendWith(Reference.Resolver.class)
class DumpTest {
    @TempDir
    Path directory;

    private static TestDatabase emptyGajah() throws SQLException {
        TestDatabase database = TestDatabase.open(Route.WIRE);
        database.run(Reference.ROLES);
        return database;
    }

    private static TestDatabase filled(TestDatabase database) {
        database.psql(TestDatabase.resource("library.sql"));
        database.psql(TestDatabase.resource("library-access.sql"));
        return database;
    }

    private static String dump(TestDatabase database) {
        return Programs.run("pg_dump", "--restrict-key=same", database.uri()).replaceAll("-- Dumped from .*", "");
    }

    @Test
    void aDumpGoesToGajahAndBackAndStaysTheSame(Reference postgres) throws Exception {
        String original = dump(filled(postgres.newDatabase()));
        assertThat(original).contains("CREATE POLICY own_row", "lowrite", "Pramoedya");
        try (TestDatabase gajah = emptyGajah()) {
            gajah.psql(Files.writeString(directory.resolve("in.sql"), original));
            String movedOut = dump(gajah);
            TestDatabase back = postgres.newDatabase();
            back.psql(Files.writeString(directory.resolve("out.sql"), movedOut));
            TestDatabase direct = postgres.newDatabase();
            direct.psql(directory.resolve("in.sql"));
            Texts.assertSame(dump(back), dump(direct));
            Texts.assertSame(movedOut, dump(direct));
        }
    }

    @Test
    void aSchemaMadeInGajahDumpsAsItDoesInPostgres(Reference postgres) throws Exception {
        try (TestDatabase gajah = emptyGajah()) {
            // Each engine describes an extension in its own words.
            String comment = "(?m)^COMMENT ON EXTENSION .*";
            Texts.assertSame(
                    dump(filled(gajah)).replaceAll(comment, ""),
                    dump(filled(postgres.newDatabase())).replaceAll(comment, ""));
        }
    }

    @Test
    void archivesAreWrittenAndRestoredInParallel(Reference postgres) throws Exception {
        TestDatabase original = filled(postgres.newDatabase());
        TestDatabase back = postgres.newDatabase();
        TestDatabase direct = postgres.newDatabase();
        String in = directory.resolve("in").toString();
        String out = directory.resolve("out").toString();
        try (TestDatabase gajah = emptyGajah()) {
            Programs.run("pg_dump", "-Fc", "-f", in, original.uri());
            Programs.run("pg_restore", "-j2", "-d", gajah.uri(), in);
            Programs.run("pg_dump", "-Fd", "-j2", "-f", out, gajah.uri());
        }
        Programs.run("pg_restore", "-j2", "-d", back.uri(), out);
        Programs.run("pg_restore", "-d", direct.uri(), in);
        Texts.assertSame(dump(back), dump(direct));
    }

    @Test
    void psqlDescribesAsItDoesOnPostgres(Reference postgres) throws Exception {
        try (TestDatabase gajah = emptyGajah()) {
            Texts.assertSame(describe(filled(gajah)), describe(filled(postgres.newDatabase())));
        }
    }

    /** Sizes and OIDs are each engine's own. */
    private static String describe(TestDatabase database) {
        return database.psql(TestDatabase.resource("describe.psql"))
                .replaceAll("\\d+ (bytes|kB)", "SIZE")
                .replaceAll("'\\d+'::oid", "OID");
    }
}
