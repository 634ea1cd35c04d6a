package gajah.benchmarks.server;

import gajah.benchmarks.harness.Bank;
import gajah.benchmarks.harness.GajahServer;
import gajah.benchmarks.harness.Load;
import gajah.benchmarks.harness.Ratios;
import gajah.benchmarks.harness.Target;
import java.io.BufferedReader;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;

/** The launcher and a server with default settings. Exits with 1 if the idle server is too large. */
public final class Lifecycle {
    private static final int LAUNCHES = 7;
    private static final int CLIENTS = 8;
    private static final int LOAD_SECONDS = 12;
    private static final Duration IDLE = Duration.ofSeconds(45);
    private static final int MAX_IDLE_MEGABYTES = 200;

    private Lifecycle() {}

    public static void main(String[] arguments) throws Exception {
        System.out.println("| Measure | Gajah |\n|---|--:|");
        print("`gajah sql -c 'select 1'`, ms", median(Lifecycle::script));
        print("`gajah serve` on a new directory, to its first answer, ms", median(Lifecycle::serve));
        double largestIdle;
        try (GajahServer server = GajahServer.withDefaults();
                Target target = new Target("Gajah", server.url())) {
            largestIdle = print("Resident when new, MB", server.residentMegabytes());
            target.run(Bank.TABLES);
            System.out.println("| TPC-B in each of its first seconds, thousands a second | " + warmUp(target) + " |");
            target.run("create table filler as select n, repeat('x', 200) as pad from generate_series(1, 1000000) n");
            target.expect("select count(distinct n) from filler", 1_000_000);
            print("Resident after that and 200 MB of rows, MB", server.residentMegabytes());
            Thread.sleep(IDLE);
            largestIdle = Math.max(
                    largestIdle, print("Resident " + IDLE.toSeconds() + " s later, MB", server.residentMegabytes()));
            target.expect("select count(*) from filler", 1_000_000);
        }
        System.exit(largestIdle < MAX_IDLE_MEGABYTES ? 0 : 1);
    }

    private static double print(String measure, double figure) {
        System.out.println("| " + measure + " | " + Ratios.number(Math.rint(figure)) + " |");
        return figure;
    }

    private static double median(Callable<Long> nanos) throws Exception {
        long[] runs = new long[LAUNCHES];
        for (int run = 0; run < LAUNCHES; run++) {
            runs[run] = nanos.call();
        }
        Arrays.sort(runs);
        return (double) runs[LAUNCHES / 2] / 1e6;
    }

    private static long script() throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(GajahServer.LAUNCHER, "sql", "--format", "plain", "-c", "select 1")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader output = process.inputReader()) {
            if (!output.lines().toList().equals(List.of("1")) || process.waitFor() != 0) {
                throw new IllegalStateException("a wrong answer");
            }
        }
        return System.nanoTime() - start;
    }

    private static long serve() throws IOException, SQLException {
        long start = System.nanoTime();
        try (GajahServer server = GajahServer.withDefaults();
                Connection connection = DriverManager.getConnection(server.url())) {
            Target.number(connection, "select 1");
            return System.nanoTime() - start;
        }
    }

    private static String warmUp(Target target) throws Exception {
        StringJoiner rates = new StringJoiner(", ");
        Load load = new Load(target, CLIENTS, Bank.TRANSACTION, Bank::deposit);
        for (int second = 0; second < LOAD_SECONDS; second++) {
            rates.add(Ratios.number(Math.rint(load.rate(1000) / 1000)));
        }
        target.expect("select count(*) from history", load.stop());
        return rates.toString();
    }
}
