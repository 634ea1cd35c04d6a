package gajah.sql.execute;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.plan.Output;
import gajah.sql.query.Expr;
import gajah.sql.routine.Accumulator;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.DivisibleAccumulator;
import gajah.sql.routine.Invoker;
import gajah.sql.routine.Routine;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One aggregate of a node: how to compute its arguments, and how to make its state. */
final class AggregateCall {
    private static final int[] NO_ARGUMENTS = {};

    final Expr.Aggregate call;
    final int[] argumentSlots;
    final int resultSlot;

    private final Invoker maker;
    private final int filterSlot;
    /** With a filter: computes the arguments of the rows that pass it. */
    private final @Nullable Computed filteredArguments;

    /** Adds what can be computed for every row to the node's program. */
    private AggregateCall(Compiler compiler, Output output, ProgramBuilder everyRow) {
        call = (Expr.Aggregate) output.value();
        resultSlot = compiler.slot(output.column());
        maker = maker(call.routine(), call.arguments(), call.type(), false);
        if (call.filter() == null) {
            filterSlot = -1;
            filteredArguments = null;
            argumentSlots = new int[call.arguments().size()];
            for (int i = 0; i < argumentSlots.length; i++) {
                argumentSlots[i] =
                        everyRow.compute(compiler.perRow(call.arguments().get(i)));
            }
        } else {
            filterSlot = everyRow.compute(compiler.perRow(call.filter()));
            filteredArguments = compiler.compute(call.arguments());
            argumentSlots = filteredArguments.slots;
        }
    }

    /** What makes the state of an aggregate or of a window function. */
    static Invoker maker(Routine routine, List<Expr> arguments, Type result, boolean moves) {
        return routine instanceof BuiltinRoutine builtin
                ? builtin.invoker(Compiler.types(arguments), result)
                : new UserAggregate((UserRoutine) routine, Compiler.types(arguments), moves);
    }

    /** All the aggregates of a node. */
    static final class Group {
        final AggregateCall[] calls;
        private final @Nullable Program everyRow;
        private final boolean anyFilter;

        Group(Compiler compiler, List<Output> aggregates) {
            ProgramBuilder builder = compiler.builder();
            calls = new AggregateCall[aggregates.size()];
            boolean filtered = false;
            for (int i = 0; i < calls.length; i++) {
                calls[i] = new AggregateCall(compiler, aggregates.get(i), builder);
                filtered |= calls[i].filterSlot >= 0;
            }
            anyFilter = filtered;
            Program program = builder.build();
            everyRow = program.isEmpty() ? null : program;
        }

        Accumulator[] newStates(Frame frame) {
            Accumulator[] states = new Accumulator[calls.length];
            for (int i = 0; i < states.length; i++) {
                states[i] = calls[i].newAccumulator(frame);
            }
            return states;
        }

        /** Whether several threads can each aggregate some of the rows. */
        boolean isDivisible(Frame frame) {
            for (AggregateCall aggregate : calls) {
                if (aggregate.maker instanceof UserAggregate
                        || !(aggregate.newAccumulator(frame) instanceof DivisibleAccumulator)) {
                    return false;
                }
            }
            return true;
        }

        /** Adds the evaluated row to one group's states, which begin at {@code first}. */
        void addTo(Accumulator[] states, int first, Frame frame) {
            for (int i = 0; i < calls.length; i++) {
                if (calls[i].takes(frame)) {
                    states[first + i].add(frame, calls[i].argumentSlots);
                }
            }
        }

        /** Computes the filters and arguments for the current row. */
        void evaluate(Frame frame) {
            if (everyRow != null) {
                everyRow.run(frame);
            }
            for (int i = 0; anyFilter && i < calls.length; i++) {
                Computed arguments = calls[i].filteredArguments;
                if (arguments != null && calls[i].takes(frame)) {
                    arguments.run(frame);
                }
            }
        }

        /** What {@link #evaluate} leaves in the frame, and the keys. */
        Saved evaluated(Computed keys) {
            List<Integer> slots = new ArrayList<>();
            List<Type> types = new ArrayList<>(keys.types());
            Arrays.stream(keys.slots).forEach(slots::add);
            for (AggregateCall aggregate : calls) {
                Arrays.stream(aggregate.argumentSlots).forEach(slots::add);
                types.addAll(Compiler.types(aggregate.call.arguments()));
                if (aggregate.filterSlot >= 0) {
                    slots.add(aggregate.filterSlot);
                    types.add(Types.BOOL);
                }
            }
            return new Saved(slots.stream().mapToInt(Integer::intValue).toArray(), types);
        }
    }

    /** Whether the evaluated row passes the filter. */
    boolean takes(Frame frame) {
        return filterSlot < 0 || (!frame.nulls[filterSlot] && frame.longs[filterSlot] != 0);
    }

    /** Uses the result's slot as scratch. */
    Accumulator newAccumulator(Frame frame) {
        maker.invoke(frame.context, frame, NO_ARGUMENTS, resultSlot);
        return (Accumulator) frame.object(resultSlot);
    }
}
