package gajah.sql.plpgsql;

import gajah.sql.catalog.BuiltInObject;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.context.TriggerCall;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Invoker;
import gajah.sql.routine.Routine;
import gajah.sql.routine.RowSource;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.Environment;
import gajah.sql.type.Privilege;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One session's routines in PL/pgSQL and SQL. */
public final class Languages {
    private static final int MAX_KEPT_ROUTINES = 1024;

    /** A routine is compiled once for each set of actual types, and a trigger's function once for each trigger. */
    private record Use(int routineOid, @Nullable CallTypes types, int triggerOid) {}

    final Converters converters;
    final ExtraChecks checks;

    /** The running calls, outermost first. An entry stays when its call ends, since the next call is often the same. */
    private Activation[] stack = new Activation[8];

    private int depth;

    private final Context context;
    private final Map<Use, Compiled> routines = new HashMap<>();

    private final Map<List<Object>, Invoker> internal = new HashMap<>();

    public Languages(Context context) {
        this.context = context;
        converters = new Converters(context);
        checks = new ExtraChecks(context);
    }

    /** Fails if the routine's body is malformed, or needs what is not supported. */
    public static void check(Context context, UserRoutine routine) {
        if (routine.language().equals("sql")) {
            SqlBody.check(new Languages(context), context, routine);
            return;
        }
        BodyParser.parse(
                context, Specialization.sample(routine), routine.body(), Types.RECORD, new ExtraChecks(context));
    }

    void push(Activation call) {
        if (depth == stack.length) {
            stack = Arrays.copyOf(stack, 2 * depth);
        }
        if (stack[depth] != call) {
            stack[depth] = call;
        }
        depth++;
    }

    void pop() {
        if (--depth == 0 && stack.length > Interpreter.MAX_POOLED_CALLS) {
            stack = new Activation[8];
        }
    }

    @Nullable
    Activation running() {
        return depth == 0 ? null : stack[depth - 1];
    }

    /** All but the innermost call, from the inside out. */
    List<Activation> waiting() {
        return Arrays.asList(stack).subList(0, depth - 1).reversed();
    }

    /** The same object until the routine is redefined. */
    public Invoker invoker(Routine routine, CallTypes types) {
        if (routine instanceof TransitionRows rows) {
            return rows;
        }
        if (routine.resultType() == Types.TRIGGER || routine.resultType() == Types.EVENT_TRIGGER) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "trigger functions can only be called as triggers");
        }
        if (routine instanceof UserRoutine user && user.language().equals(InstalledExtension.LANGUAGE)) {
            if (internal.size() == MAX_KEPT_ROUTINES) {
                internal.clear();
            }
            return internal.computeIfAbsent(
                    List.of(user, types),
                    key -> InternalInvoker.of(context, user, Specialization.isNeeded(user, types) ? types : null));
        }
        return compiled((UserRoutine) routine, types, 0, Types.RECORD);
    }

    public @Nullable Values callTrigger(UserRoutine function, TriggerCall trigger) {
        Compiled compiled = compiled(function, null, trigger.triggerOid(), TriggerFunction.rowType(trigger));
        return TriggerFunction.call(context, compiled.interpreter(), trigger);
    }

    public void callEventTrigger(UserRoutine function, String event, String tag) {
        Values values = new Values(3);
        values.setJava(0, event);
        values.setJava(1, tag);
        compiled(function, null, 0, Types.RECORD).interpreter().invoke(values, new int[] {0, 1}, 2, null, false);
    }

    private Compiled compiled(UserRoutine routine, @Nullable CallTypes types, int triggerOid, Type triggerRow) {
        CallTypes actual = types != null && Specialization.isNeeded(routine, types) ? types : null;
        Use use = new Use(routine.oid(), actual, triggerOid);
        Compiled compiled = routines.get(use);
        if (compiled == null || compiled.routine != routine || compiled.triggerRow != triggerRow) {
            if (routines.size() == MAX_KEPT_ROUTINES) {
                routines.clear();
            }
            compiled = new Compiled(routine, actual, triggerRow);
            routines.put(use, compiled);
        }
        return compiled;
    }

    public void runDo(Utility.Do block) {
        if (!context.access().isSuperuser()
                && BuiltInObject.named(ObjectClass.LANGUAGE, block.language()) instanceof BuiltInObject language) {
            context.access().require(language.in(context.catalog()), Privilege.USAGE);
        }
        switch (block.language()) {
            case "plpgsql" ->
                new Interpreter(
                                this,
                                context,
                                null,
                                BodyParser.parse(context, null, block.body(), Types.RECORD, checks))
                        .invoke(new Values(1), new int[0], 0, null, mayEndTransactions());
            case "sql", "c", "internal" ->
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "language \"" + block.language() + "\" does not support inline code execution");
            default ->
                throw new DatabaseException(
                        SqlState.UNDEFINED_OBJECT, "language \"" + block.language() + "\" does not exist");
        }
    }

    /** Runs a procedure, and returns its output parameters. */
    public Values call(UserRoutine procedure, CallTypes types, Values arguments) {
        int count = arguments.size();
        int[] slots = new int[count];
        Arrays.setAll(slots, slot -> slot);
        Values values = arguments.resized(count + 1);
        boolean mayEnd = mayEndTransactions()
                && procedure.traits().settings().isEmpty()
                && !procedure.traits().securityDefiner();
        compiled(procedure, types, 0, Types.RECORD).interpreter().invoke(values, slots, count, null, mayEnd);
        Values outputs = new Values(procedure.outputs().size());
        if (outputs.size() == 1) {
            outputs.copy(0, values, count);
        } else if (outputs.size() > 1) {
            try (RowSource row = (RowSource) values.object(count)) {
                row.next(outputs, 0);
            }
        }
        return outputs;
    }

    /** Only an unbroken chain of CALL and DO from the client, outside any transaction block, may commit. */
    private boolean mayEndTransactions() {
        Activation running = running();
        return running == null ? !context.inTransactionBlock() : running.mayEndTransactions && running.inCallOrDo;
    }

    /** Compiles a routine when it is first called, and again once a type that its variables have is altered. */
    private final class Compiled implements Invoker {
        final UserRoutine routine;
        final Type triggerRow;
        private final @Nullable CallTypes types;
        private @Nullable Interpreter interpreter;

        Compiled(UserRoutine routine, @Nullable CallTypes types, Type triggerRow) {
            this.routine = routine;
            this.types = types;
            this.triggerRow = triggerRow;
        }

        Interpreter interpreter() {
            Interpreter current = interpreter;
            return current != null && current.isCurrent() ? current : compile();
        }

        private Interpreter compile() {
            UserRoutine actual = types == null ? routine : Specialization.of(routine, types);
            Body body = actual.language().equals("sql")
                    ? SqlBody.parse(actual)
                    : BodyParser.parse(context, actual, actual.body(), triggerRow, null);
            interpreter = new Interpreter(Languages.this, context, actual, body);
            return interpreter;
        }

        @Override
        public void invoke(Environment environment, Values values, int[] argumentSlots, int resultSlot) {
            interpreter().invoke(values, argumentSlots, resultSlot, null, false);
        }
    }
}
