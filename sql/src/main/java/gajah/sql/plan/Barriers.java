package gajah.sql.plan;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.query.Barrier;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.List;

/** Keeps what could leak a row's values behind the {@link Barrier}s that may hide the row. */
final class Barriers {
    private static final int AFTER_ALL = Integer.MAX_VALUE;

    private Barriers() {}

    /**
     * Whether computing it tells nothing of a row but its result: it can neither fail on some values nor record them.
     */
    static boolean isLeakproof(Expr expr) {
        boolean[] leaks = {false};
        Exprs.walk(expr, node -> {
            if (node instanceof Expr.Subquery) {
                leaks[0] |= !Exprs.outerReferences(node).isEmpty();
                return false;
            }
            leaks[0] |= mayLeak(node)
                    && Exprs.contains(node, part -> part instanceof Expr.ColumnRef || part instanceof Expr.Bound);
            return !leaks[0];
        });
        return !leaks[0];
    }

    private static boolean mayLeak(Expr node) {
        if (!(node instanceof Expr.Call call)) {
            return node instanceof Expr.TextCast
                    || node instanceof Expr.ArrayMap
                    || node instanceof Expr.ArrayOf
                    || node instanceof Expr.Extreme
                    || node instanceof Expr.Quantified;
        }
        if (call.routine() instanceof UserRoutine defined) {
            return !defined.traits().leakproof();
        }
        Type operand = call.arguments().isEmpty()
                ? Types.RECORD
                : call.arguments().getFirst().type();
        // Comparing arrays or rows fails if their parts cannot be compared.
        boolean compares = call.routine().comparison() != null
                && operand.elementType() == null
                && operand != Types.RECORD
                && !(operand.baseType() instanceof CompositeType);
        boolean widens = call.form() == Expr.Call.Form.IMPLICIT_CAST
                && call.arguments().size() == 1
                && (operand == Types.INT2 || operand == Types.INT4)
                && (call.type() == Types.INT8 || call.type() == Types.NUMERIC);
        return !compares && !widens;
    }

    /** A filter tests its conditions in this order: what is cheap and cannot leak, the barriers, and all else. */
    static int rank(Expr condition) {
        Barrier barrier = Barrier.of(condition);
        return barrier != null ? 1 + barrier.level() : isHarmless(condition) ? 0 : AFTER_ALL;
    }

    private static boolean isHarmless(Expr condition) {
        return isLeakproof(condition)
                && Expressions.isMovable(condition)
                && !Exprs.contains(condition, Costs::isUserCall);
    }

    /**
     * The parts of a scan's barrier. Those that an index could answer are plain conditions, in its place or beside it.
     */
    static List<Expr> split(Barrier barrier) {
        if (!barrier.isAtScan()) {
            return List.of(barrier.expr());
        }
        List<Expr> parts = new ArrayList<>();
        for (Expr part : Exprs.conjuncts(barrier.condition())) {
            if (isLeakproof(part) && !Expressions.isVolatile(part)) {
                parts.add(part);
            }
            if (!isHarmless(part)) {
                parts.add(barrier.with(part).expr());
            }
        }
        return parts;
    }

    static boolean any(List<Expr> conditions) {
        for (Expr condition : conditions) {
            if (Barrier.of(condition) != null) {
                return true;
            }
        }
        return false;
    }

    /** Whether the subquery must be planned by itself. */
    static boolean encloses(QueryTree.Select query) {
        return Barrier.of(query.where()) instanceof Barrier barrier && !barrier.isAtScan();
    }
}
