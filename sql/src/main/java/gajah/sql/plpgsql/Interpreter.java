package gajah.sql.plpgsql;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.context.TriggerCall;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Volatility;
import gajah.sql.spill.RowStore;
import gajah.sql.spill.Spool;
import gajah.sql.spill.Workspace;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Calls one routine for one session: takes a frame, passes the arguments, runs the body and hands back the result. */
final class Interpreter {
    static final int MAX_POOLED_CALLS = 256;

    final Languages session;
    final @Nullable UserRoutine definition;
    final Body body;
    final FrameLayout layout = new FrameLayout();
    final boolean procedural;
    final boolean readOnly;
    final int[] outputSlots;

    private final Context context;
    private final int[] inputSlots;

    /** Whether no parameter is an object, so that a call leaves that part of the frame, and its cache line, alone. */
    private final boolean inputsByValue;

    private final boolean returnsSet;
    private final Action root;
    private final List<UserRoutine.LocalSetting> settings;
    /** The routine's OID if it is SECURITY DEFINER; else 0. */
    private final int definerOid;

    private final boolean hasUserTypes;
    private @Nullable Activation[] pool = new Activation[4];
    private int depth;

    /** The definition is null for a DO block. */
    Interpreter(Languages session, Context context, @Nullable UserRoutine definition, Body body) {
        this.session = session;
        this.context = context;
        this.definition = definition;
        this.body = body;
        procedural = definition == null || !definition.language().equals("sql");
        readOnly = definition != null && definition.volatility() != Volatility.VOLATILE;
        returnsSet = definition != null && definition.returnsSet();
        inputSlots = slotsOf(body.inputs());
        outputSlots = slotsOf(body.outputs());
        boolean byValue = true;
        for (Variable input : body.inputs()) {
            byValue &= input.type().type().byValue();
        }
        inputsByValue = byValue;
        settings = definition == null ? List.of() : definition.traits().settings();
        definerOid = definition != null && definition.traits().securityDefiner() ? definition.oid() : 0;
        hasUserTypes = !body.userTypes().isEmpty();
        layout.allocate(body.slots());
        root = new Linker(body).link(body.root());
    }

    private static int[] slotsOf(List<Variable> variables) {
        int[] slots = new int[variables.size()];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = variables.get(i).slot();
        }
        return slots;
    }

    /** False once a type that a variable was declared with has been altered. */
    boolean isCurrent() {
        for (int i = 0; hasUserTypes && i < body.userTypes().size(); i++) {
            Type type = body.userTypes().get(i);
            if (context.catalog().type(type.oid()) != type) {
                return false;
            }
        }
        return true;
    }

    void invoke(
            Values values,
            int[] argumentSlots,
            int resultSlot,
            @Nullable TriggerCall trigger,
            boolean mayEndTransactions) {
        context.checkInterrupt();
        boolean deep = context.enterRoutine();
        int outerRole =
                definerOid == 0 ? 0 : context.settings().actAs(context.catalog().ownerOid(definerOid));
        try {
            List<Replaced> outer = settings.isEmpty() ? List.of() : applySettings();
            if (deep) {
                context.onDeepStack(() -> {
                    call(values, argumentSlots, resultSlot, trigger, mayEndTransactions);
                    return values;
                });
            } else {
                call(values, argumentSlots, resultSlot, trigger, mayEndTransactions);
            }
            if (!outer.isEmpty()) {
                outer.forEach(this::restore);
            }
        } finally {
            if (definerOid != 0) {
                context.settings().actAs(outerRole);
            }
            context.leaveRoutine();
        }
    }

    private record Replaced(String name, @Nullable Object lasting, String text) {}

    /** A plain SET in the routine outlasts it. */
    private void restore(Replaced setting) {
        if (context.settings().lastingValue(setting.name) == setting.lasting) {
            context.settings().set(setting.name, setting.text, true, context.transaction());
        }
    }

    /** After an error, the rollback restores what it replaced. */
    private List<Replaced> applySettings() {
        List<Replaced> replaced = new ArrayList<>();
        for (UserRoutine.LocalSetting override : settings) {
            replaced.add(new Replaced(
                    override.name(),
                    context.settings().lastingValue(override.name()),
                    Objects.requireNonNullElse(context.settings().find(override.name()), "")));
            context.settings().set(override.name(), override.value(), true, context.transaction());
        }
        return replaced;
    }

    private void call(
            Values values,
            int[] argumentSlots,
            int resultSlot,
            @Nullable TriggerCall trigger,
            boolean mayEndTransactions) {
        Activation call = acquire();
        if (trigger != null) {
            call.trigger = trigger;
        }
        call.mayEndTransactions = mayEndTransactions;
        session.push(call);
        try {
            start(call, values, argumentSlots);
            if (root.run(call) != Action.RETURN && body.mustReturn()) {
                call.place = 0;
                throw new DatabaseException(
                        SqlState.S_R_E_FUNCTION_EXECUTED_NO_RETURN_STATEMENT,
                        "control reached end of " + (trigger == null ? "function" : "trigger procedure")
                                + " without RETURN");
            }
            deliver(call, values, resultSlot);
        } catch (DatabaseException e) {
            if (e.is(SqlState.OUT_OF_MEMORY)) {
                call.dropValues();
            }
            throw call.describe(e);
        } catch (OutOfMemoryError e) {
            call.dropValues();
            throw e;
        } finally {
            depth--;
            session.pop();
            call.end();
        }
    }

    private Activation acquire() {
        Activation call = depth < pool.length ? pool[depth] : null;
        if (call == null) {
            call = new Activation(this, context);
            if (depth < MAX_POOLED_CALLS) {
                pool = depth < pool.length ? pool : Arrays.copyOf(pool, 2 * depth);
                pool[depth] = call;
            }
        }
        depth++;
        return call;
    }

    private void start(Activation call, Values values, int[] argumentSlots) {
        Values frame = call.frame;
        for (int slot : outputSlots) {
            frame.setNull(slot);
        }
        for (int i = 0; i < inputSlots.length; i++) {
            frame.longs[inputSlots[i]] = values.longs[argumentSlots[i]];
            frame.nulls[inputSlots[i]] = values.nulls[argumentSlots[i]];
            if (!inputsByValue) {
                frame.objects[inputSlots[i]] = values.objects[argumentSlots[i]];
            }
        }
        call.setFound(false);
        call.place = 0;
        call.rowCount = 0;
    }

    private void deliver(Activation call, Values values, int resultSlot) {
        call.settle(outputSlots);
        if (returnsSet || outputSlots.length > 1) {
            if (!returnsSet) {
                rowsOf(call).add(call.frame, outputSlots);
            }
            values.setObject(resultSlot, new StoredRows(rowsOf(call), outputSlots.length));
            call.rows = null;
        } else if (outputSlots.length == 1) {
            values.copy(resultSlot, call.frame, outputSlots[0]);
        } else if (procedural) {
            values.setLong(resultSlot, 0);
        } else {
            values.setNull(resultSlot);
        }
    }

    /** Where the call gathers the rows of its result. */
    RowStore rowsOf(Activation call) {
        if (call.rows == null) {
            List<Type> types = new ArrayList<>();
            for (Variable output : body.outputs()) {
                types.add(output.type().type());
            }
            call.rows = new RowStore(Workspace.of(context), types);
        }
        return call.rows;
    }

    private static final class StoredRows implements RowSource {
        private final RowStore store;
        private final Spool.Reader reader;
        private final int[] slots;

        StoredRows(RowStore store, int columns) {
            this.store = store;
            reader = store.reader();
            slots = new int[columns];
        }

        @Override
        public boolean next(Values out, int firstSlot) {
            for (int i = 0; i < slots.length; i++) {
                slots[i] = firstSlot + i;
            }
            return store.next(reader, out, slots);
        }

        @Override
        public void close() {
            store.close();
        }
    }
}
