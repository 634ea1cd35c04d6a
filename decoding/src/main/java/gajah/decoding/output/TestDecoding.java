package gajah.decoding.output;

import gajah.decoding.record.LogicalMessage;
import gajah.sql.catalog.Difference;
import gajah.sql.context.Context;
import gajah.sql.function.FormatFunctions;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Utf8;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's {@code test_decoding}: a line of text for each change. */
final class TestDecoding implements OutputPlugin {
    static final String NAME = "test_decoding";

    private static final byte[] BEGIN = Utf8.encode("BEGIN");
    private static final byte[] COMMIT = Utf8.encode("COMMIT");
    private static final byte[] NULL = Utf8.encode("null");
    private static final byte[] STREAMED_CHANGE = Utf8.encode("streaming change for ");
    private static final byte[] TRANSACTION = Utf8.encode("transaction");
    private static final byte[] TXN = Utf8.encode("TXN ");

    /** The text that all of a table's changes share. */
    private record Labels(byte[][] operations, byte[][] columns, boolean[] quoted) {}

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
        } else {
            Labels labels = table.attachment instanceof Labels known ? known : label(table);
            out.put(labels.operations()[operation.ordinal()]);
            if (newRow == null && oldRow == null) {
                out.putUtf8(" (no-tuple-data)");
            } else if (newRow != null && oldRow != null) {
                out.putUtf8(" old-key:");
                row(table, labels, oldRow, true);
                out.putUtf8(" new-tuple:");
                row(table, labels, newRow, false);
            } else {
                row(table, labels, newRow != null ? newRow : Objects.requireNonNull(oldRow), newRow == null);
            }
        }
        messages.end(lsn, transaction.xid);
    }

    private Labels label(SourceTable table) {
        Operation[] operations = Operation.values();
        Labels labels = new Labels(
                new byte[operations.length][], new byte[table.types.length][], new boolean[table.types.length]);
        for (Operation operation : operations) {
            labels.operations()[operation.ordinal()] = Utf8.encode("table " + name(table) + ": " + operation + ":");
        }
        for (int column : table.columns) {
            String name =
                    Keywords.quoteIdentifier(table.table.columns().get(column).name());
            labels.columns()[column] = Utf8.encode(" " + name + "[" + table.qualifier(table.types[column], environment)
                    + table.types[column].displayName() + "]:");
            labels.quoted()[column] = !SourceTable.printsAsNumber(table.types[column]);
        }
        table.attachment = labels;
        return labels;
    }

    private static String name(SourceTable table) {
        return Keywords.quoteIdentifier(table.schema) + "." + Keywords.quoteIdentifier(table.table.name());
    }

    private void row(SourceTable table, Labels labels, Row row, boolean skipNulls) {
        for (int column : table.columns) {
            boolean isNull = row.isNull(column);
            if (isNull && skipNulls) {
                continue;
            }
            out.put(labels.columns()[column]);
            if (isNull) {
                out.put(NULL);
            } else if (!row.hasValue(column)) {
                out.putUtf8("unchanged-toast-datum");
            } else if (labels.quoted()[column]) {
                literal(row, column, table.types[column]);
            } else {
                row.format(column, table.types[column], environment, out);
            }
        }
    }

    private void literal(Row row, int column, Type type) {
        if (type.category() == 'V' && type.baseType() == type) {
            out.put('B');
        }
        int start = out.put('\'').length();
        row.format(column, type, environment, out);
        if (type == Types.BOOL) {
            boolean truth = out.array()[start] == 't';
            out.truncate(start - 1);
            out.putUtf8(truth ? "true" : "false");
        } else {
            doubleQuotesFrom(start);
            out.put('\'');
        }
    }

    private void doubleQuotesFrom(int start) {
        int end = out.length();
        int quotes = 0;
        byte[] text = out.array();
        for (int at = start; at < end; at++) {
            quotes += text[at] == '\'' ? 1 : 0;
        }
        out.reserve(quotes);
        text = out.array();
        for (int at = end - 1; quotes > 0; at--) {
            text[at + quotes] = text[at];
            if (text[at] == '\'') {
                text[at + --quotes] = '\'';
            }
        }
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
                            .map(TestDecoding::name)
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
        out.putUtf8(words + FormatFunctions.quoteLiteral(transaction.gid) + (includeXids ? ", txid" : ""));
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
