package gajah.sql.execute;

import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.query.Expr;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a node aggregates.
 *
 * @param columns if they may come in batches: the keys, and then each aggregate's arguments and filter
 * @param keyOriginSlot for a {@link GroupMemo}, or -1
 */
record AggregateInput(SharedInput rows, @Nullable BatchColumns columns, int keyCount, int keyOriginSlot) {
    static AggregateInput compile(Compiler compiler, Node.Aggregate node) {
        List<Expr> values = new ArrayList<>(Output.values(node.keys()));
        boolean builtin = true;
        for (Output output : node.aggregates()) {
            Expr.Aggregate call = (Expr.Aggregate) output.value();
            builtin &= call.routine() instanceof BuiltinRoutine;
            for (Expr argument : call.arguments()) {
                values.add(filtered(argument, call.filter()));
            }
            if (call.filter() != null) {
                values.add(call.filter());
            }
        }
        boolean batched = builtin && compiler.batching.request(node.input(), values);
        return new AggregateInput(
                new SharedInput(compiler, node, compiler.input(node, ColumnSet.EMPTY)),
                batched ? compiler.batching.compute(node.input(), List.of(), values) : null,
                node.keys().size(),
                batched ? compiler.batching.originSlot(node.input(), Output.values(node.keys())) : -1);
    }

    /** An argument must not fail for a row that the filter rejects. */
    private static Expr filtered(Expr argument, @Nullable Expr filter) {
        if (filter == null || argument instanceof Expr.ColumnRef) {
            return argument;
        }
        return new Expr.Case(
                List.of(new Expr.Case.When(filter, argument)),
                new Expr.Constant(argument.type(), Type.NO_TYPMOD, null),
                argument.type(),
                argument.typmod());
    }
}
