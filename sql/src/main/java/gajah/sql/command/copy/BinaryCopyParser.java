package gajah.sql.command.copy;

import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** COPY's binary format: a header; for each row a count, and each field's length and bytes; then a count of -1. */
final class BinaryCopyParser extends CopyParser {
    private static final int SIGNATURE_BYTES = CopyCursor.BINARY_SIGNATURE.length();
    private static final int HEADER_BYTES = SIGNATURE_BYTES + 2 * Integer.BYTES;

    private boolean headerRead;

    BinaryCopyParser(Context context, Table table, List<Integer> columns) {
        super(context, table, columns);
    }

    @Override
    boolean nextRow(Values out, int firstSlot) {
        if ((!headerRead && !readHeader()) || !hasRow()) {
            return false;
        }
        line++;
        at += Short.BYTES;
        for (int n = 0; n < types.length; n++) {
            int length = Bytes.getIntBigEndian(data, at);
            at += Integer.BYTES;
            try {
                if (length < 0) {
                    out.setNull(firstSlot + n);
                } else {
                    types[n].receive(data, at, length, typmods[n], out, firstSlot + n);
                }
                checkDomains(n, out, firstSlot + n);
            } catch (DatabaseException e) {
                errorPlace = ", column " + names.get(n);
                throw e;
            }
            at += Math.max(0, length);
        }
        return true;
    }

    private boolean readHeader() {
        if (end < HEADER_BYTES && !last) {
            return false;
        }
        if (end < HEADER_BYTES
                || !new String(data, 0, SIGNATURE_BYTES, StandardCharsets.ISO_8859_1)
                        .equals(CopyCursor.BINARY_SIGNATURE)) {
            throw malformed("COPY file signature not recognized");
        }
        if (Bytes.getIntBigEndian(data, SIGNATURE_BYTES) >>> 16 != 0) {
            throw malformed("unrecognized critical flags in COPY file header");
        }
        int extensionBytes = Bytes.getIntBigEndian(data, SIGNATURE_BYTES + Integer.BYTES);
        headerRead = extensionBytes >= 0 && extensionBytes <= end - HEADER_BYTES;
        if (!headerRead && (last || extensionBytes < 0)) {
            throw malformed("invalid COPY file header (wrong length)");
        }
        at = headerRead ? HEADER_BYTES + extensionBytes : 0;
        return headerRead;
    }

    /** Whether a whole, well-formed row comes next. */
    private boolean hasRow() {
        if (!finished && end - at >= Short.BYTES && Bytes.getShortBigEndian(data, at) == -1) {
            finished = true;
            at += Short.BYTES;
        }
        if (at == end) {
            return false;
        }
        if (finished) {
            throw malformedRow("received copy data after EOF marker");
        }
        long next = (long) at + Short.BYTES;
        if (next <= end && Bytes.getShortBigEndian(data, at) != types.length) {
            throw malformedRow(
                    "row field count is " + Bytes.getShortBigEndian(data, at) + ", expected " + types.length);
        }
        for (int n = 0; n < types.length && next <= end; n++) {
            int length = next + Integer.BYTES <= end ? Bytes.getIntBigEndian(data, (int) next) : 0;
            if (length < -1 || length > ByteSink.MAX_LENGTH) {
                throw malformedRow("invalid field size");
            }
            next += Integer.BYTES + Math.max(0, length);
        }
        if (next > end && last) {
            throw malformedRow("unexpected EOF in COPY data");
        }
        return next <= end;
    }

    private DatabaseException malformedRow(String message) {
        line++;
        return malformed(message);
    }
}
