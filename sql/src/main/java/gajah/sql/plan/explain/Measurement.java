package gajah.sql.plan.explain;

/** What a node did in one run of its plan. The times include those of its inputs. */
public final class Measurement {
    public long loops;
    public long rows;
    public long firstRowNanos;
    public long totalNanos;
}
