package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.server.Engines;
import gajah.sql.session.Engine;
import gajah.storage.error.DatabaseException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Calls every built-in function, and so every operator and cast, with the values in {@code edges.txt} and with NULLs. Any
 * result or SQL error will do. The role has no right to files. {@code -Dcalls=1000} tries more for each function.
 */
class BuiltinSweepTest {
    private static final Pattern JAVA_TEXT = Pattern.compile(
            "java\\.|gajah\\.|Exception|Big(Integer|Decimal)|out of bounds for length|For input string");

    private static final String SETUP = """
            create extension citext; create extension pgcrypto; create extension "uuid-ossp";
            create role caller replication; grant create on schema public to caller; set role caller;
            create type mood as enum ('sad', 'ok'); create type pair as (a int, b text[]);
            create table t (a int primary key); create view v as table t; create sequence s;
            create table parts (a int) partition by hash (a);
            create function f(int = 1) returns int return 1""";

    private static final String FUNCTIONS = """
            select quote_ident(proname), prokind, coalesce(aggnumdirectargs, 0), provariadic not in (0, 2276),
                array_to_string(proargtypes::oid[]::regtype[], ';')
            from pg_proc left join pg_aggregate on aggfnoid = pg_proc.oid
            where proname !~ '^pg_(sleep|terminate_backend)' order by pg_proc.oid""";

    @Test
    @Timeout(900)
    void noCallGivesAnInternalErrorOrExhaustsTheHeap(@TempDir Path directory) throws Exception {
        SmallHeap.run(BuiltinSweepTest.class, "Serial", directory, Integer.getInteger("calls", 8));
    }

    public static void main(String[] arguments) throws IOException {
        Map<String, List<String>> edges = edges();
        Map<String, String> faults = new TreeMap<>();
        int results = 0;
        try (Engine engine = Engines.inMemory(Map.of());
                Client client = new Client(engine)) {
            client.run(SETUP);
            List<String> functions = client.run(FUNCTIONS);
            client.run("set statement_timeout = '2s'");
            for (String function : functions) {
                for (String call : calls(function.split("\\|", -1), edges, Integer.parseInt(arguments[1]))) {
                    try {
                        client.run(call);
                        results++;
                    } catch (DatabaseException refusal) {
                        if (JAVA_TEXT.matcher(refusal.getMessage()).find()) {
                            faults.putIfAbsent(function, call + ": " + refusal.getMessage());
                        }
                    } catch (AssertionError fault) {
                        // A few refusals have the code XX000 in PostgreSQL too.
                        if (!(fault.getCause() instanceof DatabaseException)) {
                            faults.putIfAbsent(
                                    function,
                                    call + ": " + fault.getCause() + " at " + firstOwnFrame(fault.getCause()));
                        }
                    }
                }
            }
        }
        assertThat(String.join("\n", faults.values())).isEmpty();
        assertThat(results).isGreaterThan(5000);
    }

    private static String firstOwnFrame(Throwable fault) {
        return Stream.of(fault.getStackTrace())
                .map(StackTraceElement::toString)
                .filter(frame -> frame.startsWith("gajah."))
                .findFirst()
                .orElse("");
    }

    /** The expressions for each type. A line names types, and lists what to cast to them. */
    private static Map<String, List<String>> edges() throws IOException {
        Map<String, List<String>> edges = new HashMap<>();
        try (InputStream in = BuiltinSweepTest.class.getResourceAsStream("/edges.txt")) {
            for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList()) {
                String[] sides = line.split(": ", 2);
                for (String type : sides[0].split(", ", -1)) {
                    boolean isPseudo = type.matches("\"?any.*|record");
                    edges.put(
                            type,
                            Stream.of((isPseudo ? sides[1] : "null ¦ " + sides[1]).split(" ¦ "))
                                    .map(value -> isPseudo ? value : "(" + value + ")::" + unlimited(type))
                                    .toList());
                }
            }
        }
        return edges;
    }

    private static String unlimited(String type) {
        return type.equals("character") ? "bpchar" : type.equals("bit") ? "\"bit\"" : type;
    }

    /** The function is a row of {@link #FUNCTIONS}. */
    private static Set<String> calls(String[] function, Map<String, List<String>> edges, int count) {
        Random random = new Random(String.join("", function).hashCode());
        Set<String> calls = new LinkedHashSet<>();
        for (int call = 0; call < count; call++) {
            List<String> values = new ArrayList<>();
            for (String type : function[4].isEmpty() ? new String[0] : function[4].split(";")) {
                List<String> choices = edges.getOrDefault(type, List.of("null::" + type, "null"));
                values.add(choices.get(random.nextInt(choices.size())));
            }
            if (function[3].equals("t")) {
                values.add("variadic " + values.removeLast());
            }
            calls.add(statement(function[0], function[1], Integer.parseInt(function[2]), values));
        }
        return calls;
    }

    private static String statement(String name, String kind, int directArguments, List<String> values) {
        if (directArguments > 0) {
            return "select %s(%s) within group (order by %s) from generate_series(1, 3)"
                    .formatted(name, values.getFirst(), values.getLast());
        }
        String call = "select " + name + "(" + String.join(", ", values) + ")";
        return call
                + switch (kind) {
                    case "a" -> " from generate_series(1, 3)";
                    case "w" -> " over (order by i) from generate_series(1, 3) i";
                    default -> " limit 20";
                };
    }
}
