package gajah.benchmarks.contention;

import gajah.benchmarks.harness.GajahServer;
import gajah.benchmarks.harness.Ratios;
import gajah.benchmarks.harness.Target;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the scenarios on both servers in turn, and prints their table. Exits with 1 if a goal is missed. */
@Command(name = "benchmarks/run contention", mixinStandardHelpOptions = true)
public final class Contention implements Callable<Integer> {
    private static final double GOAL = 2;

    @Option(
            names = "--postgres",
            required = true,
            paramLabel = "JDBC_URL",
            description = "A superuser's URL. The run makes and drops a database called gajah_benchmark.")
    String postgres = "";

    @Option(names = "--warm", description = "Seconds before each measurement (default: ${DEFAULT-VALUE}).")
    int warmSeconds = 6;

    @Option(names = "--seconds", description = "The length of each measurement (default: ${DEFAULT-VALUE}).")
    int seconds = 5;

    @Parameters(paramLabel = "SCENARIO", description = "${COMPLETION-CANDIDATES} (default: all)")
    List<Scenario> scenarios = List.of(Scenario.values());

    private Contention() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Contention())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Map<Scenario, Double> ours;
        try (GajahServer gajah = new GajahServer("")) {
            ours = rates("Gajah", gajah.url());
        }
        Ratios table = new Ratios("Contention (transactions a second)", "PostgreSQL");
        rates("PostgreSQL", postgres)
                .forEach((scenario, theirs) ->
                        table.rate(scenario.title, theirs, Objects.requireNonNull(ours.get(scenario)), GOAL));
        System.out.println(table);
        return table.meetsGoals() ? 0 : 1;
    }

    private Map<Scenario, Double> rates(String name, String url) throws Exception {
        Map<Scenario, Double> rates = new EnumMap<>(Scenario.class);
        try (Target target = new Target(name, url)) {
            for (Scenario scenario : scenarios) {
                rates.put(scenario, scenario.run(target, new Scenario.Timing(1000L * warmSeconds, 1000L * seconds)));
            }
        }
        return rates;
    }
}
