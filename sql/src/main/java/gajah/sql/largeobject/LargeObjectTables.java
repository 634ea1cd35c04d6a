package gajah.sql.largeobject;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.catalog.store.SessionCatalog;
import gajah.sql.context.Context;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.Storage;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.Transaction;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The two tables in pg_catalog that hold a database's large objects. They are made with its first one. */
final class LargeObjectTables {
    static final String OBJECTS = "gajah_large_object";
    static final String PAGES = "gajah_large_object_page";

    /** A table's own, its row type's and that type's array's. */
    private static final int TABLE_OIDS = 3;

    private LargeObjectTables() {}

    static @Nullable Table objects(Catalog catalog) {
        return (Table) catalog.relation(Schema.PG_CATALOG_OID, OBJECTS);
    }

    /** Uses a transaction of its own, so that nobody has to wait for the session's. */
    static void ensure(Context context) {
        if (objects(context.catalog()) != null) {
            return;
        }
        Storage storage = context.instance().storage();
        CatalogStore store = context.instance().service(CatalogStore.class);
        try (Transaction apart = storage.newTransaction(context.sessionId(), context.databaseOid())) {
            apart.begin(Isolation.READ_COMMITTED);
            apart.lock(LockSpace.OBJECT, LargeObjects.CATALOG_OID, LockMode.EXCLUSIVE);
            SessionCatalog catalog = new SessionCatalog(store, context.databaseOid(), apart);
            if (objects(catalog.current()) == null) {
                Column key = column("loid", Types.OID);
                catalog.put(table(
                        context,
                        apart,
                        OBJECTS,
                        1,
                        key,
                        column("owner", Types.OID),
                        column("acl", Types.arrayOf(Types.INT4))));
                catalog.put(table(
                        context,
                        apart,
                        PAGES,
                        2,
                        key,
                        column("pageno", Types.INT4),
                        column("data", Types.BYTEA).withStorage(Column.Storage.MAIN)));
                apart.commit(true, catalog.attachment());
            }
        }
    }

    private static Column column(String name, Type type) {
        return Column.of(name, type, Type.NO_TYPMOD);
    }

    private static Table table(
            Context context, Transaction transaction, String name, int keyColumns, Column... columns) {
        Storage storage = context.instance().storage();
        int oid = context.instance().service(CatalogStore.class).newOids(storage, TABLE_OIDS + Index.OIDS);
        Index key = new Index(
                oid + TABLE_OIDS,
                name + "_key",
                storage.createBTree(transaction, true).fileId(),
                IntStream.range(0, keyColumns)
                        .mapToObj(position -> new Index.Key(position, false, false))
                        .toList(),
                true,
                Index.Purpose.INDEX);
        return Table.empty(oid, Schema.PG_CATALOG_OID, name, true)
                .withColumns(List.of(columns))
                .withIndex(key)
                .withFiles(
                        storage.createHeap(transaction, true).fileId(),
                        storage.createHeap(transaction, true).fileId());
    }
}
