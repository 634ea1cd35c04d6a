package gajah.sql.search;

import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.type.TsQuery;
import gajah.sql.type.TsQueryType;
import gajah.sql.type.Types;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** {@code ts_rewrite}, which finds a part of a query in whatever order an AND or an OR has its operands. */
public final class QueryRewrite {
    /**
     * A query whose ANDs and ORs have any number of operands, the last one first.
     *
     * @param head of an operator only the kind and distance count
     */
    private record Tree(TsQuery head, List<Tree> operands) {
        static Tree of(TsQuery query, boolean normal) {
            List<Tree> operands = new ArrayList<>();
            if (query instanceof TsQuery.Not not) {
                operands.add(of(not.operand(), normal));
            } else if (query instanceof TsQuery.Pair pair) {
                boolean commutes = normal && pair.operator() != TsQuery.Operator.PHRASE;
                for (Tree operand : List.of(of(pair.right(), normal), of(pair.left(), normal))) {
                    operands.addAll(commutes && operand.isOf(pair) ? operand.operands : List.of(operand));
                }
                if (commutes) {
                    operands.sort(Tree::compare);
                }
            }
            return new Tree(query, operands);
        }

        boolean isOf(TsQuery.Pair other) {
            return head instanceof TsQuery.Pair pair && pair.operator() == other.operator();
        }

        static int compare(Tree left, Tree right) {
            return Arrays.compareUnsigned(
                    left.key(new ByteSink()).toByteArray(),
                    right.key(new ByteSink()).toByteArray());
        }

        private ByteSink key(ByteSink out) {
            TsQueryType.appendNode(head, out);
            out.putIntBigEndian(~operands.size());
            operands.forEach(operand -> operand.key(out));
            return out.putIntBigEndian(head instanceof TsQuery.Pair pair ? ~pair.distance() : 0);
        }
    }

    private final Tree target;
    private final Tree substitute;

    private QueryRewrite(TsQuery target, TsQuery substitute) {
        this.target = Tree.of(target, true);
        this.substitute = Tree.of(substitute, false);
    }

    @Builtin("ts_rewrite(tsquery, tsquery, tsquery) -> tsquery")
    public static TsQuery rewrite(TsQuery query, TsQuery target, TsQuery substitute) {
        return query instanceof TsQuery.Empty || target instanceof TsQuery.Empty
                ? query
                : new QueryRewrite(target, substitute).apply(Tree.of(query, true));
    }

    @Builtin("ts_rewrite(tsquery, text) -> tsquery")
    public static TsQuery rewriteByRules(Context context, TsQuery query, String select) {
        TsQuery[] rewritten = {query};
        Inspection.forEachRow(context, select, List.of(Types.TSQUERY, Types.TSQUERY), row -> {
            if (row.getFirst() instanceof TsQuery target && row.getLast() instanceof TsQuery substitute) {
                rewritten[0] = rewrite(rewritten[0], target, substitute);
            }
        });
        // Rewriting what cannot occur puts the operands in their order.
        return rewrite(rewritten[0], new TsQuery.Word(Bytes.EMPTY, 0, false), TsQuery.Empty.QUERY);
    }

    private TsQuery apply(Tree tree) {
        if (Tree.compare(tree, target) == 0) {
            return substitute.head;
        }
        List<Tree> operands = new ArrayList<>(tree.operands);
        if (target.head instanceof TsQuery.Pair pair
                && tree.isOf(pair)
                && operands.size() > target.operands.size()
                && takeTarget(operands)) {
            operands.add(substitute);
            operands.sort(Tree::compare);
        } else {
            operands = tree.operands;
        }
        List<TsQuery> kept = new ArrayList<>();
        for (Tree operand : operands) {
            kept.add(operand == substitute ? substitute.head : apply(operand));
        }
        kept.removeIf(TsQuery.Empty.class::isInstance);
        if (!(tree.head instanceof TsQuery.Pair pair)) {
            return operands.isEmpty() ? tree.head : kept.isEmpty() ? TsQuery.Empty.QUERY : TsQuery.not(kept.getFirst());
        }
        TsQuery joined = kept.isEmpty() ? TsQuery.Empty.QUERY : kept.removeFirst();
        for (boolean second = true; !kept.isEmpty(); second = false) {
            joined = TsQuery.pair(
                    pair.operator(), pair.distance(), second ? kept.removeFirst() : kept.removeLast(), joined);
        }
        return joined;
    }

    /** Removes the target's operands, and returns whether all were there. */
    private boolean takeTarget(List<Tree> operands) {
        for (Tree wanted : target.operands) {
            int found = Collections.binarySearch(operands, wanted, Tree::compare);
            if (found < 0) {
                return false;
            }
            operands.remove(found);
        }
        return true;
    }
}
