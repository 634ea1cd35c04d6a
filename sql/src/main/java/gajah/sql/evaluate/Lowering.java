package gajah.sql.evaluate;

import gajah.sql.evaluate.CoreStep.Branch;
import gajah.sql.evaluate.CoreStep.Condition;
import gajah.sql.function.RecordFunctions;
import gajah.sql.query.Expr;
import gajah.sql.query.Expr.Test.Outcome;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.ValueVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Translates one program's expressions into steps. */
final class Lowering {
    private static final int ANY_SLOT = -1;

    private final FrameLayout layout;
    private final Bindings bindings;
    private final SlotUse use = new SlotUse();
    private final Map<Integer, Integer> boundSlots = new HashMap<>();
    private final Map<Long, Integer> longConstants = new HashMap<>();
    private List<Step> steps = new ArrayList<>();

    /** Steps that run only on some condition, and the slot of their value. */
    private record Deferred(Step step, int slot) {}

    Lowering(FrameLayout layout, Bindings bindings) {
        this.layout = layout;
        this.bindings = bindings;
    }

    SlotUse use() {
        return use;
    }

    /** Removes and returns the steps made since the last call. */
    Step take() {
        Step taken = steps.size() == 1
                ? steps.getFirst()
                : steps.isEmpty() ? CoreStep.NOTHING : new CoreStep.Block(steps.toArray(new Step[0]));
        steps.clear();
        return taken;
    }

    void add(Step step) {
        // The call takes less code than a node does.
        if (steps.size() % 4 == 0) {
            use.countNode();
        }
        steps.add(step);
    }

    /** The value stays out of the frame, unless it is shared later. */
    void load(CoreStep.Load step) {
        add(step);
        if (ValueVector.Form.of(step.type()) != ValueVector.Form.OTHER) {
            use.temporary(step.slot());
        }
    }

    int lower(Expr expr) {
        return lower(expr, ANY_SLOT);
    }

    /** For a value that code outside the compiled program reads. */
    int lowerShared(Expr expr) {
        return use.share(lower(expr));
    }

    void lowerInto(Expr expr, int target) {
        int slot = lower(expr, target);
        if (slot != target) {
            steps.add(new CoreStep.Move(slot, target, expr.type().byValue()));
        }
    }

    /** Returns the value's slot: the preferred one if that saves a move. */
    private int lower(Expr expr, int preferred) {
        use.countNode();
        int bound = bindings.slotOf(expr);
        if (bound >= 0) {
            return bound;
        }
        return switch (expr) {
            case Expr.Constant constant -> constant(constant.value());
            case Expr.Relabel relabel -> lower(relabel.operand(), preferred);
            case Expr.TextCast(Expr json, Type type)
            when json.type() == Types.JSON && type == Types.TEXT -> lower(json, preferred);
            case Expr.Call call -> call(call, preferred);
            case Expr.And and -> logic(and.operands(), Outcome.FALSE, result(preferred));
            case Expr.Or or -> logic(or.operands(), Outcome.TRUE, result(preferred));
            case Expr.Not not -> not(lower(not.operand()), result(preferred));
            case Expr.Test test -> test(test, result(preferred));
            case Expr.Case choice -> choice(choice, result(preferred));
            case Expr.Coalesce coalesce -> coalesce(coalesce, result(preferred));
            case Expr.Let let -> {
                boundSlots.put(let.id(), lowerShared(let.value()));
                yield lower(let.body(), preferred);
            }
            case Expr.Bound value -> Objects.requireNonNull(boundSlots.get(value.id()));
            default -> opaque(expr);
        };
    }

    private int opaque(Expr expr) {
        int result = layout.allocate();
        Step step = switch (expr) {
            case Expr.TextCast(Expr operand, Type type) ->
                new ValueSteps.TextCast(operand.type(), lowerShared(operand), type, layout.allocate(), result);
            case Expr.Extreme(boolean greatest, List<Expr> operands, Type type) ->
                new ValueSteps.Extreme(type, greatest ? 1 : -1, lowerAll(operands, true), result);
            case Expr.ArrayOf(List<Expr> elements, Type type) ->
                new ArraySteps.Build(
                        type,
                        !elements.isEmpty() && elements.getFirst().type().isPlainArray(),
                        lowerAll(elements, true),
                        result);
            case Expr.ArrayMap map ->
                new ArraySteps.Convert(each(map.id(), map.array(), map.conversion()), map.type(), result);
            case Expr.ArrayTest test ->
                new ArraySteps.Test(each(test.id(), test.array(), test.test()), test.all(), result);
            default -> bindings.stepFor(expr, result);
        };
        steps.add(step);
        return result;
    }

    private ArraySteps.ForEach each(int id, Expr array, Expr body) {
        int arraySlot = lowerShared(array);
        int element = layout.allocate();
        boundSlots.put(id, element);
        Deferred deferred = defer(body, ANY_SLOT);
        return new ArraySteps.ForEach(arraySlot, element, deferred.step(), deferred.slot());
    }

    private int constant(@Nullable Object value) {
        if (!(value instanceof Long bits)) {
            return layout.constant(value);
        }
        Integer slot = longConstants.get(bits);
        if (slot == null) {
            slot = layout.constant(bits);
            longConstants.put(bits, slot);
            use.constant(slot, bits);
        }
        return slot;
    }

    private int result(int preferred) {
        return preferred == ANY_SLOT ? use.temporary(layout.allocate()) : preferred;
    }

    private int[] lowerAll(List<Expr> operands, boolean shared) {
        int[] slots = new int[operands.size()];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = shared ? lowerShared(operands.get(i)) : lower(operands.get(i));
        }
        return slots;
    }

    int call(Expr.Call call) {
        return use.share(call(call, ANY_SLOT));
    }

    private int call(Expr.Call call, int preferred) {
        BuiltinRoutine builtin = call.routine() instanceof BuiltinRoutine found ? found : null;
        BuiltinRoutine.DirectCall direct =
                builtin != null && builtin.isStrict() && !builtin.returnsSet() ? builtin.directCall() : null;
        int[] arguments = lowerAll(call.arguments(), direct == null);
        // Only a direct call is known to read all its arguments before it writes its result.
        int result = direct == null ? layout.allocate() : result(preferred);
        List<Type> types = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            types.add(argument.type());
        }
        if (builtin == null) {
            steps.add(new ValueSteps.UserCall(
                    call.routine(), new CallTypes(types, call.type()), layout.allocate(), arguments, result));
            return result;
        }
        Step part = direct == null ? partStep(call, types, arguments, result) : null;
        steps.add(
                part != null
                        ? part
                        : new CoreStep.Invoke(
                                builtin.invoker(types, call.type()), direct, builtin.isStrict(), arguments, result));
        return result;
    }

    private static @Nullable Step partStep(Expr.Call call, List<Type> types, int[] slots, int result) {
        if (slots.length < 2 || ((BuiltinRoutine) call.routine()).spreadsArray()) {
            return null;
        }
        String name = call.routine().name();
        if (name.equals("record_field") && constantAt(call, 1) instanceof Long number) {
            return new PartSteps.Field(slots[0], number.intValue(), call.type(), result);
        }
        if (name.equals("array_subscript")
                && slots.length <= 3
                && types.get(1) == Types.INT4
                && types.getLast() == Types.INT4) {
            return new PartSteps.Element(
                    slots[0],
                    slots[1],
                    slots.length == 3 ? slots[2] : -1,
                    call.type().byValue(),
                    result);
        }
        if (name.equals("make_named_row")
                && constantAt(call, 0) instanceof ArrayValue names
                && names.size() == slots.length - 1
                && !names.hasNulls()) {
            return new PartSteps.NamedRow(
                    RecordFunctions.namesIn(names),
                    List.copyOf(types.subList(1, slots.length)),
                    Arrays.copyOfRange(slots, 1, slots.length),
                    result);
        }
        return null;
    }

    private static @Nullable Object constantAt(Expr.Call call, int argument) {
        return call.arguments().get(argument) instanceof Expr.Constant constant ? constant.value() : null;
    }

    private Deferred defer(Expr expr, int target) {
        List<Step> outer = steps;
        steps = new ArrayList<>();
        int slot = target;
        if (target == ANY_SLOT) {
            slot = lower(expr);
        } else {
            lowerInto(expr, target);
        }
        Step step = take();
        steps = outer;
        return new Deferred(step, slot);
    }

    private Step setBoolean(boolean value, int result) {
        return new CoreStep.Move(constant(value ? 1L : 0L), result, true);
    }

    private static Branch when(Step prepare, int slot, Outcome outcome, Step action) {
        return new Branch(new Condition(prepare, slot, outcome, false), action);
    }

    private int firstOf(List<Branch> branches, Step otherwise, int result) {
        steps.add(new CoreStep.FirstOf(branches.toArray(new Branch[0]), otherwise));
        return result;
    }

    /** AND and OR: the first deciding operand settles it, and failing that any NULL does. */
    private int logic(List<Expr> operands, Outcome deciding, int result) {
        List<Branch> branches = new ArrayList<>();
        List<Branch> unknown = new ArrayList<>();
        for (Expr operand : operands) {
            Deferred value = defer(operand, ANY_SLOT);
            branches.add(when(value.step(), value.slot(), deciding, setBoolean(deciding == Outcome.TRUE, result)));
            unknown.add(
                    when(CoreStep.NOTHING, value.slot(), Outcome.NULL, new CoreStep.Move(value.slot(), result, true)));
        }
        branches.addAll(unknown);
        return firstOf(branches, setBoolean(deciding != Outcome.TRUE, result), result);
    }

    private int not(int operand, int result) {
        List<Branch> branches = List.of(
                when(CoreStep.NOTHING, operand, Outcome.TRUE, setBoolean(false, result)),
                when(CoreStep.NOTHING, operand, Outcome.FALSE, setBoolean(true, result)));
        return firstOf(branches, new CoreStep.Move(operand, result, true), result);
    }

    private int test(Expr.Test test, int result) {
        Branch match =
                when(CoreStep.NOTHING, lower(test.operand()), test.outcome(), setBoolean(!test.negated(), result));
        return firstOf(List.of(match), setBoolean(test.negated(), result), result);
    }

    private int choice(Expr.Case choice, int result) {
        List<Branch> branches = new ArrayList<>();
        for (Expr.Case.When branch : choice.branches()) {
            Deferred condition = defer(branch.condition(), ANY_SLOT);
            Step action = defer(branch.result(), result).step();
            branches.add(when(condition.step(), condition.slot(), Outcome.TRUE, action));
        }
        return firstOf(branches, defer(choice.otherwise(), result).step(), result);
    }

    void branch(List<Expr> conditions, IntConsumer body) {
        List<Branch> branches = new ArrayList<>();
        for (Expr test : conditions) {
            Deferred condition = defer(test, ANY_SLOT);
            branches.add(when(condition.step(), condition.slot(), Outcome.TRUE, collect(body, branches.size())));
        }
        firstOf(branches, collect(body, branches.size()), ANY_SLOT);
    }

    private Step collect(IntConsumer body, int number) {
        List<Step> outer = steps;
        steps = new ArrayList<>();
        body.accept(number);
        Step step = take();
        steps = outer;
        return step;
    }

    private int coalesce(Expr.Coalesce coalesce, int result) {
        List<Expr> operands = coalesce.operands();
        List<Branch> branches = new ArrayList<>();
        for (Expr operand : operands.subList(0, operands.size() - 1)) {
            Deferred value = defer(operand, ANY_SLOT);
            branches.add(new Branch(
                    new Condition(value.step(), value.slot(), Outcome.NULL, true),
                    new CoreStep.Move(value.slot(), result, coalesce.type().byValue())));
        }
        return firstOf(branches, defer(operands.getLast(), result).step(), result);
    }
}
