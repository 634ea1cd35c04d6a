package gajah.benchmarks.curves;

import gajah.benchmarks.harness.GajahServer;
import gajah.benchmarks.harness.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures the chosen curves, and writes a plot for each and one table. Exits with 1 if a goal is missed. */
@Command(name = "benchmarks/run curves", mixinStandardHelpOptions = true)
public final class Curves implements Callable<Integer> {
    @Option(
            names = "--postgres",
            paramLabel = "JDBC_URL",
            description = "A superuser's URL. The server needs wal_level=logical and max_connections=1100; the runs"
                    + " make and drop a database called gajah_benchmark. Without it, only Gajah is measured.")
    @Nullable
    String postgres;

    @Option(names = "--out", description = "Where the plots and results.md go (default: ${DEFAULT-VALUE}).")
    Path out = Path.of("benchmarks/target/curves");

    @Option(names = "--seconds", description = "The length of a run over time (default: ${DEFAULT-VALUE}).")
    int seconds = 100;

    @Parameters(paramLabel = "NAME", description = "Parts of the names of the curves to run (default: all).")
    List<String> names = new ArrayList<>();

    private Curves() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Curves()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        List<Experiment> all = new ArrayList<>(OverTime.all(seconds));
        all.addAll(List.of(new SavepointCost(), Readers.bySubtransactions(), Readers.byWriters()));
        all.addAll(Decoding.all());
        Files.createDirectories(out);
        StringBuilder report = new StringBuilder();
        boolean met = true;
        for (Experiment experiment : all) {
            Chart chart = experiment.chart();
            if (names.isEmpty() || names.stream().anyMatch(chart.name()::contains)) {
                try (GajahServer gajah = new GajahServer(experiment.jvmOptions())) {
                    measure(experiment, "Gajah", gajah.url(), chart);
                }
                if (postgres != null) {
                    measure(experiment, "PostgreSQL", postgres, chart);
                }
                experiment.judge(chart);
                met &= chart.meetsGoals();
                Files.writeString(out.resolve(chart.name() + ".svg"), SvgPlot.draw(chart));
                System.out.println(chart.markdown());
                Files.writeString(
                        out.resolve("results.md"),
                        report.append(chart.markdown()).append('\n'));
            }
        }
        return met ? 0 : 1;
    }

    private static void measure(Experiment experiment, String name, String url, Chart chart) throws Exception {
        try (Target target = new Target(name, url)) {
            experiment.measure(target, chart);
        }
    }
}
