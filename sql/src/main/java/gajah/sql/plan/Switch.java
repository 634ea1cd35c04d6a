package gajah.sql.plan;

import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A test of parameters alone that turns part of a condition on or off, as in {@code $1 IS NULL OR id = $1}. A plan for
 * a large table is made for one outcome of it, so that an index can answer what remains.
 */
final class Switch {
    private final FrameLayout layout = new FrameLayout();
    private final Map<Integer, Integer> slotsByParameter = new HashMap<>();
    private final Program program;
    private final int resultSlot;
    private final @Nullable Object outcome;

    private Switch(Expr test, @Nullable Object outcome) {
        this.outcome = outcome;
        ProgramBuilder builder = new ProgramBuilder(
                layout,
                expr -> expr instanceof Expr.Parameter parameter
                        ? slotsByParameter.computeIfAbsent(parameter.index(), index -> layout.allocate())
                        : -1);
        resultSlot = builder.compute(test);
        program = builder.build();
    }

    /** The condition as the hinted parameters switch it. */
    static Expr decide(Planning planning, Expr condition) {
        if (planning.tables().stream().noneMatch(TableFacts::isLarge)) {
            return condition;
        }
        int known = planning.switches.size();
        Expr decided = decide(planning, condition, false);
        return planning.switches.size() == known ? condition : planning.folder.foldQuietly(decided);
    }

    private static Expr decide(Planning planning, Expr expr, boolean inChoice) {
        if (expr.type() != Types.BOOL) {
            return expr;
        }
        if (planning.sources(expr).isEmpty()) {
            if (inChoice && isTest(expr) && planning.withLikelyValues(expr) instanceof Expr.Constant outcome) {
                planning.switches.add(new Switch(expr, outcome.value()));
                return outcome;
            }
            return expr;
        }
        boolean chooses = expr instanceof Expr.Or || expr instanceof Expr.Case;
        return chooses || expr instanceof Expr.And
                ? Expressions.mapLocalChildren(expr, child -> decide(planning, child, inChoice || chooses))
                : expr;
    }

    private static boolean isTest(Expr expr) {
        return Expressions.isMovable(expr)
                && Exprs.volatility(expr) == Volatility.IMMUTABLE
                && Exprs.contains(expr, node -> node instanceof Expr.Parameter)
                && !Exprs.contains(expr, Costs::isUserCall);
    }

    /** Whether these parameters give the outcome that the plan was made for. */
    boolean holds(Context context, Values parameters) {
        Frame frame = layout.newFrame(context);
        slotsByParameter.forEach((index, slot) -> frame.copy(slot, parameters, index));
        try {
            program.run(frame);
        } catch (DatabaseException e) {
            if (e.isFatal() || e.is(SqlState.QUERY_CANCELED)) {
                throw e;
            }
            return false;
        }
        return Objects.equals(outcome, frame.boxed(resultSlot, Types.BOOL));
    }
}
