package gajah.sql.execute;

import gajah.sql.plan.explain.Measurement;

/** Counts and times another operator's rows, for EXPLAIN ANALYZE. */
final class Meter extends Operator {
    private final Operator input;
    private final Measurement measurement;
    private boolean awaitsFirstRow;

    Meter(Operator input, Measurement measurement) {
        this.input = input;
        this.measurement = measurement;
    }

    @Override
    void open() {
        long start = System.nanoTime();
        measurement.loops++;
        awaitsFirstRow = true;
        input.open();
        charge(start);
    }

    @Override
    boolean next() {
        long start = System.nanoTime();
        boolean found = input.next();
        charge(start);
        awaitsFirstRow = false;
        measurement.rows += found ? 1 : 0;
        return found;
    }

    private void charge(long startNanos) {
        long spent = System.nanoTime() - startNanos;
        measurement.totalNanos += spent;
        measurement.firstRowNanos += awaitsFirstRow ? spent : 0;
    }

    @Override
    void limit(long rows) {
        input.limit(rows);
    }
}
