package gajah.sql.plan;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Volatility;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** Computes at planning time what cannot change: immutable built-ins of constants, and the branches they decide. */
final class Folder {
    private final Context context;

    /** Whether the results only serve estimates, so that the clock and the time zone may count as constant. */
    private final boolean estimates;

    private final Inliner inliner;

    Folder(Context context, Inliner inliner, boolean estimates) {
        this.inliner = inliner;
        this.estimates = estimates;
        this.context = context;
    }

    Expr fold(Expr expr) {
        return fold(expr, true);
    }

    /** Leaves alone whatever fails. */
    Expr foldQuietly(Expr expr) {
        return fold(expr, false);
    }

    private Expr fold(Expr expr, boolean surelyReached) {
        return switch (expr) {
            case Expr.And and -> logic(and.operands(), false, surelyReached);
            case Expr.Or or -> logic(or.operands(), true, surelyReached);
            case Expr.Not not -> negation(fold(not.operand(), surelyReached), surelyReached);
            case Expr.Case choice -> choice(choice, surelyReached);
            case Expr.Coalesce coalesce -> coalesce(coalesce, surelyReached);
            case Expr.Let let -> let(let, surelyReached);
            case Expr.ArrayTest test ->
                new Expr.ArrayTest(
                        test.id(),
                        fold(test.array(), surelyReached),
                        Expressions.mapLocalChildren(test.test(), operand -> fold(operand, surelyReached)),
                        test.all(),
                        test.type());
            default -> compute(Expressions.mapLocalChildren(expr, child -> fold(child, surelyReached)), surelyReached);
        };
    }

    private Expr logic(List<Expr> operands, boolean isOr, boolean surelyReached) {
        List<Expr> kept = new ArrayList<>();
        for (Expr operand : operands) {
            Expr folded = fold(operand, surelyReached && kept.isEmpty());
            if (folded instanceof Expr.Constant constant && constant.value() != null) {
                if (isTrue(constant) == isOr) {
                    return constant;
                }
            } else if (isOr && folded instanceof Expr.Or nested) {
                kept.addAll(nested.operands());
            } else {
                kept.add(folded);
            }
        }
        if (kept.size() <= 1) {
            return !kept.isEmpty() ? kept.getFirst() : isOr ? Expressions.FALSE : Expressions.TRUE;
        }
        return isOr ? new Expr.Or(kept, Types.BOOL) : new Expr.And(kept, Types.BOOL);
    }

    /** Takes NOT down to the parts of a folded condition, where indexes and joins can make use of them. */
    private Expr negation(Expr operand, boolean surelyReached) {
        return switch (operand) {
            case Expr.Not not -> not.operand();
            case Expr.Or or -> new Expr.And(Expressions.map(or.operands(), part -> negation(part, false)), Types.BOOL);
            case Expr.And and ->
                new Expr.Or(Expressions.map(and.operands(), part -> negation(part, false)), Types.BOOL);
            // A row can be neither NULL nor NOT NULL.
            case Expr.Test test
            when test.operand().type().byValue() || test.operand().type().bare() == Types.TEXT ->
                new Expr.Test(test.operand(), test.outcome(), !test.negated(), test.type());
            default -> compute(new Expr.Not(operand, Types.BOOL), surelyReached);
        };
    }

    static boolean isTrue(Expr expr) {
        return expr instanceof Expr.Constant constant && constant.value() instanceof Long bits && bits != 0;
    }

    private Expr choice(Expr.Case choice, boolean surelyReached) {
        List<Expr.Case.When> kept = new ArrayList<>();
        Expr otherwise = choice.otherwise();
        for (Expr.Case.When branch : choice.branches()) {
            Expr condition = fold(branch.condition(), surelyReached && kept.isEmpty());
            if (isTrue(condition)) {
                otherwise = branch.result();
                break;
            }
            if (!(condition instanceof Expr.Constant)) {
                kept.add(new Expr.Case.When(condition, fold(branch.result(), surelyReached)));
            }
        }
        otherwise = fold(otherwise, surelyReached);
        return kept.isEmpty() ? otherwise : new Expr.Case(kept, otherwise, choice.type(), choice.typmod());
    }

    private Expr coalesce(Expr.Coalesce coalesce, boolean surelyReached) {
        List<Expr> kept = new ArrayList<>();
        for (Expr operand : coalesce.operands()) {
            Expr folded = fold(operand, surelyReached && kept.isEmpty());
            if (!isNull(folded)) {
                kept.add(folded);
                if (folded instanceof Expr.Constant) {
                    break;
                }
            }
        }
        if (kept.size() <= 1) {
            return kept.isEmpty() ? nullOf(coalesce) : kept.getFirst();
        }
        return new Expr.Coalesce(kept, coalesce.type(), coalesce.typmod());
    }

    private Expr let(Expr.Let let, boolean surelyReached) {
        Expr value = fold(let.value(), surelyReached);
        if (value instanceof Expr.Constant) {
            Expr body = Exprs.replace(
                    let.body(), node -> node instanceof Expr.Bound bound && bound.id() == let.id() ? value : node);
            return fold(body, surelyReached);
        }
        // A folded body no longer has the shape that its origin promises.
        Expr body = fold(let.body(), surelyReached);
        return new Expr.Let(let.id(), value, body, body.equals(let.body()) ? let.origin() : Expr.Let.Origin.OTHER);
    }

    /** The node's children are folded already. */
    private Expr compute(Expr expr, boolean surelyReached) {
        List<Expr> operands;
        switch (expr) {
            case Expr.Call call
            when !Nodes.yieldsRows(call) -> {
                operands = call.arguments();
                if (call.routine().isStrict() && anyNull(operands) && !Exprs.returnsSet(call)) {
                    return nullOf(call);
                }
                if (call.routine() instanceof BuiltinRoutine builtin
                        && builtin.name().equals("booleq")
                        && operands.get(1) instanceof Expr.Constant truth) {
                    return isTrue(truth) ? operands.getFirst() : negation(operands.getFirst(), surelyReached);
                }
                if (call.routine() instanceof UserRoutine routine && !estimates) {
                    return inliner.inline(call, routine, body -> fold(body, false));
                }
                if (!(call.routine() instanceof BuiltinRoutine) || !isConstantNow(call)) {
                    return expr;
                }
            }
            case Expr.Relabel relabel -> operands = List.of(relabel.operand());
            case Expr.Not not -> operands = List.of(not.operand());
            case Expr.Test test -> operands = List.of(test.operand());
            case Expr.Extreme extreme -> operands = extreme.operands();
            case Expr.ArrayOf array -> operands = array.elements();
            default -> {
                return expr;
            }
        }
        for (Expr operand : operands) {
            if (!(operand instanceof Expr.Constant)) {
                return expr;
            }
        }
        try {
            Expr.Constant result = evaluate(expr);
            // Plans are kept, and what repeat() makes of a few bytes may be much of the heap.
            return expr instanceof Expr.Call && Values.isLarge(result.value()) && !anyLarge(operands) ? expr : result;
        } catch (DatabaseException e) {
            if (surelyReached || e.isFatal() || e.is(SqlState.QUERY_CANCELED)) {
                throw e;
            }
            return expr;
        }
    }

    private boolean isConstantNow(Expr.Call call) {
        Volatility volatility = call.routine().volatility();
        return volatility == Volatility.IMMUTABLE
                || (estimates && volatility == Volatility.STABLE && call.type().category() == TypeCategory.DATE_TIME);
    }

    private Expr.Constant evaluate(Expr expr) {
        FrameLayout layout = new FrameLayout();
        ProgramBuilder builder = new ProgramBuilder(layout, unbound -> -1);
        int slot = builder.compute(expr);
        Program program = builder.build();
        Frame frame = layout.newFrame(context);
        program.run(frame);
        return new Expr.Constant(expr.type(), expr.typmod(), frame.boxed(slot, expr.type()));
    }

    private static boolean anyLarge(List<Expr> constants) {
        return constants.stream().anyMatch(constant -> Values.isLarge(((Expr.Constant) constant).value()));
    }

    private static boolean anyNull(List<Expr> operands) {
        for (Expr operand : operands) {
            if (isNull(operand)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isNull(Expr expr) {
        return expr instanceof Expr.Constant constant && constant.value() == null;
    }

    static Expr nullOf(Expr expr) {
        return new Expr.Constant(expr.type(), expr.typmod(), null);
    }
}
