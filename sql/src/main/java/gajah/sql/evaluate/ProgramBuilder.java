package gajah.sql.evaluate;

import gajah.sql.evaluate.CoreStep.Condition;
import gajah.sql.query.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** Collects a program's conditions and computations, which run in the order given. */
public final class ProgramBuilder {
    private final Bindings bindings;
    private final Lowering lowering;
    private final List<Condition> conditions = new ArrayList<>();

    public ProgramBuilder(FrameLayout layout, Bindings bindings) {
        this(new Lowering(layout, bindings), bindings);
    }

    ProgramBuilder(Lowering lowering, Bindings bindings) {
        this.bindings = bindings;
        this.lowering = lowering;
    }

    public ProgramBuilder require(Expr condition) {
        if (condition instanceof Expr.And and && bindings.slotOf(and) < 0) {
            for (Expr operand : and.operands()) {
                require(operand);
            }
        } else {
            int slot = lowering.lower(condition);
            conditions.add(new Condition(lowering.take(), slot, Expr.Test.Outcome.TRUE, false));
        }
        return this;
    }

    /** Returns the slot that will hold the value: for a constant or a bound expression, its own, at no cost. */
    public int compute(Expr expr) {
        return lowering.lowerShared(expr);
    }

    /** The slot is written only once the value is known, so the expression may read it. */
    public ProgramBuilder computeInto(Expr expr, int slot) {
        lowering.lowerInto(expr, slot);
        return this;
    }

    /**
     * Calls a set-returning routine, and returns the slot that will hold its {@code RowSource}; NULL stands for no
     * rows.
     */
    public int open(Expr.Call call) {
        return lowering.call(call);
    }

    /**
     * Runs the branch of the first condition that is true, or else one more branch. The body is called with each
     * branch's number to add its computations, and must require nothing.
     */
    public ProgramBuilder branch(List<Expr> tests, IntConsumer body) {
        lowering.branch(tests, body);
        return this;
    }

    public Program build() {
        return new Program(conditions.toArray(new Condition[0]), lowering.take(), lowering.use());
    }
}
