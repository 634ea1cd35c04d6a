package gajah.benchmarks.curves;

import gajah.benchmarks.harness.Load;
import gajah.benchmarks.harness.Target;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;

/**
 * Eight clients sum a table of 10,000 rows beside writers that stay open. At every size the writers have updated the
 * same rows; only how they are shared among transactions and subtransactions varies. One more client keeps committing
 * updates of the other rows, so that snapshots and pages keep changing.
 */
record Readers(boolean variesWriters) implements Experiment {
    private static final int ROWS = 10_000;
    private static final int USUAL_WRITERS = 8;
    private static final int UPDATED_ROWS = 8000;
    private static final int ROUNDS = 3;

    static Readers bySubtransactions() {
        return new Readers(false);
    }

    static Readers byWriters() {
        return new Readers(true);
    }

    @Override
    public Chart chart() {
        return variesWriters
                ? new Chart("readers-writers", "Scans beside open writers", "open writers", "scans a second", true)
                : new Chart(
                        "readers-subtransactions",
                        "Scans beside 8 open writers",
                        "subtransactions in each writer",
                        "scans a second",
                        true);
    }

    @Override
    public void measure(Target target, Chart chart) throws Exception {
        target.run("create table ledger (id int primary key, amount int, pad char(84) default '');"
                + "insert into ledger select n, 1 from generate_series(0, " + (ROWS - 1) + ") n");
        int[] sizes = variesWriters ? new int[] {16, 100, 400, 1000} : new int[] {1, 10, 50, 100, 500, 1000};
        // The machine's speed drifts, so the sizes take turns. Round 0 warms up.
        for (int round = 0; round <= ROUNDS; round++) {
            for (int size : round == 0 ? new int[] {sizes[0], sizes[1]} : sizes) {
                double rate = variesWriters ? rate(target, size, 1) : rate(target, USUAL_WRITERS, size);
                chart.line(target.name).merge((long) size, round == 0 ? 0 : rate / ROUNDS, Double::sum);
            }
        }
    }

    private static double rate(Target target, int writers, int subtransactions) throws Exception {
        target.run("vacuum full analyze ledger");
        List<Connection> open = new ArrayList<>();
        for (int writer = 0; writer < writers; writer++) {
            Connection connection = target.connect();
            open.add(connection);
            int each = UPDATED_ROWS / writers / subtransactions;
            Target.run(connection, """
                    begin;
                    do $$ begin
                        for low in %d..%d by %d loop
                            begin
                                update ledger set amount = 2 where id >= low and id < low + %d;
                            exception when others then raise;
                            end;
                        end loop;
                    end $$""".formatted(
                            writer * UPDATED_ROWS / writers, (writer + 1) * UPDATED_ROWS / writers - 1, each, each));
        }
        Load ticker = new Load(
                target,
                1,
                "update ledger set amount = 1 where id = ?; select pg_sleep(0.002)",
                (statement, client, random) -> {
                    statement.setInt(1, random.nextInt(UPDATED_ROWS, ROWS));
                    statement.execute();
                });
        Load readers = new Load(target, 8, "select sum(amount) from ledger", (statement, client, random) -> {
            try (ResultSet sum = statement.executeQuery()) {
                sum.next();
                target.check("the sum", sum.getLong(1), ROWS);
            }
        });
        Thread.sleep(500);
        double rate = readers.rate(1500);
        readers.stop();
        ticker.stop();
        for (Connection connection : open) {
            Target.run(connection, "rollback");
            connection.close();
        }
        return rate;
    }

    @Override
    public void judge(Chart chart) {
        chart.atLeast(
                "Gajah's rate at 1,000 over its rate at the smallest size",
                chart.growth("Gajah"),
                variesWriters ? 0.5 : 0.9);
    }
}
