package gajah.sql.execute;

import gajah.sql.context.Context;
import gajah.sql.plan.Plan;
import gajah.sql.type.Values;
import gajah.storage.transaction.ReadView;

/** One session's operators and frame for a plan, reused from one run to the next. */
public final class Execution implements AutoCloseable {
    public Execution(Plan plan, Context context) {}

    /** Copies the parameters that the plan uses. */
    public void start(ReadView view, Values parameters) {
        throw new UnsupportedOperationException();
    }

    public boolean next() {
        throw new UnsupportedOperationException();
    }

    public Values values() {
        throw new UnsupportedOperationException();
    }

    public int[] slots() {
        throw new UnsupportedOperationException();
    }

    public long rowCount() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
