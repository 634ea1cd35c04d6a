package gajah.benchmarks.everyday;

import com.google.common.io.Resources;
import gajah.benchmarks.harness.Target;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The cases of {@code sweep.sql} and {@code applications.sql}, at each size. */
record Sweep(List<Integer> sizes, Pattern only) {
    private static final List<String> SCRIPTS = List.of("sweep.sql", "applications.sql");
    private static final String CONNECT = "connect";

    /** The name under which a case's time at one size is kept. */
    static String label(String name, int size) {
        return name + ", " + size;
    }

    /** The names of the chosen cases, in the scripts' order. */
    List<String> names() throws IOException {
        List<String> names = new ArrayList<>();
        for (String script : SCRIPTS) {
            sections(script, 0).stream().skip(1).map(Sweep::name).forEach(names::add);
        }
        names.add(CONNECT);
        return names.stream()
                .filter(name -> sizes.stream().anyMatch(size -> isChosen(label(name, size))))
                .toList();
    }

    /** Times the chosen cases whose labels are wanted. */
    Map<String, Timed> run(Target target, Predicate<String> wanted) throws SQLException, IOException {
        Map<String, Timed> times = new LinkedHashMap<>();
        for (int size : sizes) {
            Predicate<String> isRun = name -> isChosen(label(name, size)) && wanted.test(label(name, size));
            for (String script : SCRIPTS) {
                List<String> sections = sections(script, size);
                List<String> cases = sections.stream()
                        .skip(1)
                        .filter(section -> isRun.test(name(section)))
                        .toList();
                if (cases.isEmpty()) {
                    continue;
                }
                try (Connection connection = target.connect()) {
                    Target.run(connection, sections.getFirst());
                    Target.run(connection, "vacuum analyze");
                    // A first pass lets the JIT work on each case while the others run.
                    for (String section : cases) {
                        Timed.round(work(connection, section, true), work(connection, section, false), 1);
                    }
                    for (String section : cases) {
                        times.put(
                                label(name(section), size),
                                Timed.of(work(connection, section, true), work(connection, section, false)));
                    }
                    Target.run(connection, "drop schema sweep cascade");
                }
            }
            if (isRun.test(CONNECT)) {
                times.put(label(CONNECT, size), Timed.of(() -> 0, () -> {
                    try (Connection connection = target.connect()) {
                        return Target.number(connection, "select 1");
                    }
                }));
            }
        }
        return times;
    }

    private boolean isChosen(String label) {
        return only.matcher(label).find();
    }

    private static List<String> sections(String script, int size) throws IOException {
        return List.of(Resources.toString(Resources.getResource(Sweep.class, script), StandardCharsets.UTF_8)
                .replace("$rows", Integer.toString(size))
                .split("(?m)^--- ", -1));
    }

    private static String name(String section) {
        return section.lines().findFirst().orElseThrow();
    }

    private static Timed.Work work(Connection connection, String section, boolean preparation) {
        return Timed.work(
                connection,
                section.lines()
                        .skip(1)
                        .filter(line -> line.startsWith("!") == preparation)
                        .map(line -> preparation ? line.substring(1) : line)
                        .collect(Collectors.joining("\n")));
    }
}
