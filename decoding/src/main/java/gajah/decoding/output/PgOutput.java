package gajah.decoding.output;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's logical replication messages, for the tables of some publications. Empty transactions are left out. */
final class PgOutput implements OutputPlugin {
    static final String NAME = "pgoutput";

    private static final int VALUE_HEADER_BYTES = 5;
    private static final int TRUNCATE_BIT = 1 << Operation.values().length;

    /** What is published of one table. */
    private static final class Published {
        private @Nullable Catalog catalog;
        private int operations;
    }

    private final PgOutputOptions options;
    private final Context context;
    private final Messages messages;
    private final ByteSink out;
    private final Values value = new Values(1);
    private final Set<String> missingPublications = new HashSet<>();

    /** The definition that the client last got for each table OID. */
    private final Map<Integer, SourceTable> described = new HashMap<>();

    private @Nullable SourceTable lastDescribed;
    private boolean inBlock;

    PgOutput(List<Option> options, Context context, Messages messages) {
        this.options = PgOutputOptions.parse(options);
        this.context = context;
        this.messages = messages;
        this.out = messages.data();
    }

    @Override
    public boolean isBinary() {
        return true;
    }

    @Override
    public boolean streams() {
        return options.streaming();
    }

    private boolean publishes(SourceTable table, int operationBit) {
        if (!(table.attachment instanceof Published published)) {
            table.attachment = new Published();
            return publishes(table, operationBit);
        }
        if (published.catalog != table.catalog) {
            published.catalog = table.catalog;
            published.operations = operations(table);
        }
        return (published.operations & operationBit) != 0;
    }

    private int operations(SourceTable table) {
        int operations = 0;
        for (String name : options.publications()) {
            Publication publication = table.catalog.publication(name);
            if (publication == null) {
                warnOfMissing(name);
            } else if (publication.includes(table.catalog, table.table)) {
                operations |= (publication.inserts() ? bit(Operation.INSERT) : 0)
                        | (publication.updates() ? bit(Operation.UPDATE) : 0)
                        | (publication.deletes() ? bit(Operation.DELETE) : 0)
                        | (publication.truncates() ? TRUNCATE_BIT : 0);
            }
        }
        return operations;
    }

    private static int bit(Operation operation) {
        return 1 << operation.ordinal();
    }

    private void warnOfMissing(String name) {
        if (missingPublications.add(name)) {
            context.notice(
                    Context.Severity.WARNING,
                    new DatabaseException(
                                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                                    "skipped loading publication \"" + name + "\"")
                            .detail("No publication had that name when the change was made."));
        }
    }

    /** Sends Begin and Relation, if the client has not had them. */
    private void introduce(SourceTransaction transaction, long levelXid, long lsn, SourceTable table) {
        if (!transaction.announced) {
            transaction.announced = true;
            out.put('B').putLongBigEndian(transaction.commitLsn).putLongBigEndian(transaction.commitTime);
            out.putIntBigEndian((int) transaction.xid);
            messages.end(lsn, transaction.xid);
        }
        if (table != lastDescribed && described.put(table.table.oid(), table) != table) {
            relation(levelXid, table);
            messages.end(lsn, transaction.xid);
        }
        if (table != lastDescribed) {
            lastDescribed = table;
        }
    }

    private void relation(long levelXid, SourceTable source) {
        Table table = source.table;
        Index key = table.identityIndex();
        start('R', levelXid).putIntBigEndian(table.oid());
        out.putUtf8(source.schema).put(0).putUtf8(table.name()).put(0);
        out.put(
                switch (table.replicaIdentity()) {
                    case DEFAULT -> 'd';
                    case NOTHING -> 'n';
                    case FULL -> 'f';
                    case INDEX -> 'i';
                });
        out.putShortBigEndian(source.published.length);
        for (int position : source.published) {
            Column column = table.columns().get(position);
            boolean identifies =
                    table.replicaIdentity() == Table.ReplicaIdentity.FULL || (key != null && key.covers(position));
            out.put(identifies ? 1 : 0).putUtf8(column.name()).put(0);
            out.putIntBigEndian(column.type().oid()).putIntBigEndian(column.typmod());
        }
    }

    private ByteSink start(char type, long levelXid) {
        out.put(type);
        return inBlock ? out.putIntBigEndian((int) levelXid) : out;
    }

    @Override
    public void change(
            SourceTransaction transaction,
            long levelXid,
            long lsn,
            Operation operation,
            SourceTable table,
            @Nullable Row oldRow,
            @Nullable Row newRow) {
        if (!publishes(table, bit(operation)) || (oldRow == null && newRow == null)) {
            return;
        }
        introduce(transaction, levelXid, lsn, table);
        start(operation == Operation.INSERT ? 'I' : operation == Operation.UPDATE ? 'U' : 'D', levelXid);
        out.putIntBigEndian(table.table.oid());
        if (oldRow != null) {
            row(table.table.replicaIdentity() == Table.ReplicaIdentity.FULL ? 'O' : 'K', table, oldRow);
        }
        if (newRow != null) {
            row('N', table, newRow);
        }
        messages.end(lsn, transaction.xid);
    }

    private void row(char kind, SourceTable table, Row row) {
        boolean binary = options.binary();
        out.put(kind).putShortBigEndian(table.published.length);
        for (int column : table.published) {
            if (!row.hasValue(column)) {
                out.put(row.isNull(column) ? 'n' : 'u');
                continue;
            }
            int header = out.reserve(VALUE_HEADER_BYTES);
            if (binary) {
                row.load(column, table.types[column], value, 0);
                table.types[column].send(value, 0, out);
            } else {
                row.format(column, table.types[column], context, out);
            }
            byte[] bytes = out.array();
            bytes[header] = (byte) (binary ? 'b' : 't');
            Bytes.putIntBigEndian(bytes, header + 1, out.length() - header - VALUE_HEADER_BYTES);
        }
    }

    @Override
    public void truncate(
            SourceTransaction transaction, long levelXid, long lsn, List<SourceTable> tables, Difference.Truncate how) {
        List<SourceTable> sent =
                tables.stream().filter(table -> publishes(table, TRUNCATE_BIT)).toList();
        if (sent.isEmpty()) {
            return;
        }
        for (SourceTable table : sent) {
            introduce(transaction, levelXid, lsn, table);
        }
        start('T', levelXid)
                .putIntBigEndian(sent.size())
                .put((how.cascade() ? 1 : 0) | (how.restartIdentity() ? 2 : 0));
        for (SourceTable table : sent) {
            out.putIntBigEndian(table.table.oid());
        }
        messages.end(lsn, transaction.xid);
    }

    @Override
    public void commit(SourceTransaction transaction) {
        if (transaction.announced) {
            out.put('C');
            endCommit(transaction);
        }
    }

    private void endCommit(SourceTransaction transaction) {
        out.put(0).putLongBigEndian(transaction.commitLsn).putLongBigEndian(transaction.endLsn);
        out.putLongBigEndian(transaction.commitTime);
        messages.end(transaction.endLsn, transaction.xid);
    }

    @Override
    public void streamStart(SourceTransaction transaction, long lsn, boolean first) {
        inBlock = true;
        transaction.announced = true;
        forgetDescriptions();
        out.put('S').putIntBigEndian((int) transaction.xid).put(first ? 1 : 0);
        messages.end(lsn, transaction.xid);
    }

    @Override
    public void streamStop(SourceTransaction transaction, long lsn) {
        inBlock = false;
        forgetDescriptions();
        out.put('E');
        messages.end(lsn, transaction.xid);
    }

    /** A client applies a block later or never, so a Relation message counts only on its own side of the block. */
    private void forgetDescriptions() {
        described.clear();
        lastDescribed = null;
    }

    @Override
    public void streamAbort(SourceTransaction transaction, long levelXid, long lsn) {
        out.put('A').putIntBigEndian((int) transaction.xid).putIntBigEndian((int) levelXid);
        if (options.parallel()) {
            // The time of an abort is not logged; the protocol allows 0.
            out.putLongBigEndian(lsn).putLongBigEndian(0);
        }
        messages.end(lsn, levelXid);
    }

    @Override
    public void streamCommit(SourceTransaction transaction) {
        forgetDescriptions();
        out.put('c').putIntBigEndian((int) transaction.xid);
        endCommit(transaction);
    }
}
