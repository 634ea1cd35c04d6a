package gajah.benchmarks.server;

import gajah.benchmarks.harness.GajahServer;
import gajah.benchmarks.harness.Ratios;
import gajah.benchmarks.harness.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Durable DDL on a growing schema, each statement a transaction, on a fresh Gajah. Exits with 1 if a goal is missed.
 */
@Command(name = "benchmarks/run tables", mixinStandardHelpOptions = true)
public final class ManyTables implements Callable<Integer> {
    private static final int CONNECTIONS = 200;

    /** The statement has a {@code #} for the table's number. */
    private record Step(String title, String sql) {}

    private static final List<Step> STEPS = List.of(
            new Step("CREATE TABLE", "create table t# (id serial primary key, name text unique, n int)"),
            new Step("Its first row", "insert into t# (name) values ('first')"),
            new Step("ADD COLUMN", "alter table t# add note text"),
            new Step("TRUNCATE", "truncate t#"),
            new Step(
                    "A temporary table with a row",
                    "create temp table x (id int primary key); insert into x values (#); drop table x"),
            new Step("DROP TABLE", "drop table t#"));

    @Option(
            names = "--postgres",
            required = true,
            paramLabel = "JDBC_URL",
            description = "A superuser's URL. The run makes and drops a database called gajah_benchmark.")
    String postgres = "";

    @Option(names = "--tables", split = ",", description = "The schema's sizes (default: ${DEFAULT-VALUE}).")
    List<Integer> sizes = List.of(1000, 10_000);

    private ManyTables() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new ManyTables()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Map<String, Double> ours;
        try (GajahServer gajah = new GajahServer("")) {
            ours = times("Gajah", gajah.url());
        }
        Ratios table = new Ratios("Many tables (ms each)", "PostgreSQL");
        times("PostgreSQL", postgres)
                .forEach((work, theirs) -> table.cost(work, theirs, Objects.requireNonNull(ours.get(work)), 1));
        System.out.println(table);
        return table.meetsGoals() ? 0 : 1;
    }

    private Map<String, Double> times(String name, String url) throws SQLException {
        Map<String, Double> millis = new LinkedHashMap<>();
        try (Target target = new Target(name, url)) {
            for (int size : sizes) {
                String among = ", " + Ratios.number(size) + " tables";
                for (Step step : STEPS) {
                    if (step == STEPS.getLast()) {
                        millis.put("Connecting" + among, Target.medianNanos(CONNECTIONS, () -> connect(target)) / 1e6);
                    }
                    long start = System.nanoTime();
                    for (int table = 0; table < size; table++) {
                        target.run(step.sql().replace("#", Integer.toString(table)));
                    }
                    millis.put(step.title() + among, (double) (System.nanoTime() - start) / 1e6 / size);
                }
                target.expect("select count(*) from pg_tables where schemaname = 'public'", 0);
            }
        }
        return millis;
    }

    private static void connect(Target target) throws SQLException {
        try (Connection connection = target.connect()) {
            Target.number(connection, "select 1");
        }
    }
}
