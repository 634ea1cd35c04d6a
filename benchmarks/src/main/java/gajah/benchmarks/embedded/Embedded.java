package gajah.benchmarks.embedded;

import gajah.benchmarks.harness.Ratios;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the workloads whose names contain an argument, or all. Exits with 1 if a goal is missed. */
public final class Embedded {
    private static final String H2 = "jdbc:h2:mem:";
    private static final String GAJAH = "jdbc:gajah:mem:";
    private static final int COLD_RUNS = 7;

    private final List<String> names;
    private final Ratios table = new Ratios("Embedded, in memory", "H2");

    private Embedded(List<String> names) {
        this.names = names;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Embedded run = new Embedded(List.of(arguments));
        run.rate("select", "Prepared point selects a second", 1.5);
        run.rate("insert", "Single-row inserts a second", 1.5);
        run.rate("batch", "Batched rows a second", 2);
        run.rate("tpcb", "TPC-B transactions a second, on four threads", 2);
        run.cost("join", "Join and group over 200,000 rows, ms", 1, 5);
        run.cost("first-migration", "A 30-table migration, first in the JVM, ms", COLD_RUNS, 0.8);
        run.migrations();
        run.cost("launch", "JVM launch to the first answer, ms", COLD_RUNS, 0.6);
        System.out.println(run.table);
        System.exit(run.table.meetsGoals() ? 0 : 1);
    }

    private boolean isWanted(String workload) {
        return names.isEmpty() || names.stream().anyMatch(workload::contains);
    }

    private void rate(String workload, String title, double goal) throws IOException, InterruptedException {
        if (isWanted(workload)) {
            table.rate(title, measure(H2, workload), measure(GAJAH, workload), goal);
        }
    }

    private void cost(String workload, String title, int runs, double goal) throws IOException, InterruptedException {
        if (isWanted(workload)) {
            double[] peer = new double[runs];
            double[] own = new double[runs];
            for (int run = 0; run < runs; run++) {
                peer[run] = measure(H2, workload);
                own[run] = measure(GAJAH, workload);
            }
            table.cost(title, Workloads.median(peer), Workloads.median(own), goal);
        }
    }

    private void migrations() throws IOException, InterruptedException {
        if (isWanted("warm-migration")) {
            double peer = measure(H2, "warm-migration");
            table.cost("The same migration, warm, ms", peer, measure(GAJAH, "warm-migration"), 1);
            table.cost("A copy of it, connected and queried (H2 migrates), ms", peer, measure(GAJAH, "copy"), 5);
        }
    }

    private static double measure(String url, String workload) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        classPath(url),
                        Workloads.class.getName(),
                        url,
                        workload)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        long start = System.nanoTime();
        Process child = command.start();
        try (BufferedReader output = child.inputReader()) {
            String figure = output.readLine();
            double millis = Workloads.millisSince(start);
            if (child.waitFor() != 0) {
                throw new IllegalStateException(workload + " failed on " + url);
            }
            return workload.equals("launch") ? millis : Double.parseDouble(figure);
        }
    }

    /** Each engine has only its own jars, as in an application, so that it does not pay for loading the other. */
    private static String classPath(String url) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> {
                    String name = new File(entry).getName();
                    boolean isHarness =
                            new File(entry, "gajah/benchmarks").exists() || name.startsWith("gajah-benchmarks");
                    boolean isTool = name.matches("(jmh|jopt|commons-math|picocli|gajah-cli).*");
                    return isHarness || (!isTool && name.startsWith("h2") == url.equals(H2));
                })
                .collect(Collectors.joining(File.pathSeparator));
    }
}
