package gajah.benchmarks.everyday;

import com.google.common.io.Resources;
import gajah.benchmarks.harness.Target;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Eight terminals on four warehouses, with the tables, mix and consistency conditions of TPC-C, and no think time. */
final class OrderEntry {
    static final int WAREHOUSES = 4;
    private static final int TERMINALS = 8;
    private static final long WARM_UP_MILLIS = 10_000;

    /** The rate a second, and the 99th percentile of the time that a transaction took. */
    record Result(double rate, double slowMillis) {}

    private static final List<String> VIOLATIONS = List.of(
            "select count(*) from warehouse where w_ytd <> (select sum(d_ytd) from district where d_w = w_id)",
            "select count(*) from warehouse where w_ytd <> (select sum(h_amount) from history where h_w = w_id)",
            "select count(*) from district where d_next - 1 <> (select max(o_id) from orders where (o_w, o_d) = (d_w, d_id))",
            "select count(*) from (select from new_order group by n_w, n_d having max(n_o) - min(n_o) + 1 <> count(*)) s",
            "select (select sum(o_lines) from orders) - (select count(*) from order_line)",
            "select (select count(*) from orders where o_carrier is null) - (select count(*) from new_order)");

    private OrderEntry() {}

    /** With a rate above 0 the terminals keep to it, and a transaction's time counts from when it was due. */
    static Result run(Target target, int seconds, double rate) throws Exception {
        target.run(Resources.toString(Resources.getResource(OrderEntry.class, "orders.sql"), StandardCharsets.UTF_8)
                .replace("$warehouses", Integer.toString(WAREHOUSES)));
        target.run("vacuum analyze");
        long start = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(WARM_UP_MILLIS);
        long end = start + TimeUnit.SECONDS.toNanos(seconds);
        long gapNanos = rate == 0 ? 0 : (long) (TERMINALS * 1e9 / rate);
        List<Long> nanos = new ArrayList<>();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Callable<List<Long>>> terminals = IntStream.range(0, TERMINALS)
                    .<Callable<List<Long>>>mapToObj(number -> () -> serve(target, number, start, end, gapNanos))
                    .toList();
            for (Future<List<Long>> terminal : threads.invokeAll(terminals)) {
                nanos.addAll(terminal.get());
            }
        }
        for (String violation : VIOLATIONS) {
            target.expect(violation, 0);
        }
        Collections.sort(nanos);
        return new Result((double) nanos.size() / seconds, (double) nanos.get(nanos.size() * 99 / 100) / 1e6);
    }

    private static List<Long> serve(Target target, int number, long start, long end, long gapNanos)
            throws SQLException {
        List<Long> nanos = new ArrayList<>();
        try (Connection connection = target.connect()) {
            Terminal terminal = new Terminal(connection, number);
            while (System.nanoTime() < start) {
                terminal.runOne();
            }
            for (long due = System.nanoTime() + gapNanos * number / TERMINALS; due < end; ) {
                while (System.nanoTime() < due) {
                    LockSupport.parkNanos(due - System.nanoTime());
                }
                terminal.runOne();
                long now = System.nanoTime();
                nanos.add(now - due);
                due = gapNanos == 0 ? now : due + gapNanos;
            }
        }
        return nanos;
    }
}
