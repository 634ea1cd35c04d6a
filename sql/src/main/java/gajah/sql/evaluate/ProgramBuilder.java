package gajah.sql.evaluate;

import gajah.sql.query.Expr;

/** Collects a program's conditions and computations, which run in the order given. */
public final class ProgramBuilder {
    public ProgramBuilder(FrameLayout layout, Bindings bindings) {}

    public ProgramBuilder require(Expr condition) {
        throw new UnsupportedOperationException();
    }

    /** Returns the slot that will hold the value: for a constant or a bound expression, its own, at no cost. */
    public int compute(Expr expr) {
        throw new UnsupportedOperationException();
    }

    /** The slot is written only once the value is known, so the expression may read it. */
    public ProgramBuilder computeInto(Expr expr, int slot) {
        throw new UnsupportedOperationException();
    }

    /**
     * Calls a set-returning routine, and returns the slot that will hold its {@code RowSource}; NULL stands for no
     * rows.
     */
    public int open(Expr.Call call) {
        throw new UnsupportedOperationException();
    }

    public Program build() {
        throw new UnsupportedOperationException();
    }
}
