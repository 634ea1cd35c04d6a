package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the keys of a sort or of DISTINCT columns of their own, so that each is computed once. */
public final class KeyColumns {
    private final Planning planning;
    private final Map<Expr, Expr> columns = new HashMap<>();
    private final List<Output> outputs = new ArrayList<>();

    KeyColumns(Planning planning) {
        this.planning = planning;
    }

    public static List<SortKey> ascending(List<Expr> keys) {
        List<SortKey> order = new ArrayList<>();
        for (Expr key : keys) {
            order.add(new SortKey(key, false, false));
        }
        return order;
    }

    /** The same column for equal expressions. */
    Expr columnFor(Expr value) {
        Expr known = columns.get(value);
        return known != null ? known : newColumn(value);
    }

    /** Computes the value anew, even if an equal one has a column: two calls of random() are two values. */
    Expr newColumn(Expr value) {
        if (value instanceof Expr.ColumnRef) {
            return value;
        }
        outputs.add(planning.output(value));
        columns.putIfAbsent(value, outputs.getLast().column());
        return outputs.getLast().column();
    }

    Node project(Node input) {
        List<Expr> values = Output.values(outputs);
        Node rows = SetCalls.lift(planning, input, List.of(values));
        List<Output> lifted = new ArrayList<>();
        for (Output output : outputs) {
            lifted.add(new Output(output.column(), values.get(lifted.size())));
        }
        return Costs.project(rows, lifted);
    }
}
