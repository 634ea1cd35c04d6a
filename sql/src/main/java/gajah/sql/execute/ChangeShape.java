package gajah.sql.execute;

import gajah.sql.catalog.Column;
import gajah.sql.evaluate.Program;
import gajah.sql.integrity.TableHooks;
import gajah.sql.plan.Change;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Nodes;
import gajah.sql.plan.Output;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Volatility;
import gajah.sql.table.RowChange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A {@link Change}, compiled. Shared by all sessions. */
final class ChangeShape {
    /** The first half of compiling a change, which tells what its input must provide. */
    static final class Draft {
        private final Compiler compiler;
        private final Change change;
        private final ColumnSet needed;
        private final boolean rowTriggers;
        private final Set<Integer> written = new TreeSet<>();
        /** An update leaves alone the columns that it neither writes nor looks at. */
        private final List<Output> computed = new ArrayList<>();

        /** What the triggers of a view are given, or what tells the partition of a row. */
        private final List<Expr.ColumnRef> oldRow = new ArrayList<>();

        Draft(Compiler compiler, Change change, ColumnSet needed) {
            this.compiler = compiler;
            this.change = change;
            this.needed = needed;
            boolean ofView = change.table().instead() != null;
            rowTriggers = ofView || TableHooks.hasRowTriggers(change.table().table(), change.kind());
            for (Column column : ofView && change.kind() != RowChange.Kind.INSERT
                    ? change.table().table().columns()
                    : List.<Column>of()) {
                oldRow.add(new Expr.ColumnRef(change.table().id(), oldRow.size(), column.type(), column.typmod()));
            }
            if (change.routing() != null && change.kind() != RowChange.Kind.INSERT) {
                oldRow.add(Nodes.tableOid(change.routing().oldRow()));
            }
            written.addAll(change.assigned());
            for (Output output : change.generated()) {
                written.add(output.column().column());
            }
            ColumnSet read = needed.plus(compiler.flow.reads(change.rules()));
            for (Output output : change.row()) {
                int position = output.column().column();
                if (rowTriggers || change.kind() == RowChange.Kind.INSERT) {
                    written.add(position);
                }
                if (written.contains(position)
                        || read.contains(output.column())
                        || !change.viewChecks().isEmpty()
                        || !change.memberships().isEmpty()
                        || change.routing() != null) {
                    computed.add(output);
                }
            }
        }

        ColumnSet reads() {
            return ColumnSet.of(oldRow)
                    .plus(compiler.flow.reads(Output.values(computed)))
                    .plus(compiler.flow.reads(change.rules()));
        }

        /** Call it once the input is compiled. {@code alone} says that nothing else sets the new row. */
        ChangeShape finish(boolean alone) {
            return new ChangeShape(
                    this,
                    alone
                            && !rowTriggers
                            && change.routing() == null
                            && change.generated().isEmpty());
        }
    }

    final Change change;
    final boolean rowTriggers;

    /** Whether it may say {@code SET c = c}, which must not write a large value anew. */
    final boolean mayKeepValues;

    final Computed values;
    final @Nullable Program generate;
    /** The columns to write, and their slots. */
    final int[] columns;

    final int[] slots;
    /** A slot for every column, if there are view checks or a bound. */
    final int[] rowSlots;

    final int[] oldSlots;
    final int[] assigned;
    final PartitionRows bound;
    final @Nullable Routes routes;
    final Checks checks;
    final Checks viewChecks;
    final TableSlots newVersion;

    /** With {@code inPlace} the new row's columns are the very slots of their values, so nothing is copied. */
    private ChangeShape(Draft draft, boolean inPlace) {
        Compiler compiler = draft.compiler;
        change = draft.change;
        rowTriggers = draft.rowTriggers;
        boolean keeps = false;
        for (Output output : change.row()) {
            int position = output.column().column();
            keeps |= output.value() instanceof Expr.ColumnRef same
                    && same.column() == position
                    && change.assigned().contains(position);
        }
        mayKeepValues = keeps;
        List<Expr.ColumnRef> targets = Output.columns(draft.computed);
        // A constant that fails must do so before a sequence is drawn from.
        List<Output> ordered = new ArrayList<>(draft.computed);
        ordered.sort(Comparator.comparing(output -> Exprs.volatility(output.value()) == Volatility.VOLATILE
                || !Exprs.outerReferences(output.value()).isEmpty()));
        if (inPlace) {
            Computed results = compiler.compute(Output.values(ordered));
            for (int i = 0; i < ordered.size(); i++) {
                compiler.alias(ordered.get(i).column(), results.slots[i]);
            }
            values = results.reading(compiler.slots(targets), Compiler.types(targets));
        } else {
            values = new Computed(compiler.assign(ordered), compiler.slots(targets), Compiler.types(targets));
        }
        rowSlots = values.slots;
        oldSlots = compiler.slots(draft.oldRow);
        assigned = new int[change.assigned().size()];
        Arrays.setAll(assigned, change.assigned()::get);
        generate = change.generated().isEmpty() ? null : compiler.assign(change.generated());
        columns = new int[draft.written.size()];
        slots = new int[columns.length];
        int next = 0;
        for (int position : draft.written) {
            columns[next] = position;
            slots[next++] = compiler.slot(change.newRow(), position);
        }
        bound = new PartitionRows(change.memberships(), compiler::compute);
        routes = change.routing() == null ? null : new Routes(compiler, change, change.routing(), draft.needed);
        checks = new Checks(compiler, change.checks(), true);
        viewChecks = new Checks(compiler, change.viewChecks(), false);
        newVersion = TableSlots.ofNewVersion(compiler, change.table().table(), change.newRow(), draft.needed);
    }
}
