package gajah.sql.session;

import gajah.sql.analyze.Rewritten;
import gajah.sql.catalog.Catalog;
import gajah.sql.context.Cursor;
import gajah.sql.context.Prepared;
import gajah.sql.execute.Execution;
import gajah.sql.plan.Plan;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.Values;
import gajah.storage.background.EngineThread;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.ReadView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a query's plan current, and its executions for reuse. */
final class QueryRunner implements Prepared {
    /** Where plans come from. */
    interface Source {
        /** May give another session's plan, and then checks it first. */
        SharedPlan plan();
    }

    private static final int MAX_SLOTS_ALWAYS_EXAMINED = 32;

    private final SessionContext context;
    private final Source source;
    private @Nullable SharedPlan current;
    private @Nullable Catalog checkedCatalog;
    private int checkedSettings;

    /** The plan whose privileges the session is known to have, under the checked catalog and settings. */
    private @Nullable SharedPlan authorized;

    /** The executions that are not running, linked. There are several only after recursion. */
    private @Nullable Run idle;

    QueryRunner(SessionContext context, Source source) {
        this.context = context;
        this.source = source;
    }

    /** Locks the tables of the plan in hand, and returns it unless it is out of date. */
    @Nullable
    SharedPlan lockCurrent() {
        SharedPlan plan = current;
        if (plan == null) {
            return null;
        }
        int settingsVersion = context.settings().version();
        // After a change of search_path the old plan's tables may be none of this statement's business.
        if (settingsVersion != checkedSettings && !plan.analyzed.isCurrent(context)) {
            return null;
        }
        plan.lockTables(context.transaction());
        Catalog catalog = context.catalog();
        if (catalog != checkedCatalog || settingsVersion != checkedSettings) {
            if (!plan.analyzed.isCurrent(context)) {
                return null;
            }
            checkedCatalog = catalog;
            checkedSettings = settingsVersion;
            authorized = null;
        }
        return plan;
    }

    void forgetPlan() {
        current = null;
    }

    SharedPlan validate() {
        SharedPlan plan = lockCurrent();
        while (plan == null) {
            context.checkInterrupt();
            SharedPlan made = source.plan();
            current = made;
            checkedCatalog = null;
            plan = lockCurrent();
            if (plan == null && made.analyzed.lookups().servesOnce()) {
                made.analyzed.lookups().authorize(context);
                current = null;
                return made;
            }
        }
        return plan;
    }

    @Override
    public @Nullable List<ResultColumn> describe() {
        return validate().columns;
    }

    @Override
    public Cursor open(Values parameters, boolean readOnly) {
        return run(validate(), parameters, readOnly);
    }

    Cursor run(SharedPlan shared, Values parameters, boolean readOnly) {
        String writeCommand = shared.analyzed.writeCommand();
        if (writeCommand != null) {
            if (readOnly) {
                throw CommandRunner.notAllowedInStableRoutine(writeCommand);
            }
            if (context.isReadOnly() && !shared.analyzed.changesOnlyTemporaries(context.catalog())) {
                if (shared.analyzed.changesSharedTables()) {
                    context.requireWritable(writeCommand);
                }
            }
        }
        if (shared != authorized) {
            shared.analyzed.lookups().authorize(context);
            authorized = shared;
        }
        if (shared.analyzed.rewritten() instanceof Rewritten rewritten) {
            return RewrittenRun.run(
                    shared, rewritten, step -> new QueryRunner(context, source).run(step, parameters, false));
        }
        if (shared.analyzed.isDeep() && !EngineThread.isCurrent()) {
            return context.onDeepStack(() -> run(shared, parameters, readOnly));
        }
        Plan plan = shared.plan(context, parameters);
        Run run = idle;
        if (run == null || run.plan != plan) {
            idle = null;
            run = new Run(shared, plan);
        } else {
            idle = run.nextIdle;
        }
        run.start(parameters, readOnly ? context.viewIfAny() : null);
        return run;
    }

    private final class Run implements Cursor {
        private final SharedPlan shared;
        private final Plan plan;
        private final Execution execution;
        private final Waiter waiter = context.transaction().waiter();
        private @Nullable Run nextIdle;
        private @Nullable ReadView view;
        private boolean ownsView;
        private int collectionStamp;

        Run(SharedPlan shared, Plan plan) {
            this.shared = shared;
            this.plan = plan;
            this.execution = new Execution(plan, context);
        }

        void start(Values parameters, @Nullable ReadView callersView) {
            ownsView = callersView == null;
            collectionStamp = waiter.collectionStamp();
            ReadView started = callersView == null ? context.transaction().openView() : callersView;
            if (ownsView) {
                started.declareRelations(shared.tableOids);
            }
            view = started;
            ReadView outer = context.enterView(started);
            try {
                execution.start(started, parameters);
            } catch (RuntimeException e) {
                close();
                throw e;
            } finally {
                context.enterView(outer);
            }
        }

        @Override
        public boolean next() {
            ReadView outer = context.enterView(view);
            try {
                return execution.next();
            } finally {
                context.enterView(outer);
            }
        }

        @Override
        public @Nullable List<ResultColumn> columns() {
            return shared.columns;
        }

        @Override
        public Values values() {
            return execution.values();
        }

        @Override
        public int[] slots() {
            return execution.slots();
        }

        @Override
        public String tag() {
            return shared.tag;
        }

        @Override
        public long rowCount() {
            return execution.rowCount();
        }

        @Override
        public void close() {
            ReadView used = view;
            if (used == null) {
                return;
            }
            view = null;
            execution.close();
            if (ownsView) {
                used.close();
            }
            if (!mayHoldMuch()) {
                nextIdle = idle;
                idle = this;
            }
        }

        /** An idle execution keeps its last values alive, and its operators' buffers. */
        private boolean mayHoldMuch() {
            Values frame = execution.values();
            if (collectionStamp == waiter.collectionStamp()) {
                return frame.size() <= MAX_SLOTS_ALWAYS_EXAMINED && frame.holdsLargeValue();
            }
            return frame.holdsLargeValue()
                    || HeapRoom.usedBytes() > Runtime.getRuntime().maxMemory() / 4;
        }
    }
}
