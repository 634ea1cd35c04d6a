package gajah.sql.evaluate;

import gajah.sql.evaluate.CoreStep.Condition;
import org.jspecify.annotations.Nullable;

/** Conditions and computations over a frame. Shared by sessions; turns itself into bytecode once it is hot. */
public final class Program {
    /** Defining a class costs about as much as this many interpreted runs lose. */
    static final int RUNS_BEFORE_COMPILING = 10_000;

    /** A larger program would exceed the method size that the JIT accepts, and be slower than its steps. */
    private static final int MAX_COMPILED_NODES = 150;

    /** What the generated class extends. Its final field makes it safe to publish without synchronization. */
    abstract static class Compiled {
        final Step[] opaque;

        Compiled(Step[] opaque) {
            this.opaque = opaque;
        }

        abstract boolean run(Frame frame);

        abstract void repeat(Frame frame, int counter, long step, int rounds);
    }

    private final Condition[] conditions;
    private final Step rest;
    private final SlotUse use;

    // Sessions race on these two; the worst outcome is compiling late or twice.
    private int runsLeft;
    private @Nullable Compiled compiled;

    Program(Condition[] conditions, Step rest, SlotUse use) {
        this.conditions = conditions;
        this.rest = rest;
        this.use = use;
        this.runsLeft = use.nodes() <= MAX_COMPILED_NODES ? RUNS_BEFORE_COMPILING : 0;
    }

    /** Returns false at the first required condition that is not true. */
    public boolean run(Frame frame) {
        Compiled code = compiled;
        return code != null ? code.run(frame) : interpret(frame);
    }

    /** Runs so many times, at least once, and after each adds the step to the counter's slot. */
    public void repeat(Frame frame, int counter, long step, int rounds) {
        Compiled code = compiled;
        if (code != null) {
            code.repeat(frame, counter, step, rounds);
            return;
        }
        for (int round = 0; round < rounds; round++) {
            run(frame);
            frame.longs[counter] += step;
        }
    }

    private boolean interpret(Frame frame) {
        int left = runsLeft;
        if (left > 0) {
            runsLeft = left - 1;
            if (left == 1) {
                compiled = ProgramCompiler.compile(
                        conditions, rest, use, frame.context.instance().service(CodeCache.class));
            }
        }
        for (Condition condition : conditions) {
            if (!condition.holds(frame)) {
                return false;
            }
        }
        rest.run(frame);
        return true;
    }

    /** False if it is too large ever to become bytecode. */
    public boolean isCompilable() {
        return use.nodes() <= MAX_COMPILED_NODES;
    }

    /** True if running it does nothing. */
    public boolean isEmpty() {
        return conditions.length == 0 && rest == CoreStep.NOTHING;
    }
}
