package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Comparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Sets of columns of one type that a group's conditions make equal. Any two of a set may be joined. */
final class Equivalences {
    /** A larger set is left as it was written. */
    private static final int MAX_COLUMNS = 12;

    /** One set. Its template is a condition that equates two of its columns. */
    static final class Columns {
        final Expr template;
        final List<Expr> members = new ArrayList<>();
        final List<Expr> written = new ArrayList<>();

        Columns(Expr template) {
            this.template = template;
        }

        /** A condition for each two of them. */
        List<Expr> pairs() {
            if (members.size() == 2 || members.size() > MAX_COLUMNS) {
                return written;
            }
            Compared form = Objects.requireNonNull(Compared.of(template));
            List<Expr> pairs = new ArrayList<>();
            for (int i = 0; i < members.size(); i++) {
                Expr left = members.get(i);
                for (Expr right : members.subList(i + 1, members.size())) {
                    pairs.add(substitute(template, Map.of(form.left(), left, form.right(), right)));
                }
            }
            return pairs;
        }

        /** Whether one of {@link #pairs} between two joined sides implies the others. */
        boolean isComplete() {
            return members.size() <= MAX_COLUMNS;
        }

        private static Expr substitute(Expr expr, Map<Expr, Expr> columns) {
            return expr instanceof Expr.ColumnRef
                    ? columns.getOrDefault(expr, expr)
                    : Exprs.mapChildren(expr, child -> substitute(child, columns));
        }
    }

    private final Map<Expr, Columns> byColumn = new HashMap<>();
    private final List<Columns> sets = new ArrayList<>();

    /** Returns false, and takes no note of it, unless the condition equates two columns of one type. */
    boolean add(Expr condition) {
        Compared compared = Compared.of(condition);
        if (compared == null
                || compared.comparison() != Comparison.EQUAL
                || compared.left().type() != compared.right().type()
                || !(compared.left() instanceof Expr.ColumnRef && compared.right() instanceof Expr.ColumnRef)) {
            return false;
        }
        Columns left = setOf(compared.left(), condition);
        Columns right = setOf(compared.right(), condition);
        if (left != right) {
            sets.remove(right);
            left.members.addAll(right.members);
            left.written.addAll(right.written);
            right.members.forEach(column -> byColumn.put(column, left));
        }
        left.written.add(condition);
        return true;
    }

    private Columns setOf(Expr column, Expr condition) {
        return byColumn.computeIfAbsent(column, key -> {
            sets.add(new Columns(condition));
            sets.getLast().members.add(column);
            return sets.getLast();
        });
    }

    List<Columns> sets() {
        return sets;
    }
}
