package gajah.sql.plpgsql;

import gajah.sql.catalog.Column;
import gajah.sql.context.TriggerCall;
import gajah.sql.routine.Invoker;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A trigger's transition table, which queries read as they do a system view. */
record TransitionRows(Languages session, String name, List<Output> outputs) implements Routine, Invoker {
    static @Nullable Routine find(Activation call, String name) {
        TriggerCall trigger = call.trigger;
        if (trigger == null || table(trigger, name) == null) {
            return null;
        }
        List<Output> outputs = new ArrayList<>();
        for (Column column : trigger.columns()) {
            if (!column.dropped()) {
                outputs.add(new Output(column.name(), column.type()));
            }
        }
        return new TransitionRows(call.routine.session, name, List.copyOf(outputs));
    }

    private static TriggerCall.@Nullable TransitionTable table(TriggerCall trigger, String name) {
        for (TriggerCall.TransitionTable table : trigger.transitionTables()) {
            if (table.name().equals(name)) {
                return table;
            }
        }
        return null;
    }

    @Override
    public void invoke(Environment environment, Values values, int[] argumentSlots, int resultSlot) {
        Activation running = session.running();
        TriggerCall trigger = running == null ? null : running.trigger;
        TriggerCall.TransitionTable table = trigger == null ? null : table(trigger, name);
        if (table == null) {
            throw new DatabaseException(SqlState.UNDEFINED_TABLE, "relation \"" + name + "\" does not exist");
        }
        values.setObject(resultSlot, table.rows().get());
    }

    @Override
    public int oid() {
        return 0;
    }

    @Override
    public Kind kind() {
        return Kind.VIEW;
    }

    @Override
    public List<Type> parameterTypes() {
        return List.of();
    }

    @Override
    public Type resultType() {
        return Types.RECORD;
    }

    @Override
    public boolean returnsSet() {
        return true;
    }

    @Override
    public boolean isStrict() {
        return false;
    }

    @Override
    public Volatility volatility() {
        return Volatility.STABLE;
    }
}
