package gajah.decoding.output;

import gajah.decoding.wal.LogicalMessage;
import gajah.decoding.wal.Origin;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.table.ReplicaIdentities;
import gajah.sql.type.Type;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's logical replication messages, for the tables of some publications. Empty transactions are left out. */
final class PgOutput implements OutputPlugin {
    static final String NAME = "pgoutput";

    /** Types from this OID on may have other OIDs at the subscriber, which is therefore told their names. */
    private static final int FIRST_UNSTABLE_OID = 10_000;

    private final PgOutputOptions options;
    private final Context context;
    private final Messages messages;
    private final ByteSink out;
    private final Set<String> missingPublications = new HashSet<>();

    /** By OID, what the client was last told of each partitioned table that stands for its partitions. */
    private final Map<Integer, PublishedTable> roots = new HashMap<>();

    /** A client applies a block later or never, so a Relation message counts only on its own side of the block. */
    private int era = 1;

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

    @Override
    public boolean wantsOrigin(int originId) {
        return originId == 0 || !options.onlyLocal();
    }

    private PublishedTable published(SourceTable table) {
        return table.attachment instanceof PublishedTable known && known.catalog == table.catalog
                ? known
                : publishAnew(table);
    }

    private PublishedTable publishAnew(SourceTable table) {
        List<Publication> publications = new ArrayList<>();
        for (String name : options.publications()) {
            Publication publication = table.catalog.publication(name);
            if (publication != null) {
                publications.add(publication);
            } else if (missingPublications.add(name)) {
                context.notice(
                        Context.Severity.WARNING,
                        new DatabaseException(
                                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                                        "skipped loading publication \"" + name + "\"")
                                .detail("No publication had that name when the change was made."));
            }
        }
        PublishedTable published = new PublishedTable(context, table, publications, options.binary(), messages);
        if (table.attachment instanceof PublishedTable earlier && earlier.looksLike(published)) {
            published.describedIn = earlier.describedIn;
        }
        table.attachment = published;
        return published;
    }

    private void announce(SourceTransaction transaction, long lsn) {
        if (!transaction.announced) {
            out.put('B').putLongBigEndian(transaction.commitLsn).putLongBigEndian(transaction.commitTime);
            out.putIntBigEndian((int) transaction.xid);
            endOpening(transaction, lsn, transaction.origin);
        }
    }

    private void endOpening(SourceTransaction transaction, long lsn, Origin origin) {
        transaction.announced = true;
        if (origin.id() != 0) {
            messages.endPrelude(lsn, transaction.xid);
            out.put('O').putLongBigEndian(inBlock ? 0 : origin.lsn());
            string(origin.name());
        }
        messages.end(lsn, transaction.xid);
    }

    /** Sends Begin and Relation, if the client has not had them. */
    private void introduce(
            SourceTransaction transaction, long levelXid, long lsn, SourceTable source, PublishedTable published) {
        announce(transaction, lsn);
        Table target = published.target;
        boolean viaRoot = target.oid() != source.table.oid();
        if (viaRoot
                && roots.put(target.oid(), published) instanceof PublishedTable last
                && !last.looksLike(published)) {
            published.describedIn = 0;
        }
        if (published.describedIn != era) {
            published.describedIn = era;
            describe(transaction, levelXid, lsn, source.catalog, target, published.targetColumns);
            if (viaRoot) {
                List<Integer> own =
                        Arrays.stream(published.columns).sorted().boxed().toList();
                describe(transaction, levelXid, lsn, source.catalog, source.table, own);
            }
        }
    }

    private void describe(
            SourceTransaction transaction,
            long levelXid,
            long lsn,
            Catalog catalog,
            Table table,
            List<Integer> columns) {
        for (int position : columns) {
            Type type = table.columns().get(position).type();
            if (type.oid() >= FIRST_UNSTABLE_OID) {
                start('Y', levelXid).putIntBigEndian(type.oid());
                name(catalog, catalog.schemaOf(type.baseType()), type.baseType().name());
                messages.endPrelude(lsn, transaction.xid);
            }
        }
        start('R', levelXid).putIntBigEndian(table.oid());
        name(catalog, table.schemaOid(), table.name());
        out.put(
                switch (table.replicaIdentity()) {
                    case DEFAULT -> 'd';
                    case NOTHING -> 'n';
                    case FULL -> 'f';
                    case INDEX -> 'i';
                });
        out.putShortBigEndian(columns.size());
        for (int position : columns) {
            Column column = table.columns().get(position);
            out.put(ReplicaIdentities.identifies(table, column) ? 1 : 0);
            string(column.name());
            out.putIntBigEndian(column.type().oid()).putIntBigEndian(column.typmod());
        }
        messages.endPrelude(lsn, transaction.xid);
    }

    private void name(Catalog catalog, int schemaOid, String name) {
        string(schemaOid == Schema.PG_CATALOG_OID ? "" : catalog.schemaName(schemaOid));
        string(name);
    }

    private void string(String text) {
        out.putUtf8(text).put(0);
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
        PublishedTable published = published(table);
        Operation seen = published.seenAs(operation, oldRow, newRow);
        if (seen == null) {
            return;
        }
        introduce(transaction, levelXid, lsn, table, published);
        start(TupleWriter.messageType(seen), levelXid);
        if (seen == operation) {
            published.writer.writeBody(oldRow, newRow, null, lsn, transaction.xid);
        } else if (seen == Operation.INSERT) {
            published.writer.writeBody(null, newRow, oldRow, lsn, transaction.xid);
        } else {
            published.writer.writeBody(oldRow, null, null, lsn, transaction.xid);
        }
    }

    @Override
    public @Nullable RowWriter rowWriter(Operation operation, SourceTable table) {
        PublishedTable published = published(table);
        return inBlock || !published.sendsEvery(operation) ? null : published.writer;
    }

    @Override
    public void truncate(
            SourceTransaction transaction, long levelXid, long lsn, List<SourceTable> tables, Difference.Truncate how) {
        List<SourceTable> sent =
                tables.stream().filter(table -> published(table).truncates).toList();
        if (sent.isEmpty()) {
            return;
        }
        for (SourceTable table : sent) {
            introduce(transaction, levelXid, lsn, table, published(table));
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
    public void message(@Nullable SourceTransaction transaction, long levelXid, LogicalMessage message) {
        if (!options.messages()) {
            return;
        }
        if (transaction != null) {
            announce(transaction, message.lsn());
        }
        start('M', levelXid).put(message.transactional() ? 1 : 0).putLongBigEndian(message.lsn());
        string(message.prefix());
        out.putIntBigEndian(message.content().length).put(message.content());
        messages.end(message.lsn(), transaction == null ? 0 : transaction.xid);
    }

    @Override
    public void commit(SourceTransaction transaction) {
        if (transaction.announced) {
            out.put('C').put(0);
            outcome(transaction);
            messages.end(transaction.endLsn, transaction.xid);
        }
    }

    private void outcome(SourceTransaction transaction) {
        out.putLongBigEndian(transaction.commitLsn).putLongBigEndian(transaction.endLsn);
        out.putLongBigEndian(transaction.commitTime);
    }

    @Override
    public void streamStart(SourceTransaction transaction, long lsn, boolean first) {
        inBlock = true;
        era++;
        out.put('S').putIntBigEndian((int) transaction.xid).put(first ? 1 : 0);
        endOpening(transaction, lsn, first ? transaction.origin : Origin.LOCAL);
    }

    @Override
    public void streamStop(SourceTransaction transaction, long lsn) {
        inBlock = false;
        era++;
        out.put('E');
        messages.end(lsn, transaction.xid);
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
        era++;
        out.put('c').putIntBigEndian((int) transaction.xid).put(0);
        outcome(transaction);
        messages.end(transaction.endLsn, transaction.xid);
    }

    @Override
    public boolean asksForTwoPhase() {
        return options.twoPhase();
    }

    @Override
    public boolean wantsPrepared(String gid) {
        return true;
    }

    @Override
    public void beginPrepare(SourceTransaction transaction) {
        out.put('b');
        outcome(transaction);
        identify(transaction);
        endOpening(transaction, transaction.firstLsn, transaction.origin);
    }

    private void identify(SourceTransaction transaction) {
        out.putIntBigEndian((int) transaction.xid);
        string(transaction.gid);
    }

    private void phase(char type, SourceTransaction transaction) {
        out.put(type).put(0);
        outcome(transaction);
        identify(transaction);
        messages.end(transaction.endLsn, transaction.xid);
    }

    @Override
    public void prepare(SourceTransaction transaction) {
        phase('P', transaction);
    }

    @Override
    public void streamPrepare(SourceTransaction transaction) {
        era++;
        phase('p', transaction);
    }

    @Override
    public void commitPrepared(SourceTransaction transaction) {
        phase('K', transaction);
    }

    @Override
    public void rollbackPrepared(SourceTransaction transaction) {
        out.put('r').put(0).putLongBigEndian(transaction.prepareEndLsn).putLongBigEndian(transaction.endLsn);
        out.putLongBigEndian(transaction.prepareTime).putLongBigEndian(transaction.commitTime);
        identify(transaction);
        messages.end(transaction.endLsn, transaction.xid);
    }
}
