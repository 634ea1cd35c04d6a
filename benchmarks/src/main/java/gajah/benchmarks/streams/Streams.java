package gajah.benchmarks.streams;

import gajah.benchmarks.harness.GajahServer;
import gajah.benchmarks.harness.Ratios;
import gajah.benchmarks.harness.Target;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.postgresql.ds.PGSimpleDataSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures both servers in turn, and prints the tables. Exits with 1 if a goal is missed. */
@Command(name = "benchmarks/run streams", mixinStandardHelpOptions = true)
public final class Streams implements Callable<Integer> {
    private record Figures(Map<String, Double> rowsPerSecond, Map<String, Double> delayMicros) {}

    @Option(
            names = "--postgres",
            required = true,
            paramLabel = "JDBC_URL",
            description =
                    "A superuser's URL, with no password, on this machine. The server needs wal_level=logical; the runs"
                            + " make and drop a database called gajah_benchmark.")
    String postgres = "";

    @Option(names = "--receiver", description = "The pg_recvlogical to run (default: ${DEFAULT-VALUE}).")
    String receiver = "pg_recvlogical";

    @Option(names = "--rows", description = "Changes in the backlog; 0 leaves it out (default: ${DEFAULT-VALUE}).")
    int rows = 1_000_000;

    @Option(
            names = "--seconds",
            description =
                    "The length of each run of TPC-B, and of its warm-up; 0 leaves it out (default: ${DEFAULT-VALUE}).")
    int seconds = 8;

    private Streams() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Streams()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Figures ours;
        try (GajahServer gajah = new GajahServer("")) {
            ours = measure("Gajah", gajah.url());
        }
        Figures theirs = measure("PostgreSQL", postgres);
        Ratios backlog = new Ratios("A backlog streamed to pg_recvlogical, in changes a second", "PostgreSQL");
        theirs.rowsPerSecond()
                .forEach((plugin, rate) -> backlog.rate(
                        plugin,
                        rate,
                        Objects.requireNonNull(ours.rowsPerSecond().get(plugin)),
                        3));
        Ratios delay = new Ratios("From commit to consumer under TPC-B, in microseconds", "PostgreSQL");
        theirs.delayMicros()
                .forEach((run, micros) -> delay.cost(
                        run, micros, Objects.requireNonNull(ours.delayMicros().get(run)), 1));
        System.out.println((rows == 0 ? "" : backlog + "\n") + (seconds == 0 ? "" : delay));
        return backlog.meetsGoals() && delay.meetsGoals() ? 0 : 1;
    }

    private Figures measure(String name, String url) throws Exception {
        try (Target target = new Target(name, url)) {
            PGSimpleDataSource address = new PGSimpleDataSource();
            address.setUrl(url);
            address.setDatabaseName(Target.DATABASE);
            target.run("create publication everything for all tables");
            return new Figures(
                    rows == 0 ? Map.of() : new Backlog(target, address, receiver, rows).measure(),
                    seconds == 0 ? Map.of() : new Delay(target, address).measure(seconds));
        }
    }
}
