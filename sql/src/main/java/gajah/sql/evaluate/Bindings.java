package gajah.sql.evaluate;

import gajah.sql.query.Expr;

/** Tells a program where its inputs are. */
public interface Bindings {
    /**
     * The slot that already holds the expression's value, or -1. Asked of every node, outermost first; must answer
     * for columns, parameters and aggregates.
     */
    int slotOf(Expr expr);

    /** A step that computes a node that only the planner understands, such as a subquery, into the slot. */
    default Step stepFor(Expr expr, int resultSlot) {
        throw new AssertionError("unbound expression " + expr);
    }
}
