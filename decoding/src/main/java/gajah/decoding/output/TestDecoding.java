package gajah.decoding.output;

import gajah.sql.catalog.Difference;
import gajah.sql.setting.ValueParser;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Utf8;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's {@code test_decoding}: a line of text for each change. */
final class TestDecoding implements OutputPlugin {
    static final String NAME = "test_decoding";

    private static final Set<Type> UNQUOTED =
            Set.of(Types.INT2, Types.INT4, Types.INT8, Types.OID, Types.FLOAT4, Types.FLOAT8, Types.NUMERIC);
    private static final byte[] BEGIN = Utf8.encode("BEGIN");
    private static final byte[] COMMIT = Utf8.encode("COMMIT");
    private static final byte[] NULL = Utf8.encode("null");
    private static final byte[] STREAMED_CHANGE = Utf8.encode("streaming change for ");
    private static final byte[] TRANSACTION = Utf8.encode("transaction");
    private static final byte[] TXN = Utf8.encode("TXN ");

    /** The text that all of a table's changes share. */
    private record Labels(byte[][] operations, byte[][] columns, boolean[] quoted) {}

    private final Environment environment;
    private final Messages messages;
    private final ByteSink out;
    private boolean includeXids = true;
    private boolean includeTimestamp;
    private boolean skipEmpty;
    private boolean binary;
    private boolean streams;

    private boolean inBlock;
    private boolean blockAnnounced;

    TestDecoding(List<Option> options, Environment environment, Messages messages) {
        this.environment = environment;
        this.messages = messages;
        this.out = messages.data();
        for (Option option : options) {
            switch (option.name()) {
                case "include-xids" -> includeXids = isOn(option);
                case "include-timestamp" -> includeTimestamp = isOn(option);
                case "skip-empty-xacts" -> skipEmpty = isOn(option);
                case "force-binary" -> binary |= isOn(option);
                case "stream-changes" -> streams = isOn(option);
                // There are no replication origins, so every change is local.
                case "only-local" -> isOn(option);
                case "include-rewrites" -> {
                    if (isOn(option)) {
                        throw DatabaseException.unsupported("include-rewrites");
                    }
                }
                default ->
                    throw new DatabaseException(
                            SqlState.INVALID_PARAMETER_VALUE,
                            "option \"" + option.name() + "\" = \"" + option.value() + "\" is unknown");
            }
        }
    }

    private static boolean isOn(Option option) {
        Boolean on = option.value() == null ? Boolean.TRUE : ValueParser.parseSwitch(option.value());
        if (on == null) {
            throw new DatabaseException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "could not parse value \"" + option.value() + "\" for parameter \"" + option.name() + "\"");
        }
        return on;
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

    private static Labels label(SourceTable table) {
        Operation[] operations = Operation.values();
        Labels labels = new Labels(
                new byte[operations.length][], new byte[table.types.length][], new boolean[table.types.length]);
        for (Operation operation : operations) {
            labels.operations()[operation.ordinal()] = Utf8.encode("table " + name(table) + ": " + operation + ":");
        }
        for (int column : table.columns) {
            String name =
                    Keywords.quoteIdentifier(table.table.columns().get(column).name());
            labels.columns()[column] = Utf8.encode(" " + name + "[" + table.types[column].displayName() + "]:");
            labels.quoted()[column] = !UNQUOTED.contains(table.types[column]);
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
