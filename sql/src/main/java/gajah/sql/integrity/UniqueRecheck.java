package gajah.sql.integrity;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.table.RowChange;
import gajah.sql.table.UniqueCheck;
import gajah.storage.bytes.ByteSink;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Looks again at a key that went into a deferrable constraint's index, and may conflict with another. */
final class UniqueRecheck extends Reaction {
    private final CheckViews views;
    private final Index index;
    private final BitSet columns = new BitSet();
    private final UniqueCheck check;

    UniqueRecheck(Context context, PendingEvents session, Table table, Index index) {
        super(
                context,
                table.oid(),
                index.constraintOid(),
                index.deferral(),
                index.purpose() == Index.Purpose.PRIMARY_KEY ? "PK_ConstraintTrigger" : "Unique_ConstraintTrigger");
        this.views = session.views;
        this.index = index;
        this.check = new UniqueCheck(context, table, index);
        for (int column = 0; column < table.columns().size(); column++) {
            columns.set(column, index.covers(column));
        }
    }

    @Override
    boolean capture(RowChange change, ByteSink event) {
        if (!change.mayDuplicateKeyOf(index)) {
            return false;
        }
        change.after().appendImage(columns, event);
        return true;
    }

    @Override
    void run(byte[] event, int offset, @Nullable StatementEvents statement) {
        Table table = context.catalog().table(relationOid);
        Index now = table == null ? null : table.index(index.oid());
        if (table != null && now != null) {
            (now.equals(index) ? check : new UniqueCheck(context, table, now)).run(views.current(), event, offset);
        }
    }
}
