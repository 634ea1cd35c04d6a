package gajah.benchmarks.everyday;

import com.google.common.io.Resources;
import gajah.benchmarks.harness.Target;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The cases of {@code sweep.sql}, at each size. */
record Sweep(List<Integer> sizes, Pattern only) {
    Map<String, Timed> run(Target target) throws SQLException, IOException {
        String script = Resources.toString(Resources.getResource(Sweep.class, "sweep.sql"), StandardCharsets.UTF_8);
        Map<String, Timed> times = new TreeMap<>();
        for (int size : sizes) {
            String[] sections = script.replace("$rows", Integer.toString(size)).split("(?m)^--- ", -1);
            try (Connection connection = target.connect()) {
                Target.run(connection, sections[0]);
                Target.run(connection, "vacuum analyze");
                for (String section : Arrays.asList(sections).subList(1, sections.length)) {
                    String name = section.lines().findFirst().orElseThrow() + ", " + size;
                    if (only.matcher(name).find()) {
                        times.put(name, time(connection, section));
                    }
                }
                Target.run(connection, "drop schema sweep cascade");
            }
        }
        if (only.matcher("connect").find()) {
            times.put("connect", Timed.of(() -> 0, () -> {
                try (Connection connection = target.connect()) {
                    return Target.number(connection, "select 1");
                }
            }));
        }
        return times;
    }

    private static Timed time(Connection connection, String section) throws SQLException {
        StringBuilder preparation = new StringBuilder();
        StringBuilder sql = new StringBuilder();
        section.lines().skip(1).forEach(line -> {
            if (line.startsWith("!")) {
                preparation.append(line, 1, line.length()).append('\n');
            } else {
                sql.append(line).append('\n');
            }
        });
        return Timed.of(connection, preparation.toString(), sql.toString());
    }
}
