package gajah.jdbc.random;

import gajah.jdbc.Gajah;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Compares Gajah's answers to random queries with PostgreSQL's. The arguments are the JDBC URL of a scratch database
 * that sorts by code point, whose public schema is replaced; the first seed; and the number of seeds.
 */
public final class QueryComparison {
    /** Each leads the planner to other plans. */
    static final List<String> SETTINGS = List.of(
            "reset all",
            "set enable_indexscan = off; set enable_hashjoin = off; set enable_hashagg = off",
            "set enable_seqscan = off; set enable_sort = off",
            "set enable_nestloop = off; set work_mem = '64kB'");

    private static final int QUERIES_PER_SEED = 500;
    private static final int SEEDS_PER_LARGE_SCHEMA = 10;

    private QueryComparison() {}

    public static void main(String[] arguments) throws SQLException {
        long first = Long.parseLong(arguments[1]);
        int compared = 0;
        int differences = 0;
        for (long seed = first; seed < first + Long.parseLong(arguments[2]); seed++) {
            try (Gajah database = Gajah.inMemory();
                    Connection gajahConnection = database.connect();
                    Connection postgresConnection = DriverManager.getConnection(arguments[0]);
                    Statement gajah = gajahConnection.createStatement();
                    Statement postgres = postgresConnection.createStatement()) {
                Dice dice = new Dice(seed);
                RandomSchema schema = new RandomSchema(dice, seed % SEEDS_PER_LARGE_SCHEMA == 0);
                postgres.execute("drop schema public cascade; create schema public; set jit = off");
                for (String sql : schema.statements()) {
                    gajah.execute(sql);
                    postgres.execute(sql);
                }
                postgres.execute("analyze " + String.join(", ", RandomSchema.TABLES) + "; set statement_timeout = 300");
                RandomQueries queries = new RandomQueries(dice, schema);
                for (int i = 0; i < QUERIES_PER_SEED; i++) {
                    String query = queries.next();
                    String settings = dice.pick(SETTINGS);
                    List<String> expected = answer(postgres, query);
                    if (expected.isEmpty() || !expected.getFirst().startsWith("ERROR")) {
                        gajah.execute("reset all; " + settings + "; set statement_timeout = 5000");
                        List<String> actual = answer(gajah, query);
                        compared++;
                        if (!actual.equals(expected)) {
                            differences++;
                            System.out.printf(
                                    "seed %d: %s; %s;%n  expected %.300s%n  but got  %.300s%n",
                                    seed, settings, query, expected, actual);
                        }
                    }
                }
            }
        }
        System.out.println(differences + " differences in " + compared + " queries");
        System.exit(differences == 0 ? 0 : 1);
    }

    static List<String> answer(Statement statement, String query) {
        List<String> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (Kind kind : Kind.ALL) {
                    row.add(result.getString(kind.ordinal() + 1));
                }
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            return List.of("ERROR " + e.getSQLState() + " " + e.getMessage());
        }
    }
}
