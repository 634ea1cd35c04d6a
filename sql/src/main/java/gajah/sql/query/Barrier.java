package gajah.sql.query;

import gajah.sql.routine.Routine;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A condition that hides rows: that of a row security policy or a security barrier view. Nothing that could tell of a
 * row's values, as a user's function or an error message can, may be computed for a row before it has passed.
 *
 * <p>In a query it is a call of a form that no user can write, whose value is the condition's.
 *
 * @param level a barrier hides its rows from those of higher levels too
 * @param anchor a column of the one source whose rows it hides, which keeps it at that source's scan; or a constant,
 *     if it is the WHERE of a view and hides rows of all that the view reads
 */
public record Barrier(Expr condition, int level, Expr anchor, Routine routine) {
    public static @Nullable Barrier of(@Nullable Expr expr) {
        if (!(expr instanceof Expr.Call call) || call.form() != Expr.Call.Form.BARRIER) {
            return null;
        }
        List<Expr> arguments = call.arguments();
        long level = (Long) Objects.requireNonNull(((Expr.Constant) arguments.get(1)).value());
        return new Barrier(arguments.getFirst(), (int) level, arguments.getLast(), call.routine());
    }

    /** The table, or the family of tables, that a source only puts behind its policies; else the source itself. */
    public static Source behind(Source source) {
        return source instanceof Source.Join join && of(join.condition()) != null ? join.left() : source;
    }

    /** A join that stands for the source with its barrier: its right side is never read. */
    public Source around(Source source, int unusedId) {
        QueryTree.Select nothing = QueryTree.Select.of(unusedId, null, List.of(), List.of());
        return new Source.Join(Source.Join.Kind.INNER, source, new Source.Derived(unusedId, nothing), expr());
    }

    public Expr expr() {
        Expr number = new Expr.Constant(Types.INT4, Type.NO_TYPMOD, (long) level);
        return new Expr.Call(
                routine, List.of(condition, number, anchor), Types.BOOL, Type.NO_TYPMOD, Expr.Call.Form.BARRIER);
    }

    public Barrier with(Expr newCondition) {
        return new Barrier(newCondition, level, anchor, routine);
    }

    /** Whether its rows come straight from a table's scan, which tests conditions in a safe order. */
    public boolean isAtScan() {
        return anchor instanceof Expr.ColumnRef column && column.column() == SystemColumn.CTID.number();
    }
}
