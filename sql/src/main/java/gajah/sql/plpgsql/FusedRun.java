package gajah.sql.plpgsql;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Conversion;
import gajah.sql.analyze.SizedType;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive assignments and IFs. Once they are hot they become a single program, and so a single compiled method.
 *
 * <p>Only expressions that can change neither the catalog nor a setting are fused, so one check covers them all.
 */
final class FusedRun implements Action {
    private static final int RUNS_BEFORE_FUSING = 1000;
    private static final int MAX_ATTEMPTS = 8;

    private record Fused(Program program, int placeSlot, BitSet assigned, int[] appendedSlots, Validity validity) {
        /** The program would copy a long text to add to it, and knows nothing of {@link GrowingTexts}. */
        boolean isUnfit(Activation call) {
            for (int slot : appendedSlots) {
                if (GrowingTexts.isLong(call.frame, slot)) {
                    return true;
                }
            }
            return call.texts != null;
        }

        DatabaseException located(Activation call, DatabaseException error) {
            call.place = (int) call.frame.longs[placeSlot];
            return error;
        }
    }

    private final List<Instruction> instructions;
    private final Action oneByOne;
    private @Nullable Fused fused;
    private int runs;
    private int attempts;

    FusedRun(List<Instruction> instructions, Action oneByOne) {
        this.instructions = instructions;
        this.oneByOne = oneByOne;
    }

    static boolean accepts(Instruction instruction) {
        if (instruction instanceof Instruction.If choice) {
            for (Instruction.Branch branch : choice.branches()) {
                if (!accepts(branch.condition()) || !accepts(branch.body())) {
                    return false;
                }
            }
            return accepts(choice.otherwise());
        }
        return instruction instanceof Instruction.Assign assign
                && assign.path().isEmpty()
                && !assign.target().isRecord()
                && !assign.target().notNull()
                && accepts(assign.value());
    }

    private static boolean accepts(List<Instruction> instructions) {
        for (Instruction instruction : instructions) {
            if (!accepts(instruction)) {
                return false;
            }
        }
        return true;
    }

    private static boolean accepts(Fragment fragment) {
        return fragment.loneExpression() != null;
    }

    @Override
    public int run(Activation call) {
        Fused code = fused;
        if (code == null || !(code.validity.isUnchanged(call) || code.validity.check(call))) {
            return runOneByOne(call);
        }
        if (code.isUnfit(call)) {
            return oneByOne.run(call);
        }
        try {
            code.program.run(call.frame);
        } catch (DatabaseException e) {
            throw code.located(call, e);
        }
        return NEXT;
    }

    /** Runs as the body of a counting loop, if it is fused by now and does not assign to the counter. */
    boolean tryRepeat(Activation call, int counter, long step, int rounds) {
        Fused code = fused;
        if (code == null || code.assigned.get(counter) || !code.validity.isUnchanged(call) || code.isUnfit(call)) {
            return false;
        }
        try {
            code.program.repeat(call.frame, counter, step, rounds);
        } catch (DatabaseException e) {
            throw code.located(call, e);
        }
        return true;
    }

    private int runOneByOne(Activation call) {
        fused = null;
        if (attempts < MAX_ATTEMPTS && ++runs == RUNS_BEFORE_FUSING) {
            runs = 0;
            attempts++;
            fused = new Fuser(call).fuse(instructions);
        }
        return oneByOne.run(call);
    }

    private static final class Fuser {
        private final Activation call;
        private final FrameLayout layout;
        private final ProgramBuilder builder;
        private final List<AnalyzedExpression> expressions = new ArrayList<>();
        private final int placeSlot;
        private final BitSet assigned = new BitSet();
        private final BitSet appended = new BitSet();
        private boolean fusable = true;

        Fuser(Activation call) {
            this.call = call;
            layout = call.routine.layout;
            builder = new ProgramBuilder(layout, Computation::slotOf);
            placeSlot = layout.allocate();
        }

        @Nullable
        Fused fuse(List<Instruction> instructions) {
            try {
                emit(instructions);
            } catch (DatabaseException inBranchNotTaken) {
                // It is an error only if the branch ever runs.
                return null;
            }
            Program program = builder.build();
            return fusable && program.isCompilable()
                    ? new Fused(
                            program,
                            placeSlot,
                            assigned,
                            appended.stream().toArray(),
                            new Validity(expressions, layout))
                    : null;
        }

        private void emit(List<Instruction> instructions) {
            for (Instruction instruction : instructions) {
                if (instruction instanceof Instruction.If choice) {
                    emit(choice);
                } else if (instruction instanceof Instruction.Assign assign) {
                    Variable target = assign.target();
                    assigned.set(target.slot());
                    markPlace(assign.place());
                    Expr value = analyze(assign.value(), target.type());
                    if (GrowingTexts.tail(value, target.slot()) != null) {
                        appended.set(target.slot());
                    }
                    builder.computeInto(value, target.slot());
                }
            }
        }

        private void emit(Instruction.If choice) {
            List<Instruction.Branch> branches = choice.branches();
            List<Expr> conditions = new ArrayList<>();
            for (Instruction.Branch branch : branches) {
                conditions.add(analyze(branch.condition(), new SizedType(Types.BOOL)));
            }
            markPlace(choice.place());
            builder.branch(
                    conditions,
                    number ->
                            emit(number < branches.size() ? branches.get(number).body() : choice.otherwise()));
        }

        private void markPlace(int place) {
            builder.computeInto(new Expr.Constant(Types.INT4, Type.NO_TYPMOD, (long) place), placeSlot);
        }

        private Expr analyze(Fragment fragment, SizedType type) {
            FragmentVariables variables = new FragmentVariables(fragment, call);
            AnalyzedExpression analyzed =
                    Analyzer.expression(call.context, fragment.asOperand(), variables, type, Conversion.VARIABLE);
            expressions.add(analyzed);
            fusable &= analyzed.simple()
                    && OwnedArrays.sharedBy(analyzed.expr()) == null
                    && !variables.readsFields()
                    && analyzed.dependencies().isEmpty()
                    && Exprs.volatility(analyzed.expr()) != Volatility.VOLATILE;
            return fusable ? analyzed.expr() : new Expr.Constant(type.type(), Type.NO_TYPMOD, null);
        }
    }
}
