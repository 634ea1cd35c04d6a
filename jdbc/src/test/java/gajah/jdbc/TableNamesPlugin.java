package gajah.jdbc;

import gajah.decoding.output.Messages;
import gajah.decoding.output.OutputPlugin;
import gajah.decoding.output.Row;
import gajah.decoding.output.SourceTable;
import gajah.decoding.output.SourceTransaction;
import gajah.sql.context.Context;
import java.util.List;

/** A plugin as a user would write it. */
public final class TableNamesPlugin implements OutputPlugin.Provider {
    @Override
    public String name() {
        return "table_names";
    }

    @Override
    public OutputPlugin open(List<OutputPlugin.Option> options, Context context, Messages out) {
        return new OutputPlugin() {
            @Override
            public void change(
                    SourceTransaction transaction,
                    long levelXid,
                    long lsn,
                    Operation operation,
                    SourceTable table,
                    Row oldRow,
                    Row newRow) {
                out.data().putUtf8(operation + " " + table.table.name());
                out.end(lsn, transaction.xid);
            }
        };
    }
}
