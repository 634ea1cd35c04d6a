package gajah.sql.command;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.table.TableWriter;

/** What commands ask of the table package. */
final class TableAccess {
    private TableAccess() {}

    static void buildIndex(Context context, Table table, Index index) {
        throw new UnsupportedOperationException();
    }

    static void copyRows(Context context, Table from, Table to) {
        throw new UnsupportedOperationException();
    }

    static void vacuum(Context context, Table table) {
        throw new UnsupportedOperationException();
    }

    static TableWriter undecodedWriter(Context context, Table table) {
        throw new UnsupportedOperationException();
    }
}
