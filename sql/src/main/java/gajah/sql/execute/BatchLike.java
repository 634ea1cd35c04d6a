package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.evaluate.BatchStage;
import gajah.sql.evaluate.Batches;
import gajah.sql.evaluate.Frame;
import gajah.sql.function.text.Infix;
import gajah.sql.function.text.LikeFunctions;
import gajah.sql.query.Expr;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.ValueVector;
import org.jspecify.annotations.Nullable;

/** Tests a column against a fixed LIKE pattern where its text is stored. */
record BatchLike(int columnSlot, int patternSlot, boolean wanted) implements BatchStage {
    /** Null unless the condition is such a test. */
    static @Nullable BatchLike of(Compiler compiler, Expr condition, Batching.Columns columns) {
        if (!(condition instanceof Expr.Call call && call.routine() instanceof BuiltinRoutine routine)
                || !("~~".equals(routine.operator()) || "!~~".equals(routine.operator()))) {
            return null;
        }
        Type type = call.arguments().get(0).type();
        Expr.ColumnRef column = columns.columnOf(call.arguments().get(0));
        Expr pattern = call.arguments().get(1);
        boolean suits = (type == Types.TEXT || type == Types.VARCHAR || type == Types.BPCHAR)
                && pattern.type() == Types.TEXT
                && (pattern instanceof Expr.Constant || pattern instanceof Expr.Parameter);
        return column == null || !suits
                ? null
                : new BatchLike(
                        compiler.slot(column), compiler.builder().compute(pattern), "~~".equals(routine.operator()));
    }

    @Override
    public Batches over(Frame frame, Batches source) {
        Batch passed = new Batch();
        Infix infix = frame.nulls[patternSlot] ? null : Infix.of((byte[]) frame.object(patternSlot));
        return () -> {
            for (Batch batch = source.next(); batch != null; batch = source.next()) {
                ValueVector texts = batch.vector(columnSlot);
                int count = infix != null
                        ? infix.select(texts, batch.count(), wanted, passed.sourceRows)
                        : test(frame, texts, batch.count(), passed.sourceRows);
                if (count > 0) {
                    return passed.select(batch, count);
                }
            }
            return null;
        };
    }

    private int test(Frame frame, ValueVector texts, int end, int[] kept) {
        if (frame.nulls[patternSlot]) {
            return 0;
        }
        byte[] pattern = (byte[]) frame.object(patternSlot);
        int count = 0;
        for (int row = 0; row < end; row++) {
            if (!texts.nulls[row]) {
                long span = texts.longs[row];
                int from = ValueVector.offset(span);
                kept[count] = row;
                int to = from + ValueVector.length(span);
                boolean matches = LikeFunctions.matches(frame.context, texts.bytes(span), from, to, pattern, true);
                count += matches == wanted ? 1 : 0;
            }
        }
        return count;
    }
}
