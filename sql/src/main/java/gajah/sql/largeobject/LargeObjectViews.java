package gajah.sql.largeobject;

import gajah.sql.catalog.Acl;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.largeobject.Statements.Query;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SearchableRows;
import gajah.sql.routine.SystemView;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Values;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's two catalogs of large objects, as the running statement sees the tables behind them. */
public final class LargeObjectViews {
    private static final int ACL_COLUMN = 2;

    private LargeObjectViews() {}

    @SystemView("pg_largeobject_metadata(oid oid, lomowner oid, lomacl aclitem[]) #2995")
    public static RowSource objects(Context context) {
        return LargeObjects.of(context).anyWereMade() ? new Scan(context, Query.ALL_OBJECTS, Query.FIND) : new Rows();
    }

    @SystemView("pg_largeobject(loid oid, pageno int4, data bytea) #2613")
    public static RowSource pages(Context context) {
        return LargeObjects.of(context).anyWereMade()
                ? new Scan(context, Query.ALL_PAGES, Query.READ_PAGES)
                : new Rows();
    }

    private static final class Scan implements SearchableRows {
        private final Context context;
        private final Query ofOne;
        private Query query;
        private int oid;
        private @Nullable Cursor cursor;

        Scan(Context context, Query ofAll, Query ofOne) {
            this.context = context;
            this.query = ofAll;
            this.ofOne = ofOne;
        }

        @Override
        public void requireEqual(int column, Object key) {
            if (column == 0) {
                query = ofOne;
                oid = (Integer) key;
            }
        }

        @Override
        public void requirePrefix(int column, String prefix) {
            // No column is a name.
        }

        @Override
        public boolean next(Values out, int firstSlot) {
            if (cursor == null) {
                cursor = LargeObjects.of(context).statements().open(query, context.view(), oid, 0, Integer.MAX_VALUE);
            }
            if (!cursor.next()) {
                return false;
            }
            for (int column = 0; column < cursor.slots().length; column++) {
                out.copy(firstSlot + column, cursor.values(), cursor.slots()[column]);
            }
            if (ofOne == Query.FIND && !out.nulls[firstSlot + ACL_COLUMN]) {
                Acl acl = LargeObjects.aclOf((ArrayValue) out.object(firstSlot + ACL_COLUMN));
                out.setObject(firstSlot + ACL_COLUMN, acl.toArray(context));
            }
            return true;
        }

        @Override
        public void close() {
            if (cursor != null) {
                cursor.close();
            }
        }
    }
}
