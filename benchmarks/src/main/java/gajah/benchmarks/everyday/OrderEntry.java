package gajah.benchmarks.everyday;

import com.google.common.io.Resources;
import gajah.benchmarks.harness.Target;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleUnaryOperator;

/** Eight terminals on four warehouses, with the tables, mix and consistency conditions of TPC-C, and no think time. */
final class OrderEntry implements AutoCloseable {
    static final int WAREHOUSES = 4;
    private static final int TERMINALS = 8;

    /** Transactions a second at full speed and in the steady part, and percentiles of their time in that part. */
    record Result(double rate, double load, double millisAt99, double millisAt999) {}

    private static final List<String> VIOLATIONS = List.of(
            "select count(*) from warehouse where w_ytd <> (select sum(d_ytd) from district where d_w = w_id)",
            "select count(*) from warehouse where w_ytd <> (select sum(h_amount) from history where h_w = w_id)",
            "select count(*) from district where d_next - 1 <> (select max(o_id) from orders where (o_w, o_d) = (d_w, d_id))",
            "select count(*) from (select from new_order group by n_w, n_d having max(n_o) - min(n_o) + 1 <> count(*)) s",
            "select (select sum(o_lines) from orders) - (select count(*) from order_line)",
            "select (select count(*) from orders where o_carrier is null) - (select count(*) from new_order)");

    private final Target target;
    private final List<Terminal> terminals = new ArrayList<>();

    private OrderEntry(Target target) {
        this.target = target;
    }

    /**
     * Runs at full speed, and then at a steady load, with a checkpoint a quarter of the way through. The load is a
     * function of the rate at full speed.
     */
    static Result run(Target target, int warmUpSeconds, int seconds, DoubleUnaryOperator loadForRate) throws Exception {
        target.run(Resources.toString(Resources.getResource(OrderEntry.class, "orders.sql"), StandardCharsets.UTF_8)
                .replace("$warehouses", Integer.toString(WAREHOUSES)));
        target.run("vacuum analyze");
        try (OrderEntry shop = new OrderEntry(target)) {
            shop.connect();
            shop.serve(warmUpSeconds, 0);
            double rate = (double) shop.serve(seconds, 0).size() / seconds;
            double load = loadForRate.applyAsDouble(rate);
            List<Long> nanos = shop.serve(seconds, load);
            for (String violation : VIOLATIONS) {
                target.expect(violation, 0);
            }
            Collections.sort(nanos);
            return new Result(rate, load, percentileMillis(nanos, 99), percentileMillis(nanos, 99.9));
        }
    }

    private static double percentileMillis(List<Long> sortedNanos, double percent) {
        return (double) sortedNanos.get((int) (sortedNanos.size() * percent / 100)) / 1e6;
    }

    private void connect() throws SQLException {
        for (int number = 0; number < TERMINALS; number++) {
            terminals.add(new Terminal(target.connect(), number));
        }
    }

    /** Returns how long each transaction took. With a load above 0, that counts from when it was due. */
    private List<Long> serve(int seconds, double load) throws Exception {
        long start = System.nanoTime();
        long end = start + TimeUnit.SECONDS.toNanos(seconds);
        long gapNanos = load == 0 ? 0 : (long) (TERMINALS * 1e9 / load);
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Future<List<Long>>> running = new ArrayList<>();
            for (Terminal terminal : terminals) {
                long first = start + gapNanos * running.size() / TERMINALS;
                running.add(threads.submit(() -> serve(terminal, first, end, gapNanos)));
            }
            if (load > 0) {
                TimeUnit.NANOSECONDS.sleep((end - start) / 4);
                target.run("checkpoint");
            }
            List<Long> nanos = new ArrayList<>();
            for (Future<List<Long>> terminal : running) {
                nanos.addAll(terminal.get());
            }
            return nanos;
        }
    }

    private static List<Long> serve(Terminal terminal, long first, long end, long gapNanos) throws SQLException {
        List<Long> nanos = new ArrayList<>();
        for (long due = first; due < end; ) {
            while (System.nanoTime() < due) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            terminal.runOne();
            long now = System.nanoTime();
            nanos.add(now - due);
            due = gapNanos == 0 ? now : due + gapNanos;
        }
        return nanos;
    }

    @Override
    public void close() throws SQLException {
        for (Terminal terminal : terminals) {
            terminal.close();
        }
    }
}
