package gajah.sql.command.common;

import gajah.sql.analyze.Formulas;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.SystemColumn;
import gajah.sql.table.RowReader;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapScan;
import gajah.storage.transaction.ReadView;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Goes through the rows of a table that a command has locked, computing expressions that read them as source 0. */
public final class RowScan implements AutoCloseable {
    private final Context context;
    private final ReadView view;
    private final HeapScan scan;
    private final RowReader reader;
    private final int[] columns;
    private final int firstColumnSlot;
    private final int[] resultSlots;
    private final Program program;
    private final Frame frame;
    private int row;
    private int rowsInBatch;

    /** Sees all committed rows, whatever the isolation level. */
    public RowScan(Context context, Table table, List<Expr> expressions) {
        this.context = context;
        FrameLayout layout = new FrameLayout();
        int firstSlot = layout.allocate(table.columns().size());
        BitSet used = new BitSet();
        ProgramBuilder builder = new ProgramBuilder(layout, expr -> {
            if (!(expr instanceof Expr.ColumnRef reference)) {
                return -1;
            }
            Errors.refuseIf(reference.column() < 0, "a system column here");
            used.set(reference.column());
            return firstSlot + reference.column();
        });
        resultSlots = expressions.stream()
                .map(expr -> withTableOid(Formulas.expand(context, expr, table, 0), table))
                .mapToInt(builder::compute)
                .toArray();
        program = builder.build();
        frame = layout.newFrame(context);
        firstColumnSlot = firstSlot;
        columns = used.stream().toArray();
        reader = RowReader.of(context.instance().storage(), table, columns);
        Heap heap = context.instance().storage().heap(table.fileId());
        view = context.transaction().openLatestView();
        view.declareRelations(new int[] {table.oid()});
        scan = heap.scan(view, 0, heap.pageCount());
    }

    private static Expr withTableOid(Expr whole, Table table) {
        return Exprs.replace(
                whole,
                expr -> expr instanceof Expr.ColumnRef column && column.column() == SystemColumn.TABLEOID.number()
                        ? new Expr.Constant(Types.OID, Type.NO_TYPMOD, (long) table.oid())
                        : expr);
    }

    public static Expr column(Table table, int position) {
        return new Expr.ColumnRef(
                0,
                position,
                table.columns().get(position).type(),
                table.columns().get(position).typmod());
    }

    /** The value, in stored form, of an expression that reads no column; null for NULL. */
    public static byte @Nullable [] storedValue(Context context, Expr constant) {
        FrameLayout layout = new FrameLayout();
        ProgramBuilder builder = new ProgramBuilder(layout, expr -> -1);
        int slot = builder.compute(constant);
        Program program = builder.build();
        Frame frame = layout.newFrame(context);
        program.run(frame);
        if (frame.nulls[slot]) {
            return null;
        }
        ByteSink stored = new ByteSink();
        constant.type().store(frame, slot, stored);
        return stored.toByteArray();
    }

    public boolean next() {
        if (row == rowsInBatch) {
            context.checkInterrupt();
            rowsInBatch = reader.nextBatch(scan, false);
            row = 0;
            if (rowsInBatch == 0) {
                return false;
            }
        }
        for (int n = 0; n < columns.length; n++) {
            reader.load(n, row, frame, firstColumnSlot + columns[n]);
        }
        row++;
        program.run(frame);
        return true;
    }

    public Values values() {
        return frame;
    }

    /** Where each expression's value is. */
    public int[] slots() {
        return resultSlots;
    }

    @Override
    public void close() {
        view.close();
    }
}
