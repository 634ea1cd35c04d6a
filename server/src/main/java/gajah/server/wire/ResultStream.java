package gajah.server.wire;

import gajah.sql.context.Copy;
import gajah.sql.context.Cursor;
import gajah.sql.query.ResultColumn;
import gajah.sql.session.Portal;
import gajah.sql.session.Session;
import gajah.storage.bytes.ByteSink;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries one portal's rows or COPY data, in pieces that fit the output. */
final class ResultStream {
    private static final int KEPT_COPY_ROW_BYTES = 64 * 1024;

    private final Session session;
    private final Outbox out;
    // Making a row may raise a notice, which must not land inside the row's message.
    private final ByteSink copyRow = new ByteSink();

    private @Nullable Portal portal;
    private @Nullable Cursor cursor;
    private boolean receiving;
    private boolean justStarted;
    private boolean[] binary = FormatCodes.ALL_TEXT;
    private long maxRows;
    private long sentRows;

    /** The tag of a statement that is complete, which is held back while its commit may still fail. */
    private @Nullable String finalTag;

    private long finalCount;

    ResultStream(Session session, Outbox out) {
        this.session = session;
        this.out = out;
    }

    boolean isSending() {
        return finalTag != null || cursor != null && (!receiving || justStarted);
    }

    boolean isReceiving() {
        return receiving;
    }

    void start(Portal started, int rowLimit, boolean describe) {
        Cursor opened = started.execute();
        if (opened == null) {
            started.complete();
            out.empty('I');
            return;
        }
        portal = started;
        cursor = opened;
        maxRows = rowLimit > 0 ? rowLimit : Long.MAX_VALUE;
        sentRows = 0;
        binary = describe && opened.isBinary() ? new boolean[] {true} : started.binaryColumns();
        if (opened instanceof Copy copy) {
            receiving = copy instanceof Copy.In;
            justStarted = true;
            out.copyResponse(receiving ? 'G' : 'H', copy);
        } else if (describe && opened.columns() != null) {
            out.rowDescription(opened.columns(), binary);
        }
    }

    void send(int outputLimitBytes) {
        if (finalTag != null) {
            out.commandComplete(finalTag, finalCount);
            finalTag = null;
            return;
        }
        Cursor source = Objects.requireNonNull(cursor);
        justStarted = false;
        if (source instanceof Copy.Out copy) {
            sendCopy(copy, outputLimitBytes);
        } else if (!receiving) {
            sendRows(source, outputLimitBytes);
        }
    }

    private void sendRows(Cursor source, int outputLimitBytes) {
        List<ResultColumn> columns = source.columns();

        while (out.bytes().length() < outputLimitBytes) {
            if (sentRows == maxRows) {
                Objects.requireNonNull(portal).suspend();
                out.empty('s');
                abandon();
                return;
            }
            if (!source.next()) {
                long count = source.rowCount();
                complete(
                        source.tag(),
                        columns != null && count >= 0 && source.tag().equals("SELECT") ? sentRows : count);
                return;
            }
            if (columns != null) {
                out.dataRow(columns, binary, source.values(), source.slots(), session.environment());
                sentRows++;
            }
        }
    }

    private void sendCopy(Copy.Out copy, int outputLimitBytes) {
        while (out.bytes().length() < outputLimitBytes) {
            copyRow.clearAndTrim(KEPT_COPY_ROW_BYTES);
            if (!copy.read(copyRow)) {
                out.empty('c');
                complete(copy.tag(), copy.rowCount());
                return;
            }
            out.begin('d').put(copyRow.array(), 0, copyRow.length());
            out.end();
        }
    }

    void receive(byte[] data, int offset, int length) {
        ((Copy.In) Objects.requireNonNull(cursor)).write(data, offset, length);
    }

    void finishReceiving() {
        Copy.In copy = (Copy.In) Objects.requireNonNull(cursor);
        copy.finish();
        complete(copy.tag(), copy.rowCount());
    }

    private void complete(String tag, long count) {
        Objects.requireNonNull(portal).complete();
        abandon();
        finalTag = tag;
        finalCount = count;
    }

    /** Forgets the portal; the session closes it. */
    void abandon() {
        portal = null;
        cursor = null;
        receiving = false;
        finalTag = null;
    }
}
