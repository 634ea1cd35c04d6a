package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.evaluate.Step;
import gajah.sql.query.Expr;
import gajah.sql.table.RowReader;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import java.util.BitSet;
import java.util.List;

/**
 * Puts a scanned row in the frame, and tests the scan's conditions in their order. Making an object of a column is the
 * dearest part of a scan, so each column waits until the row has passed the conditions that do not read it.
 *
 * @param readerSlot holds the scan's {@link RowReader}, and among the longs the row's number in the batch
 */
record ScanProgram(Program program, int readerSlot) {
    private record LoadLong(int readerSlot, int column, int slot) implements Step.Folded {
        @Override
        public void run(Frame frame) {
            Values vector = ((RowReader) frame.object(readerSlot)).column(column);
            int row = (int) frame.longs[readerSlot];
            frame.nulls[slot] = vector.nulls[row];
            frame.longs[slot] = vector.longs[row];
        }
    }

    private record LoadObject(int readerSlot, int column, Type type, int slot) implements Step.Folded {
        @Override
        public void run(Frame frame) {
            ((RowReader) frame.object(readerSlot))
                    .loadDeferred(column, type, (int) frame.longs[readerSlot], frame, slot);
        }
    }

    static ScanProgram of(Compiler compiler, TableSlots table, List<Expr> conditions) {
        int readerSlot = compiler.layout.allocate();
        ProgramBuilder builder = compiler.builder();
        BitSet loaded = new BitSet();
        for (Expr condition : conditions) {
            for (int slot :
                    compiler.slots(compiler.flow.reads(List.of(condition)).list())) {
                for (int column = 0; column < table.slots.length; column++) {
                    if (table.slots[column] == slot && !loaded.get(column)) {
                        loaded.set(column);
                        builder.add(load(table, readerSlot, column));
                    }
                }
            }
            builder.require(compiler.perRow(condition));
        }
        for (int column = loaded.nextClearBit(0);
                column < table.slots.length;
                column = loaded.nextClearBit(column + 1)) {
            builder.add(load(table, readerSlot, column));
        }
        return new ScanProgram(builder.build(), readerSlot);
    }

    private static Step load(TableSlots table, int readerSlot, int column) {
        Type type = table.storedType(column);
        return type.byValue()
                ? new LoadLong(readerSlot, column, table.slots[column])
                : new LoadObject(readerSlot, column, type, table.slots[column]);
    }
}
