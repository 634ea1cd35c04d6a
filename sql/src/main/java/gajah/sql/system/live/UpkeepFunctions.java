package gajah.sql.system.live;

import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.largeobject.LargeObjects;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.table.TableCheck;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import gajah.storage.recovery.Backup;
import java.util.List;

/** What {@code gajah backup} and {@code gajah check} ask of the database. */
public final class UpkeepFunctions {
    private UpkeepFunctions() {}

    /** Each row is a piece of a file of the copy; {@code total} estimates the bytes of all. */
    @Builtin("gajah_backup() -> table(path text, start int8, content bytea, total int8)")
    public static RowSource backup(Context context) {
        Backup backup =
                context.instance().storage().backup(context.transaction().waiter());
        return new RowSource() {
            @Override
            public boolean next(Values out, int firstSlot) {
                Backup.Piece piece = backup.next();
                return piece != null
                        && new Rows()
                                .add(piece.path(), piece.position(), piece.bytes(), backup.estimatedBytes())
                                .next(out, firstSlot);
            }

            @Override
            public void close() {
                backup.close();
            }
        };
    }

    /** The damage to what belongs to no table. */
    @Builtin("gajah_check() -> table(problem text)")
    public static RowSource checkShared(Context context) {
        Rows problems = new Rows();
        context.instance()
                .storage()
                .verifyShared(context.transaction().waiter(), damage -> problems.add(damage.getMessage()));
        return problems;
    }

    /** A table that has been dropped meanwhile has none. {@code pg_largeobject} stands for the tables behind it. */
    @Builtin("gajah_check(relation regclass) -> table(problem text)")
    public static RowSource checkTable(Context context, int oid) {
        Rows problems = new Rows();
        for (int tableOid :
                oid == LargeObjects.CATALOG_OID ? LargeObjects.of(context).tableOids() : List.of(oid)) {
            check(context, tableOid, problems);
        }
        return problems;
    }

    private static void check(Context context, int oid, Rows problems) {
        context.transaction().lock(LockSpace.RELATION, oid, LockMode.SHARE);
        if (context.catalog().relation(oid) instanceof Table table) {
            TableCheck.run(context, table).forEach(problems::add);
        } else if (context.catalog().relation(oid) != null) {
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE, "\"" + context.objectName(Types.REGCLASS, oid) + "\" is not a table");
        }
    }
}
