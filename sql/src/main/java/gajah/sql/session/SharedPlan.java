package gajah.sql.session;

import gajah.sql.analyze.AnalyzedStatement;
import gajah.sql.analyze.Analyzer;
import gajah.sql.context.Context;
import gajah.sql.plan.Plan;
import gajah.sql.plan.Planner;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.syntax.StatementShape;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.type.Values;
import gajah.storage.lock.LockSpace;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An analyzed statement and its plan, which is made on the first run and again when it no longer suits. */
final class SharedPlan {
    private static final int MAX_VARIANTS = 6;

    final AnalyzedStatement analyzed;
    final @Nullable List<ResultColumn> columns;
    final String tag;

    /** Null unless the statement's literals became parameters. */
    final @Nullable LiteralMap literals;

    final int[] tableOids;

    /** Those that rules have made of it. */
    final List<SharedPlan> steps = new ArrayList<>(0);

    private final AnalyzedStatement.TableLock[] locks;
    private volatile @Nullable Plan plan;

    /** Recent plans for other values of the parameters, the newest first. */
    private volatile List<Plan> variants = List.of();

    SharedPlan(AnalyzedStatement analyzed, @Nullable LiteralMap literals) {
        this.analyzed = analyzed;
        this.literals = literals;
        for (QueryTree step : analyzed.rewritten() == null
                ? List.<QueryTree>of()
                : analyzed.rewritten().steps()) {
            steps.add(new SharedPlan(analyzed.withQuery(step), null));
        }
        this.columns = analyzed.returnsRows() ? analyzed.columns() : null;
        this.locks = analyzed.locks().toArray(new AnalyzedStatement.TableLock[0]);
        this.tableOids = new int[locks.length];
        for (int i = 0; i < locks.length; i++) {
            tableOids[i] = locks[i].tableOid();
        }
        this.tag = switch (analyzed.query()) {
            case QueryTree.Merge merge -> "MERGE";
            case QueryTree.Select select -> "SELECT";
            case QueryTree.Insert insert -> "INSERT 0";
            case QueryTree.Update update -> "UPDATE";
            case QueryTree.Delete delete -> "DELETE";
        };
    }

    /** With parameters in the place of the literals, which the shape was scanned from. */
    static SharedPlan ofShape(Context context, Statement statement, StatementShape shape) {
        AnalyzedStatement analyzed = Analyzer.statement(context, statement, List.of(), true);
        if (!LiteralMap.covers(analyzed, shape)) {
            analyzed = Analyzer.statement(context, statement, List.of(), false);
        }
        return new SharedPlan(analyzed, new LiteralMap(analyzed, shape));
    }

    void lockTables(Transaction transaction) {
        for (AnalyzedStatement.TableLock lock : locks) {
            transaction.lock(LockSpace.RELATION, lock.tableOid(), lock.mode());
        }
    }

    Plan plan(Context context, Values hints) {
        Plan current = plan;
        if (current == null || !current.suits(context, hints)) {
            current = variant(context, hints);
            plan = current;
        }
        return current;
    }

    private Plan variant(Context context, Values hints) {
        List<Plan> known = variants;
        for (Plan variant : known) {
            if (variant.suits(context, hints)) {
                return variant;
            }
        }
        Plan made = Planner.plan(context, analyzed.query(), hints);
        if (made.dependsOnParameters()) {
            List<Plan> kept = new ArrayList<>(known.subList(0, Math.min(known.size(), MAX_VARIANTS - 1)));
            kept.addFirst(made);
            variants = kept;
        }
        return made;
    }
}
