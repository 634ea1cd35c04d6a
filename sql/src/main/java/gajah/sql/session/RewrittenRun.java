package gajah.sql.session;

import gajah.sql.analyze.Rewritten;
import gajah.sql.context.Cursor;
import gajah.sql.context.Result;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.Values;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs in turn the statements that rules have made of one. The rows of a query among them go nowhere. */
final class RewrittenRun {
    private RewrittenRun() {}

    /** All changes have been made when it returns. */
    static Cursor run(SharedPlan shared, Rewritten rewritten, Function<SharedPlan, Cursor> starter) {
        Cursor rows = null;
        boolean hasRow = false;
        long count = 0;
        try {
            for (int step = 0; step < shared.steps.size(); step++) {
                if (step == rewritten.returning()) {
                    rows = starter.apply(shared.steps.get(step));
                    hasRow = rows.next();
                    count = step == rewritten.counted() ? rows.rowCount() : count;
                    continue;
                }
                try (Cursor other = starter.apply(shared.steps.get(step))) {
                    long changed = other.drain();
                    count = step == rewritten.counted() ? changed : count;
                }
            }
        } catch (RuntimeException e) {
            if (rows != null) {
                rows.close();
            }
            throw e;
        }
        return rows == null ? Result.counted(shared.tag, count) : new Returned(rows, hasRow, shared.tag, count);
    }

    /** The rows of RETURNING, the first of which has been read already. */
    private static final class Returned implements Cursor {
        private final Cursor rows;
        private final boolean any;
        private final String tag;
        private final long count;
        private boolean started;

        Returned(Cursor rows, boolean any, String tag, long count) {
            this.rows = rows;
            this.any = any;
            this.tag = tag;
            this.count = count;
        }

        @Override
        public boolean next() {
            boolean first = !started;
            started = true;
            return any && (first || rows.next());
        }

        @Override
        public @Nullable List<ResultColumn> columns() {
            return rows.columns();
        }

        @Override
        public Values values() {
            return rows.values();
        }

        @Override
        public int[] slots() {
            return rows.slots();
        }

        @Override
        public String tag() {
            return tag;
        }

        @Override
        public long rowCount() {
            return count;
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
