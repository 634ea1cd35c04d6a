package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.storage.bytes.Hashing;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowBuffer;
import gajah.storage.serializable.KeySpan;
import gajah.storage.serializable.Participant;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;

/** Tells a serializable transaction what it does to tables. At other isolation levels each call is one null test. */
public final class PredicateLocks {
    private PredicateLocks() {}

    /** Before a scan of the whole heap. */
    public static void readTable(ReadView view, Table table, Heap heap) {
        Participant reader = view.participant();
        if (reader != null) {
            reader.readTable(table.oid(), layout(table), heap.pageCount() > 0);
        }
    }

    public static void readRow(ReadView view, Table table, long address) {
        Participant reader = view.participant();
        if (reader != null) {
            reader.readRow(table.oid(), layout(table), address);
        }
    }

    /** Nobody else can change a version that the transaction wrote itself. */
    public static void readRow(ReadView view, Table table, RowBuffer row) {
        Participant reader = view.participant();
        if (reader != null && row.isWrittenBy(view.transaction())) {
            reader.requireAlive(false);
        } else {
            readRow(view, table, row.address);
        }
    }

    static void readKeys(Participant reader, Table table, KeySpan span) {
        reader.readKeys(table.oid(), layout(table), span);
    }

    /** The table is emptied, replaced or dropped. */
    public static void writeTable(Transaction transaction, Table table) {
        Participant writer = transaction.participant();
        if (writer != null) {
            writer.writeTable(table.oid(), layout(table));
        }
    }

    static void insertRows(ReadView view, Table table) {
        Participant writer = view.transaction().participant();
        if (writer != null) {
            writer.insertRows(table.oid(), layout(table));
        }
    }

    static void writeRow(ReadView view, Table table, RowBuffer old) {
        Participant writer = view.transaction().participant();
        if (writer != null && old.isWrittenBy(view.transaction())) {
            writer.requireAlive(true);
        } else if (writer != null) {
            writer.writeRow(table.oid(), layout(table), old.address);
        }
    }

    static void writeKey(ReadView view, Table table, Index index, byte[] key, int offset, int length) {
        Participant writer = view.transaction().participant();
        if (writer != null && length > 0) {
            writer.writeKey(table.oid(), layout(table), KeySpan.ofKey(index.oid(), key, offset, length));
        }
    }

    /** A file's id is never reused, so this changes with the table's addresses and with the set of its indexes. */
    private static long layout(Table table) {
        long layout = table.fileId();
        for (int i = 0; i < table.indexes().size(); i++) {
            layout = layout * Hashing.GOLDEN_RATIO + table.indexes().get(i).oid();
        }
        return layout;
    }
}
