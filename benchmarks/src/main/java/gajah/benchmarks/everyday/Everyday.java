package gajah.benchmarks.everyday;

import gajah.benchmarks.harness.EmbeddedGajah;
import gajah.benchmarks.harness.GajahServer;
import gajah.benchmarks.harness.Ratios;
import gajah.benchmarks.harness.Target;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the chosen suites on both servers in turn, and prints their tables. Exits with 1 if a goal is missed. */
@Command(name = "benchmarks/run everyday", mixinStandardHelpOptions = true)
public final class Everyday implements Callable<Integer> {
    enum Suite {
        ORDERS,
        ANALYTICS,
        SWEEP
    }

    enum Interface {
        WIRE,
        EMBEDDED
    }

    private interface Measurement<T> {
        T on(Target target) throws Exception;
    }

    @Option(
            names = "--postgres",
            required = true,
            paramLabel = "JDBC_URL",
            description = "A superuser's URL. The runs make and drop a database called gajah_benchmark.")
    String postgres = "";

    @Option(names = "--scale", description = "The analytic data's scale factor (default: ${DEFAULT-VALUE}).")
    double scale = 0.1;

    @Option(names = "--rows", split = ",", description = "The sweep's sizes (default: ${DEFAULT-VALUE}).")
    List<Integer> rows = List.of(100_000, 100);

    @Option(
            names = "--interfaces",
            split = ",",
            description = "How the sweep reaches Gajah (default: ${DEFAULT-VALUE}).")
    List<Interface> interfaces = List.of(Interface.values());

    @Option(
            names = "--keep",
            paramLabel = "FILE",
            description = "Keeps PostgreSQL's times for the sweep in this file, and measures only those that it lacks.")
    @Nullable
    Path kept;

    @Option(names = "--embedded", description = "Runs Gajah in this JVM for orders and analytics.")
    boolean embedded;

    @Option(names = "--seconds", description = "The length of each part of order entry (default: ${DEFAULT-VALUE}).")
    int seconds = 20;

    @Option(names = "--warm-up", description = "Seconds of order entry that do not count (default: ${DEFAULT-VALUE}).")
    int warmUpSeconds = 30;

    @Option(names = "--only", description = "A regular expression for the names of the queries to run.")
    Pattern only = Pattern.compile("");

    @Parameters(paramLabel = "SUITE", arity = "1..*", description = "orders, analytics or sweep")
    List<Suite> suites = List.of();

    private boolean met = true;

    private Everyday() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Everyday())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        for (Suite suite : suites) {
            switch (suite) {
                case ORDERS -> orders();
                case ANALYTICS -> {
                    Ratios table =
                            compare("TPC-H-style queries at scale " + scale, 0.7, new Analytics(scale, only)::run);
                    table.mean(2);
                    print(table);
                }
                case SWEEP -> sweep();
            }
        }
        return met ? 0 : 1;
    }

    private void sweep() throws Exception {
        Sweep sweep = new Sweep(rows, only);
        Map<String, Timed> theirs = kept == null ? new TreeMap<>() : Timed.load(kept);
        theirs.putAll(onPostgres(target -> sweep.run(target, label -> !theirs.containsKey(label))));
        if (kept != null) {
            Timed.save(theirs, kept);
        }
        Map<String, Map<String, Timed>> ours = new LinkedHashMap<>();
        for (Interface way : interfaces) {
            boolean isEmbedded = way == Interface.EMBEDDED;
            ours.put(
                    isEmbedded ? "embedded" : "over the wire",
                    onGajah(isEmbedded, target -> sweep.run(target, label -> true)));
        }
        SweepTable table = new SweepTable(sweep.names(), rows, theirs, ours);
        met &= table.meetsGoals();
        System.out.println(table);
    }

    private void orders() throws Exception {
        // Latency is comparable only at one load.
        OrderEntry.Result theirs =
                onPostgres(target -> OrderEntry.run(target, warmUpSeconds, seconds, rate -> rate / 2));
        OrderEntry.Result ours =
                onGajah(target -> OrderEntry.run(target, warmUpSeconds, seconds, rate -> theirs.load()));
        String atLoad = " percentile at " + Ratios.number(Math.rint(theirs.load())) + " a second (ms)";
        Ratios table = new Ratios("TPC-C-style order entry", "PostgreSQL");
        table.rate("Transactions a second", theirs.rate(), ours.rate(), 2);
        table.cost("99th" + atLoad, theirs.millisAt99(), ours.millisAt99(), 1);
        table.cost("99.9th" + atLoad, theirs.millisAt999(), ours.millisAt999(), 1);
        print(table);
    }

    private Ratios compare(String title, double goal, Measurement<Map<String, Timed>> work) throws Exception {
        Map<String, Timed> ours = onGajah(work);
        Ratios table = new Ratios(title + " (ms)", "PostgreSQL");
        onPostgres(work).forEach((name, theirs) -> {
            Timed own = Objects.requireNonNull(ours.get(name));
            if (own.answer() != theirs.answer()) {
                met = false;
                System.out.println("The answers differ: " + name);
            }
            table.cost(name, theirs.millis(), own.millis(), goal);
        });
        return table;
    }

    private void print(Ratios table) {
        met &= table.meetsGoals();
        System.out.println(table);
    }

    private <T> T onGajah(Measurement<T> work) throws Exception {
        return onGajah(embedded, work);
    }

    private static <T> T onGajah(boolean isEmbedded, Measurement<T> work) throws Exception {
        if (isEmbedded) {
            try (EmbeddedGajah gajah = new EmbeddedGajah();
                    Target target = gajah.target()) {
                return work.on(target);
            }
        }
        try (GajahServer gajah = new GajahServer("");
                Target target = new Target("Gajah", gajah.url())) {
            return work.on(target);
        }
    }

    private <T> T onPostgres(Measurement<T> work) throws Exception {
        try (Target target = new Target("PostgreSQL", postgres)) {
            return work.on(target);
        }
    }
}
