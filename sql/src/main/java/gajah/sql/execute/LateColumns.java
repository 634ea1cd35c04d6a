package gajah.sql.execute;

import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.query.Expr;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.table.RowReader;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Reads a wide table's long columns after the filter, sort or limit that does not look at them, so that large values
 * are not fetched for rows that are dropped, nor carried through a sort. The statement's snapshot keeps the versions
 * that it saw.
 */
final class LateColumns extends Operator {
    private static final double MOST_PASSING_SHARE = 0.5;

    private final Run run;
    private final Operator input;
    private final TableSlots table;
    private final int addressSlot;
    private final Heap heap;
    private final RowReader reader;
    private final RowBuffer row = new RowBuffer();

    private LateColumns(Run run, Operator input, TableSlots table, int addressSlot) {
        this.run = run;
        this.input = input;
        this.table = table;
        this.addressSlot = addressSlot;
        heap = table.heap(run);
        reader = table.reader(run);
    }

    /** The function compiles the node itself, for the columns that it is given. */
    static Blueprint compile(Compiler compiler, Node node, ColumnSet needed, Function<ColumnSet, Blueprint> plain) {
        List<Source.Stored> tables = new ArrayList<>();
        if (isWorthPassing(node)) {
            findTables(node, tables);
        }
        for (Source.Stored source : tables) {
            List<Expr.ColumnRef> late =
                    new ArrayList<>(needed.ofSource(source.id()).list());
            late.removeIf(column -> !compiler.plan.isWide(source)
                    || column.column() < 0
                    || column.type().storedLength() > 0
                    || touches(compiler, node, column));
            if (!late.isEmpty()) {
                ColumnSet early = needed.plus(ColumnSet.of(List.of(SystemColumn.CTID.in(source.id()))));
                for (Expr.ColumnRef column : late) {
                    early = early.minus(column);
                }
                Blueprint input = compile(compiler, node, early, plain);
                TableSlots table = new TableSlots(compiler, source.table(), late);
                int addressSlot = compiler.slot(SystemColumn.CTID.in(source.id()));
                return run -> new LateColumns(run, input.build(run), table, addressSlot);
            }
        }
        return plain.apply(needed);
    }

    private static boolean isWorthPassing(Node node) {
        return switch (node) {
            case Node.Filter filter ->
                filter.estimate().rows()
                        <= MOST_PASSING_SHARE * filter.input().estimate().rows();
            case Node.Limit limit -> !(limit.input() instanceof Node.Scan);
            case Node.HashJoin join -> true;
            default -> node instanceof Node.Sort;
        };
    }

    /** The tables whose rows reach the node's output as they were read. */
    private static void findTables(Node node, List<Source.Stored> found) {
        if (node instanceof Node.Scan scan && scan.source() instanceof Source.Stored table) {
            found.add(table);
        } else if (node instanceof Node.Filter
                || node instanceof Node.Project
                || node instanceof Node.Gate
                || node instanceof Node.Sort
                || node instanceof Node.Limit
                || node instanceof Node.Distinct
                || node instanceof Node.WindowAggregate
                || node instanceof Node.NestedLoop
                || node instanceof Node.HashJoin) {
            node.inputs().forEach(input -> findTables(input, found));
        }
    }

    private static boolean touches(Compiler compiler, Node node, Expr.ColumnRef column) {
        return compiler.flow.reads(node).contains(column)
                || compiler.flow.outerColumns(node).contains(column)
                || node.inputs().stream().anyMatch(input -> touches(compiler, input, column));
    }

    @Override
    void open() {
        input.open();
    }

    @Override
    void limit(long rows) {
        input.limit(rows);
    }

    @Override
    boolean skip() {
        return input.skip();
    }

    @Override
    boolean next() {
        if (!input.next()) {
            return false;
        }
        if (run.frame.nulls[addressSlot]) {
            for (int slot : table.slots) {
                run.frame.setNull(slot);
            }
        } else if (heap.read(run.frame.longs[addressSlot], row)) {
            table.load(reader, row, run.frame);
        } else {
            throw new IllegalStateException("a version that the snapshot sees is gone");
        }
        return true;
    }
}
