package gajah.benchmarks.curves;

import gajah.benchmarks.harness.Target;

/** One chart, and how to measure a server's lines in it. */
interface Experiment {
    /** A new, empty chart. */
    Chart chart();

    /** Throws if the server gives a wrong answer. */
    void measure(Target target, Chart chart) throws Exception;

    /** Holds Gajah's lines against the goals. */
    void judge(Chart chart);

    default String jvmOptions() {
        return "";
    }
}
