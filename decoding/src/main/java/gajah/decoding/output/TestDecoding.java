package gajah.decoding.output;

import gajah.decoding.wal.LogicalMessage;
import gajah.sql.catalog.Difference;
import gajah.sql.context.Context;
import gajah.sql.function.text.FormatFunctions;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's {@code test_decoding}: a line of text for each change. */
final class TestDecoding implements OutputPlugin {
    static final String NAME = "test_decoding";

    private static final byte[] BEGIN = Utf8.encode("BEGIN");
    private static final byte[] COMMIT = Utf8.encode("COMMIT");
    private static final byte[] STREAMED_CHANGE = Utf8.encode("streaming change for ");
    private static final byte[] TRANSACTION = Utf8.encode("transaction");
    private static final byte[] TXN = Utf8.encode("TXN ");

    private final Context environment;
    private final Messages messages;
    private final ByteSink out;
    private boolean includeXids = true;
    private boolean includeTimestamp;
    private boolean skipEmpty;
    private boolean binary;
    private boolean streams;
    private boolean onlyLocal;
    private boolean rewrites;

    private boolean inBlock;
    private boolean blockAnnounced;

    TestDecoding(List<Option> options, Context environment, Messages messages) {
        this.environment = environment;
        this.messages = messages;
        this.out = messages.data();
        for (Option option : options) {
            switch (option.name()) {
                case "include-xids" -> includeXids = option.isOn();
                case "include-timestamp" -> includeTimestamp = option.isOn();
                case "skip-empty-xacts" -> skipEmpty = option.isOn();
                case "force-binary" -> binary |= option.isOn();
                case "stream-changes" -> streams = option.isOn();
                case "only-local" -> onlyLocal = option.isOn();
                case "include-rewrites" -> rewrites = option.isOn();
                default -> throw option.unknown();
            }
        }
    }

    @Override
    public boolean wantsOrigin(int originId) {
        return originId == 0 || !onlyLocal;
    }

    @Override
    public boolean wantsRewrites() {
        return rewrites;
    }

    @Override
    public boolean isBinary() {
        return binary;
    }

    @Override
    public boolean streams() {
        return streams;
    }

    @Override
    public void begin(SourceTransaction transaction) {
        if (!skipEmpty) {
            announce(transaction, transaction.firstLsn);
        }
    }

    /** Writes the line that opens the transaction or block. */
    private void announce(SourceTransaction transaction, long lsn) {
        transaction.announced = true;
        if (inBlock) {
            blockAnnounced = true;
            streamLine("opening a streamed block for transaction", transaction.xid);
        } else {
            out.put(BEGIN);
            xid(transaction.xid);
        }
        messages.end(lsn, transaction.xid);
    }

    private void announceOnce(SourceTransaction transaction, long lsn) {
        if (inBlock ? !blockAnnounced : !transaction.announced) {
            announce(transaction, lsn);
        }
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
        announceOnce(transaction, lsn);
        if (inBlock) {
            out.put(STREAMED_CHANGE);
            streamedFor(transaction.xid);
            messages.end(lsn, transaction.xid);
        } else {
            writer(table).write(operation, oldRow, newRow, lsn, transaction.xid);
        }
    }

    @Override
    public @Nullable RowWriter rowWriter(Operation operation, SourceTable table) {
        return inBlock ? null : writer(table);
    }

    private RowWriter writer(SourceTable table) {
        if (table.attachment instanceof TextRowWriter known) {
            return known;
        }
        RowWriter made = new TextRowWriter(table, environment, messages);
        table.attachment = made;
        return made;
    }

    @Override
    public void truncate(
            SourceTransaction transaction, long levelXid, long lsn, List<SourceTable> tables, Difference.Truncate how) {
        announceOnce(transaction, lsn);
        if (inBlock) {
            out.putUtf8("streaming truncate for ");
            streamedFor(transaction.xid);
        } else {
            String flags = (how.restartIdentity() ? " restart_seqs" : "") + (how.cascade() ? " cascade" : "");
            out.putUtf8(tables.stream()
                            .map(TextRowWriter::name)
                            .collect(Collectors.joining(", ", "table ", ": TRUNCATE:")))
                    .putUtf8(flags.isEmpty() ? " (no-flags)" : flags);
        }
        messages.end(lsn, transaction.xid);
    }

    @Override
    public void message(@Nullable SourceTransaction transaction, long levelXid, LogicalMessage message) {
        if (transaction != null) {
            announceOnce(transaction, message.lsn());
        }
        out.putUtf8((inBlock ? "streaming " : "") + "message: transactional: " + (message.transactional() ? 1 : 0)
                + " prefix: " + message.prefix() + ", sz: " + message.content().length);
        if (!inBlock) {
            out.putUtf8(" content:");
            messages.putForeign(message.content());
        }
        messages.end(message.lsn(), transaction == null ? 0 : transaction.xid);
    }

    /** The plugin's documented way to have a prepared transaction decoded at its commit. */
    @Override
    public boolean wantsPrepared(String gid) {
        return !gid.contains("_nodecode");
    }

    @Override
    public void prepare(SourceTransaction transaction) {
        if (transaction.announced) {
            phase("PREPARE TRANSACTION ", transaction);
        }
    }

    @Override
    public void streamPrepare(SourceTransaction transaction) {
        if (transaction.announced) {
            phase("preparing streamed transaction " + (includeXids ? "TXN " : ""), transaction);
        }
    }

    @Override
    public void commitPrepared(SourceTransaction transaction) {
        phase("COMMIT PREPARED ", transaction);
    }

    @Override
    public void rollbackPrepared(SourceTransaction transaction) {
        phase("ROLLBACK PREPARED ", transaction);
    }

    private void phase(String words, SourceTransaction transaction) {
        out.putUtf8(words
                + Utf8.decode(FormatFunctions.quoteLiteral(Utf8.encode(transaction.gid)))
                + (includeXids ? ", txid" : ""));
        xid(transaction.xid);
        endCommit(transaction);
    }

    @Override
    public void commit(SourceTransaction transaction) {
        if (transaction.announced) {
            out.put(COMMIT);
            xid(transaction.xid);
            endCommit(transaction);
        }
    }

    private void endCommit(SourceTransaction transaction) {
        if (includeTimestamp) {
            Values time = new Values(1);
            time.setLong(0, transaction.commitTime);
            Types.TIMESTAMPTZ.format(time, 0, environment, out.putUtf8(" (at "));
            out.put(')');
        }
        messages.end(transaction.endLsn, transaction.xid);
    }

    @Override
    public void streamStart(SourceTransaction transaction, long lsn, boolean first) {
        inBlock = true;
        blockAnnounced = false;
        if (!skipEmpty) {
            announce(transaction, lsn);
        }
    }

    @Override
    public void streamStop(SourceTransaction transaction, long lsn) {
        inBlock = false;
        if (blockAnnounced) {
            streamLine("closing a streamed block for transaction", transaction.xid);
            messages.end(lsn, transaction.xid);
        }
    }

    @Override
    public void streamAbort(SourceTransaction transaction, long levelXid, long lsn) {
        if (transaction.announced) {
            streamLine("aborting streamed (sub)transaction", levelXid);
            messages.end(lsn, levelXid);
        }
    }

    @Override
    public void streamCommit(SourceTransaction transaction) {
        if (transaction.announced) {
            streamLine("committing streamed transaction", transaction.xid);
            endCommit(transaction);
        }
    }

    private void streamLine(String text, long xid) {
        out.putUtf8(text).putUtf8(includeXids ? " TXN" : "");
        xid(xid);
    }

    private void streamedFor(long xid) {
        if (includeXids) {
            out.put(TXN).putDecimal(xid & 0xFFFF_FFFFL);
        } else {
            out.put(TRANSACTION);
        }
    }

    private void xid(long xid) {
        if (includeXids) {
            out.put(' ').putDecimal(xid & 0xFFFF_FFFFL);
        }
    }
}
