package gajah.benchmarks.curves;

import gajah.benchmarks.harness.Bank;
import gajah.benchmarks.harness.Load;
import gajah.benchmarks.harness.Ratios;
import gajah.benchmarks.harness.Target;
import java.sql.Connection;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.Stream;

/** A workload's rate in ten steps of a long run: alone, and beside one repeatable-read snapshot. */
record OverTime(int seconds, Workload workload) implements Experiment {
    private static final int STEPS = 10;
    private static final int WARM_UP_MILLIS = 5000;
    private static final String HELD = ", old snapshot";

    /**
     * What to run.
     *
     * @param table the one with the hot rows
     * @param progress a query that counts the transactions that have committed
     */
    record Workload(
            String name,
            String title,
            int clients,
            String setUp,
            String sql,
            Load.Work work,
            String table,
            String progress) {}

    static List<Experiment> all(int seconds) {
        Workload nested = new Workload(
                "nested",
                "An update under 100 nested exception blocks",
                10,
                """
                drop table if exists wallets;
                create table wallets (id int primary key, coins int, pad char(84) default '');
                insert into wallets select n, 0 from generate_series(1, 100000) n;
                create or replace function pay(wallet int, levels int) returns void language plpgsql as $$
                begin
                    if levels > 0 then
                        perform pay(wallet, levels - 1);
                    else
                        update wallets set coins = coins + 1 where id = wallet;
                    end if;
                exception when division_by_zero then
                    raise notice 'not paid';
                end $$""",
                "select pay(?, 100)",
                (statement, client, random) -> {
                    statement.setInt(1, random.nextInt(1, 1001));
                    statement.execute();
                },
                "wallets",
                "select sum(coins) from wallets");
        Workload bank = new Workload(
                "tpcb",
                "TPC-B's statements on 10 branches",
                8,
                Bank.TABLES,
                Bank.TRANSACTION,
                Bank::deposit,
                "branches",
                "select sum(balance) from branches");
        Workload queue = new Workload(
                "queue",
                "A queue: insert, take the lowest id, delete",
                8,
                """
                drop table if exists jobs;
                create table jobs (id bigserial primary key, body text);
                insert into jobs (body) select 'waiting' from generate_series(1, 1000)""",
                """
                insert into jobs (body) values ('new');
                delete from jobs where id = (select id from jobs order by id limit 1 for update skip locked)""",
                (statement, client, random) -> statement.execute(),
                "jobs",
                "select max(id) - count(*) from jobs");
        return Stream.of(nested, bank, queue)
                .<Experiment>map(workload -> new OverTime(seconds, workload))
                .toList();
    }

    @Override
    public Chart chart() {
        return new Chart("time-" + workload.name, workload.title, "seconds", "transactions a second", false);
    }

    @Override
    public void measure(Target target, Chart chart) throws Exception {
        run(target, chart, false);
        run(target, chart, true);
    }

    private void run(Target target, Chart chart, boolean held) throws Exception {
        String label = target.name + (held ? HELD : "");
        target.run(workload.setUp);
        target.run("vacuum analyze");
        double[] megabytes = new double[STEPS + 1];
        try (Connection holder = target.connect()) {
            if (held) {
                Target.run(holder, "begin isolation level repeatable read");
            }
            Target.number(holder, workload.progress);
            Load load = new Load(target, workload.clients, workload.sql, workload.work);
            Thread.sleep(WARM_UP_MILLIS);
            for (int step = 1; step <= STEPS; step++) {
                chart.line(label).put((long) step * seconds / STEPS, load.rate(1000L * seconds / STEPS));
                megabytes[step] =
                        (double) target.number("select pg_total_relation_size('" + workload.table + "')") / (1 << 20);
            }
            long done = load.stop();
            target.expect(workload.progress, done);
            target.check(
                    "the holder's " + workload.progress, Target.number(holder, workload.progress), held ? 0 : done);
        }
        chart.note("%s: %s with its index is %s MB half-way and %s MB at the end"
                .formatted(
                        label, workload.table, Ratios.number(megabytes[STEPS / 2]), Ratios.number(megabytes[STEPS])));
    }

    @Override
    public void judge(Chart chart) {
        NavigableMap<Long, Double> alone = chart.line("Gajah");
        chart.atLeast(
                "Gajah's last step over its best", alone.lastEntry().getValue() / Collections.max(alone.values()), 0.9);
        chart.atLeast(
                "Gajah's rate beside the snapshot over its rate alone",
                sum(chart.line("Gajah" + HELD)) / sum(alone),
                0.8);
    }

    private static double sum(NavigableMap<Long, Double> line) {
        return line.values().stream().mapToDouble(rate -> rate).sum();
    }
}
