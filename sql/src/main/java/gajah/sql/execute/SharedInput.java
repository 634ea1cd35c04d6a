package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.parallel.Crew;
import gajah.sql.parallel.Stretches;
import gajah.sql.plan.Node;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Volatility;
import gajah.sql.setting.Setting;
import gajah.sql.type.AliasType;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.storage.transaction.Isolation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/**
 * The input of an aggregate, a sort or a hash table, which a {@link Crew} may read together. Each member has its own frame and
 * operators; they divide the scan that drives the input, and probe the hash tables that the first instance built.
 */
final class SharedInput {
    /** One member's instance of the operator that reads the input. */
    interface Part {
        /** Reads all rows that the member gets. */
        void consume();
    }

    interface PartMaker<T extends Part> {
        T make(Run run, Operator input, Stretches stretches);
    }

    final Blueprint blueprint;
    private final boolean safe;
    private final FrameLayout layout;
    /** The plan's parameters, which it may still add to. */
    private final Collection<Integer> parameterSlots;

    private final int[] outerSlots;
    private final int runSlot;

    SharedInput(Compiler compiler, Node.Unary consumer, Blueprint blueprint) {
        this(compiler, consumer.input(), compiler.flow.expressions(consumer), blueprint);
    }

    /** The expressions are those that each member computes over its rows. */
    SharedInput(Compiler compiler, Node input, List<Expr> computed, Blueprint blueprint) {
        this.blueprint = blueprint;
        runSlot = compiler.invariants.runSlot;
        safe = areSafe(computed) && isPipeline(compiler, input);
        layout = compiler.layout;
        parameterSlots = compiler.parameters.values();
        outerSlots = safe
                ? compiler.slots(compiler.flow
                        .outerColumns(input)
                        .plus(compiler.flow.notSetBy(input, compiler.flow.reads(computed)))
                        .list())
                : new int[0];
    }

    private static boolean isPipeline(Compiler compiler, Node node) {
        return isSafe(compiler, node)
                && switch (node) {
                    case Node.SeqScan scan -> scan.address() == null;
                    case Node.Filter filter -> isPipeline(compiler, filter.input());
                    case Node.Project project -> isPipeline(compiler, project.input());
                    case Node.HashJoin join -> !join.kind().keepsUnmatchedRight() && isPipeline(compiler, join.probe());
                    case Node.NestedLoop loop -> isLookup(compiler, loop.inner()) && isPipeline(compiler, loop.outer());
                    default -> false;
                };
    }

    /** Whether each member can run the inner side of a loop by itself, at no more cost than one would. */
    private static boolean isLookup(Compiler compiler, Node node) {
        return isSafe(compiler, node)
                && switch (node) {
                    // A snapshot that is older than the index computes its keys.
                    case Node.IndexScan scan -> scan.index().isPlain();
                    case Node.Filter filter -> isLookup(compiler, filter.input());
                    case Node.Project project -> isLookup(compiler, project.input());
                    default -> false;
                };
    }

    private static boolean isSafe(Compiler compiler, Node node) {
        return areSafe(compiler.flow.expressions(node));
    }

    private static boolean areSafe(List<Expr> expressions) {
        for (Expr expr : expressions) {
            if (Exprs.contains(expr, SharedInput::needsSession)) {
                return false;
            }
        }
        return true;
    }

    /** Whether it may change the session's state, or read a part of it that only one thread may. */
    static boolean needsSession(Expr expr) {
        return switch (expr) {
            case Expr.Call call ->
                !(call.routine() instanceof BuiltinRoutine builtin)
                        || call.type() instanceof DomainType
                        || (builtin.volatility() != Volatility.IMMUTABLE && !readsOnlyFormats(call));
            case Expr.Subquery subquery -> true;
            case Expr.Quantified quantified -> true;
            case Expr.TextCast cast ->
                !isOrdinary(cast.type()) || !isOrdinary(cast.operand().type());
            default -> false;
        };
    }

    /** Stable functions of dates and times depend on the zone and styles alone. */
    private static boolean readsOnlyFormats(Expr.Call call) {
        boolean dated = call.type().category() == TypeCategory.DATE_TIME;
        for (Expr argument : call.arguments()) {
            dated |= argument.type().category() == TypeCategory.DATE_TIME;
            if (!isOrdinary(argument.type())) {
                return false;
            }
        }
        return dated && isOrdinary(call.type()) && call.routine().volatility() == Volatility.STABLE;
    }

    private static boolean isOrdinary(Type type) {
        return type.isIn(
                        TypeCategory.BOOLEAN,
                        TypeCategory.DATE_TIME,
                        TypeCategory.NUMERIC,
                        TypeCategory.STRING,
                        TypeCategory.TIMESPAN)
                && !(type instanceof DomainType || type instanceof AliasType);
    }

    /** Whether the input, which has just been opened, is large enough and can be divided. */
    boolean isWorthSharing(Run run, Operator opened) {
        int pages = safe ? opened.sharablePages() : 0;
        // A serializable transaction notes what it reads.
        return pages > 1
                && Crew.suits(run.context, pages)
                && run.context.transaction().isolation() != Isolation.SERIALIZABLE;
    }

    /** Reads it with a crew, and hands the parts over; or returns false, with the input untouched. */
    <T extends Part> boolean tryRead(Run run, Operator opened, PartMaker<T> maker, Consumer<List<T>> combine) {
        List<Run> forks = new ArrayList<>();
        List<T> parts = new ArrayList<>();
        try {
            boolean done = Crew.tryRun(
                    run.context, opened.sharablePages(), Setting.MAX_PARALLEL_WORKERS_PER_GATHER, stretches -> {
                        Run fork = run.fork(newFrame(run.frame));
                        forks.add(fork);
                        Operator input = blueprint.build(fork);
                        input.follow(opened, stretches);
                        parts.add(maker.make(fork, input, stretches));
                        return parts.getLast()::consume;
                    });
            if (done) {
                combine.accept(parts);
            }
            return done;
        } finally {
            forks.forEach(Run::end);
        }
    }

    /** Has only the inputs of the session's frame, whose other slots may hold scratch that is for one thread. */
    private Frame newFrame(Frame source) {
        Frame frame = layout.newFrame(source.context);
        frame.copy(runSlot, source, runSlot);
        for (int slot : parameterSlots) {
            frame.copy(slot, source, slot);
        }
        for (int slot : outerSlots) {
            frame.copy(slot, source, slot);
        }
        return frame;
    }
}
