package gajah.sql.execute;

import gajah.sql.evaluate.BatchProgram;
import gajah.sql.evaluate.BatchStage;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.JoinKind;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.type.ValueVector.Form;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which nodes of a plan also learn to give {@link Operator#batches}, and compiles their programs. Batches work
 * ahead of their reader, so they are only for one that takes all rows, and only where nothing is volatile.
 */
final class Batching {
    /** For fewer, compiling the programs and making the vectors costs more than it saves. */
    private static final int FEWEST_ROWS = 500;

    private static final int FEWEST_ROWS_PER_ORIGIN = 3;

    /** The columns of some batches. */
    interface Columns {
        /** The one whose vector serves as that of the expression. */
        Expr.@Nullable ColumnRef columnOf(Expr expr);
    }

    private final Compiler compiler;
    private final IdentityHashMap<Node, Integer> originSlots = new IdentityHashMap<>(1);
    private final Set<Node> requested = Collections.newSetFromMap(new IdentityHashMap<>(4));

    Batching(Compiler compiler) {
        this.compiler = compiler;
    }

    /** Before the input is compiled: asks for its rows in batches, with these expressions computed over them. */
    boolean request(Node input, List<Expr> results) {
        if (!suits(input) || !canCompute(input, results)) {
            return false;
        }
        for (Node node = input; node != null; node = driver(node)) {
            requested.add(node);
        }
        return true;
    }

    boolean isRequested(Node node) {
        return requested.contains(node);
    }

    private static @Nullable Node driver(Node node) {
        return node.inputs().isEmpty() ? null : node.inputs().getFirst();
    }

    private boolean suits(Node node) {
        return switch (node) {
            case Node.SeqScan scan -> scan.address() == null && scan.estimate().rows() >= FEWEST_ROWS;
            case Node.IndexScan scan -> scan.estimate().rows() >= FEWEST_ROWS;
            case Node.Filter filter -> suits(filter.input()) && !isVolatile(filter.conditions());
            case Node.Project project ->
                suits(project.input()) && canCompute(project.input(), Output.values(project.outputs()));
            case Node.HashJoin join ->
                (join.kind() == JoinKind.INNER || join.keys().others().isEmpty())
                        && !join.keys().left().isEmpty()
                        && suits(join.probe())
                        && canCompute(join.probe(), join.keys().left())
                        && !isVolatile(join.keys().others());
            default -> false;
        };
    }

    private boolean isVolatile(List<Expr> expressions) {
        for (Expr expr : expressions) {
            if (compiler.flow.isVolatile(expr)) {
                return true;
            }
        }
        return false;
    }

    private boolean canCompute(Node input, List<Expr> results) {
        for (Expr result : results) {
            if (columnOf(input, result) == null && Form.of(result.type()) == Form.OTHER) {
                return false;
            }
        }
        return !isVolatile(results);
    }

    private Expr.@Nullable ColumnRef columnOf(Node input, Expr expr) {
        if (expr instanceof Expr.Relabel relabel
                && Form.of(expr.type()) != Form.OTHER
                && Form.of(expr.type()) == Form.of(relabel.operand().type())) {
            return columnOf(input, relabel.operand());
        }
        return expr instanceof Expr.ColumnRef column && !reads(input, column).isEmpty() ? column : null;
    }

    private List<Expr.ColumnRef> reads(Node input, Expr expr) {
        return compiler.flow.setBy(input, compiler.flow.reads(List.of(expr))).list();
    }

    /** The slot in which a join's batches have one more than the number of each row's match in its table. */
    int originSlot(Node.HashJoin join) {
        return originSlots.computeIfAbsent(join, key -> compiler.layout.allocate());
    }

    /** The {@link #originSlot} of a join whose table has all that the expressions read, in far fewer rows; or -1. */
    int originSlot(Node input, List<Expr> expressions) {
        ColumnSet read = compiler.flow.setBy(input, compiler.flow.reads(expressions));
        for (Node node = input; node != null && !read.isEmpty(); node = driver(node)) {
            if (node instanceof Node.HashJoin join
                    && compiler.flow.notSetBy(join.build(), read).isEmpty()
                    && join.build().estimate().rows() * FEWEST_ROWS_PER_ORIGIN
                            <= input.estimate().rows()) {
                return originSlot(join);
            }
        }
        return -1;
    }

    /** Tests the conditions in their order. A column becomes an object only for rows that reach one that reads it. */
    BatchStage testing(Node input, List<Expr> conditions) {
        BatchStage stages = (frame, source) -> source;
        BatchProgram.Builder builder = builder();
        for (Expr condition : conditions) {
            BatchLike like = BatchLike.of(compiler, condition, expr -> columnOf(input, expr));
            if (like == null) {
                builder.require(load(builder, input, condition));
            } else {
                stages = stages.then(builder.build()).then(like);
                builder = builder();
            }
        }
        return stages.then(builder.build());
    }

    private BatchProgram.Builder builder() {
        return new BatchProgram.Builder(compiler.layout, compiler);
    }

    /** As {@link #testing}, for a scan that gives single rows: it leaves all the table's columns in the frame. */
    BatchProgram loading(TableSlots table, List<Expr> conditions) {
        BatchProgram.Builder builder = builder();
        for (Expr condition : conditions) {
            for (int slot :
                    compiler.slots(compiler.flow.reads(List.of(condition)).list())) {
                for (int column = 0; column < table.slots.length; column++) {
                    if (table.slots[column] == slot) {
                        builder.load(slot, table.storedType(column), true);
                    }
                }
            }
            builder.require(compiler.perRow(condition));
        }
        for (int column = 0; column < table.slots.length; column++) {
            builder.load(table.slots[column], table.storedType(column), true);
        }
        return builder.build();
    }

    /** Computes the expressions that are not columns already. */
    BatchColumns compute(Node input, List<Expr> conditions, List<Expr> results) {
        BatchProgram.Builder builder = builder();
        int[] slots = new int[results.size()];
        for (int i = 0; i < slots.length; i++) {
            Expr.ColumnRef column = columnOf(input, results.get(i));
            slots[i] = column != null ? compiler.slot(column) : compiler.layout.allocate();
            if (column == null) {
                builder.store(load(builder, input, results.get(i)), slots[i]);
            }
        }
        return new BatchColumns(testing(input, conditions).then(builder.build()), slots, Compiler.types(results));
    }

    private Expr load(BatchProgram.Builder builder, Node input, Expr expr) {
        boolean hasOwnSteps = Exprs.contains(
                expr,
                part -> part instanceof Expr.Subquery
                        || part instanceof Expr.Quantified
                        || part instanceof Expr.ArrayTest
                        || part instanceof Expr.ArrayMap);
        for (Expr.ColumnRef column : reads(input, expr)) {
            builder.load(compiler.slot(column), column.type(), hasOwnSteps);
        }
        return compiler.perRow(expr);
    }
}
