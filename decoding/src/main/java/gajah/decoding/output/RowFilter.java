package gajah.decoding.output;

import gajah.sql.analyze.Formulas;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.table.RowProgram;
import gajah.sql.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tests rows against some publications' filters, of which one must hold. */
final class RowFilter {
    private final SourceTable source;
    private final RowProgram program;

    /** For each column that is read: its position in the row, and its slot. */
    private final int[] columns;

    private final int[] slots;

    /** The conditions read the target, which is the source's table or one above it. */
    RowFilter(Context context, SourceTable source, Table target, List<Expr> conditions) {
        this.source = source;
        Expr any = conditions.size() == 1 ? conditions.getFirst() : new Expr.Or(conditions, Types.BOOL);
        program = new RowProgram(context, target, any, List.of());
        List<Expr.ColumnRef> read = List.copyOf(Exprs.outerReferences(Formulas.expand(context, any, target, 0)));
        columns = new int[read.size()];
        slots = new int[read.size()];
        for (int n = 0; n < columns.length; n++) {
            int position = read.get(n).column();
            columns[n] =
                    source.table.columnPosition(target.columns().get(position).name());
            slots[n] = program.slot(0, position);
        }
    }

    /** A large value that an update left alone is taken from the old row. */
    boolean accepts(Row row, @Nullable Row oldRow) {
        for (int n = 0; n < columns.length; n++) {
            Row holder = row.orIfUnchanged(columns[n], oldRow);
            if (holder.hasValue(columns[n])) {
                holder.load(columns[n], source.types[columns[n]], program.values(), slots[n]);
            } else {
                program.values().setNull(slots[n]);
            }
        }
        return program.run();
    }
}
