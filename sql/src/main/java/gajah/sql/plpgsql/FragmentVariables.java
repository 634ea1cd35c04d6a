package gajah.sql.plpgsql;

import gajah.sql.analyze.SizedType;
import gajah.sql.query.Expr;
import gajah.sql.query.Variables;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows a fragment's variables to the analyzer, as parameters whose indexes are their slots. */
final class FragmentVariables implements Variables {
    /** What an analysis took for granted about a record, whose fields can change from one row to the next. */
    private record Assumption(Variable record, int index, String name, Type type, int size) {}

    /** An assumption, and the lists of the last row that met it, which rows from one source share. */
    private static final class Check {
        private final Assumption assumed;
        private final int slot;
        private @Nullable List<String> names;
        private @Nullable List<Type> types;

        Check(Assumption assumed) {
            this.assumed = assumed;
            slot = assumed.record.slot();
        }

        boolean passes(Values frame) {
            return (!frame.nulls[slot]
                            && frame.objects[slot] instanceof RecordValue row
                            && row.types() == types
                            && row.names() == names)
                    || passes(RowValues.of(assumed.record, frame));
        }

        private boolean passes(RecordValue row) {
            if (row.size() != assumed.size
                    || row.types().get(assumed.index) != assumed.type
                    || !row.name(assumed.index).equals(assumed.name)) {
                return false;
            }
            names = row.names();
            types = row.types();
            return true;
        }
    }

    private final Namespace names;
    private final List<Check> checks = new ArrayList<>(0);
    private final List<Variable> used = new ArrayList<>();
    private Activation call;

    FragmentVariables(Fragment fragment, Activation call) {
        names = fragment.names();
        this.call = call;
    }

    /** The variables that were asked for. */
    List<Variable> used() {
        return used;
    }

    boolean readsFields() {
        return !checks.isEmpty();
    }

    /** Whether what was analyzed suits this call's records. Later analyses look at this call. */
    boolean suit(Activation current) {
        if (call != current) {
            call = current;
        }
        for (int i = 0; i < checks.size(); i++) {
            if (!checks.get(i).passes(current.frame)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public @Nullable Expr named(List<String> name) {
        Namespace.Reference found = names.find(name);
        if (found == null) {
            return null;
        }
        Variable variable = found.variable();
        if (call.trigger != null
                && variable.name().equals("old")
                && "ctid".equals(found.field())
                && call.trigger.when().equals("BEFORE")) {
            return named(List.of(TriggerFunction.OLD_ADDRESS));
        }
        if (call.trigger != null
                && List.of("old", "new").contains(variable.name())
                && "tableoid".equals(found.field())) {
            return named(List.of("tg_relid"));
        }
        Expr value = new Expr.Parameter(
                variable.slot(), variable.type().type(), variable.type().typmod());
        call.settle(variable);
        if (!used.contains(variable)) {
            used.add(variable);
        }
        if (found.field() == null) {
            return value;
        }
        RecordValue row = RowValues.of(variable, call.frame);
        int index = RowValues.indexOf(row, variable.name(), found.field());
        SizedType type = RowValues.fieldType(variable.type().type(), row, index);
        Assumption assumption = new Assumption(variable, index, found.field(), type.type(), row.size());
        if (checks.stream().noneMatch(check -> check.assumed.equals(assumption))) {
            checks.add(new Check(assumption));
        }
        Routine field = call.context
                .instance()
                .service(Builtins.class)
                .functions("record_field")
                .getFirst();
        Expr number = new Expr.Constant(Types.INT4, Type.NO_TYPMOD, (long) index);
        return new Expr.Call(field, List.of(value, number), type.type(), type.typmod(), Expr.Call.Form.FUNCTION);
    }

    @Override
    public @Nullable List<String> fieldNames(List<String> name) {
        Namespace.Reference found = names.find(name);
        if (found == null || found.field() != null || !found.variable().isRecord()) {
            return null;
        }
        RecordValue row = RowValues.of(found.variable(), call.frame);
        List<String> fields = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            fields.add(row.name(i));
        }
        return fields;
    }

    @Override
    public @Nullable Routine table(String name) {
        return TransitionRows.find(call, name);
    }

    @Override
    public @Nullable Expr numbered(int number) {
        return named(List.of("$" + number));
    }

    @Override
    public boolean conflictsAreErrors() {
        return call.routine.body.conflicts() != Body.Conflicts.USE_COLUMN;
    }

    @Override
    public boolean prefersVariables() {
        return call.routine.body.conflicts() == Body.Conflicts.USE_VARIABLE;
    }
}
