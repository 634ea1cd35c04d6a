package gajah.cli;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        header = "Look for damage in pages, indexes and the log.",
        description =
                "Verifies checksums and large values, and compares each index with its table, in every database or in the one that -d names. Writers of a table wait while it is checked. Exits with 4 if anything is damaged.",
        footer = {"  gajah check --port 5432", "  gajah check --data /backups/monday"})
final class CheckCommand implements Callable<Integer> {
    private static final String APPLICATION = "gajah check";

    private static final String TABLES = """
            select oid, oid::regclass, coalesce(pg_total_relation_size(oid), 0) from pg_class
            where relkind in ('r', 'm') and relpersistence <> 't' and oid >= 16384 order by 1""";

    @Mixin
    ConnectionOptions source = new ConnectionOptions();

    private int problems;
    private int tables;

    @Override
    public Integer call() throws SQLException {
        try (ConnectionOptions opened = source) {
            List<List<String>> databases;
            try (Connection connection = connect(null)) {
                report("", Queries.rows(connection, "select * from gajah_check()"));
                databases = Queries.rows(connection, "select datname from pg_database where datallowconn order by 1");
            }
            for (List<String> database : databases) {
                if (opened.namedDatabase() == null || database.getFirst().equals(opened.namedDatabase())) {
                    checkDatabase(database.getFirst());
                }
            }
        }
        System.out.println("Checked " + count(tables, "table") + ": "
                + (problems == 0 ? "no damage" : count(problems, "problem")));
        return problems == 0 ? 0 : Failure.DAMAGED;
    }

    private Connection connect(@Nullable String database) throws SQLException {
        Connection connection = source.connect(APPLICATION, database, new Properties());
        Queries.useSystemSchemaOnly(connection);
        Queries.liftTimeouts(connection);
        return connection;
    }

    private void checkDatabase(String database) throws SQLException {
        try (Connection connection = connect(database);
                Progress progress = new Progress("Checking " + database)) {
            report(
                    "database " + database + ", large objects: ",
                    Queries.rows(connection, "select * from gajah_check('pg_largeobject')"));
            List<List<String>> listed = Queries.rows(connection, TABLES);
            long totalBytes = listed.stream()
                    .mapToLong(table -> Long.parseLong(table.get(2)))
                    .sum();
            long doneBytes = 0;
            for (List<String> table : listed) {
                progress.show(doneBytes, totalBytes);
                List<List<String>> found = Queries.rows(connection, "select * from gajah_check(?::oid)", table.get(0));
                if (!found.isEmpty()) {
                    progress.close();
                    report("database " + database + ", table " + table.get(1) + ": ", found);
                }
                tables++;
                doneBytes += Long.parseLong(table.get(2));
            }
        }
    }

    private void report(String place, List<List<String>> found) {
        found.forEach(problem -> System.out.println(place + problem.getFirst()));
        problems += found.size();
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
