package gajah.benchmarks.curves;

import gajah.benchmarks.harness.Target;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** What one savepoint with an insert costs, against how many the transaction has. None is released. */
final class SavepointCost implements Experiment {
    private static final int TOTAL = 100_000;
    private static final int PER_ROUND_TRIP = 10;

    @Override
    public Chart chart() {
        return new Chart(
                "savepoints", "One savepoint and its insert", "savepoints in a transaction", "microseconds", true);
    }

    @Override
    public void measure(Target target, Chart chart) throws SQLException {
        target.run("create table marks (n int)");
        try (Connection connection = target.connect();
                PreparedStatement steps = connection.prepareStatement(
                        "savepoint s; insert into marks values (1);".repeat(PER_ROUND_TRIP))) {
            // The savepoints are to be timed, not a flush for every ten of them.
            Target.run(connection, "set synchronous_commit = off");
            connection.setAutoCommit(false);
            for (int each : new int[] {1000, 10, 100, 1000, 10_000, 100_000}) {
                target.run("truncate marks");
                try {
                    double nanos = Target.medianNanos(3, () -> fill(connection, steps, each));
                    target.expect("select count(*) from marks", 4L * TOTAL);
                    chart.line(target.name).put((long) each, nanos / TOTAL / 1000);
                } catch (SQLException e) {
                    if (target.isGajah()) {
                        throw e;
                    }
                    connection.rollback();
                    chart.note(target.name + " at " + each + ": " + "failed with SQLSTATE " + e.getSQLState());
                }
            }
        }
    }

    private static void fill(Connection connection, PreparedStatement steps, int each) throws SQLException {
        for (int done = PER_ROUND_TRIP; done <= TOTAL; done += PER_ROUND_TRIP) {
            steps.execute();
            if (done % each == 0) {
                connection.commit();
            }
        }
    }

    @Override
    public void judge(Chart chart) {
        chart.atMost("Gajah's cost at 100,000 over its cost at 10", chart.growth("Gajah"), 1.1);
    }
}
