package gajah.server.wire;

import gajah.sql.context.Copy;
import gajah.sql.notify.Notification;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Encoding;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the server's messages. */
final class Outbox {
    private static final int NO_MESSAGE = -1;

    private final ByteSink out = new ByteSink(1024);
    private int messageStart = NO_MESSAGE;

    /** The client's, unless its text needs no conversion. */
    @Nullable
    Encoding encoding;

    ByteSink bytes() {
        return out;
    }

    ByteSink begin(char type) {
        messageStart = out.length();
        return out.put(type).putInt(0);
    }

    void end() {
        Bytes.putIntBigEndian(out.array(), messageStart + 1, out.length() - messageStart - 1);
        messageStart = NO_MESSAGE;
    }

    /** Drops a message that an error cut short. */
    void abandon() {
        if (messageStart != NO_MESSAGE) {
            out.truncate(messageStart);
            messageStart = NO_MESSAGE;
        }
    }

    void empty(char type) {
        out.put(type).putIntBigEndian(Integer.BYTES);
    }

    void string(String text) {
        // A zero byte inside would end the field early, and make the rest look like more fields.
        String clean = text.replace('\0', '\uFFFD');
        // A message must get through, so what the client's encoding lacks becomes a question mark.
        (encoding == null ? out.putUtf8(clean) : out.put(clean.getBytes(encoding.charset()))).put(0);
    }

    void authentication(int code, byte[] data) {
        begin('R').putIntBigEndian(code).put(data);
        end();
    }

    void parameterStatus(String name, String value) {
        begin('S');
        string(name);
        string(value);
        end();
    }

    void notification(Notification notification) {
        begin('A').putIntBigEndian(notification.sender());
        string(notification.channel());
        string(notification.payload());
        end();
    }

    void readyForQuery(char status) {
        begin('Z').put(status);
        end();
    }

    /** An ErrorResponse ('E') or a NoticeResponse ('N'). */
    void report(char type, String severity, DatabaseException report) {
        begin(type);
        field('S', severity);
        field('V', severity);
        field('C', report.code());
        field('M', report.getMessage());
        for (Map.Entry<DatabaseException.Field, String> entry : report.fields().entrySet()) {
            field(entry.getKey().letter(), entry.getValue());
        }
        out.put(0);
        end();
    }

    private void field(char letter, String value) {
        out.put(letter);
        string(value);
    }

    void commandComplete(String tag, long count) {
        begin('C');
        for (int i = 0; i < tag.length(); i++) {
            out.put(tag.charAt(i));
        }
        if (count >= 0) {
            out.put(' ').putDecimal(count);
        }
        out.put(0);
        end();
    }

    void parameterDescription(List<Type> types) {
        begin('t').putShortBigEndian(types.size());
        for (Type type : types) {
            out.putIntBigEndian(type.oid());
        }
        end();
    }

    /** A RowDescription, or NoData for null. */
    void rowDescription(@Nullable List<ResultColumn> columns, boolean[] binary) {
        if (columns == null) {
            empty('n');
            return;
        }
        begin('T').putShortBigEndian(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            ResultColumn column = columns.get(i);
            string(column.name());
            out.putIntBigEndian(column.tableOid())
                    .putShortBigEndian(column.columnNumber())
                    .putIntBigEndian(column.type().baseType().oid())
                    .putShortBigEndian(column.type().declaredLength())
                    .putIntBigEndian(column.type().baseTypmod(column.typmod()))
                    .putShortBigEndian(FormatCodes.isBinary(binary, i) ? 1 : 0);
        }
        end();
    }

    void dataRow(List<ResultColumn> columns, boolean[] binary, Values values, int[] slots, Environment environment) {
        int count = columns.size();
        begin('D').putShortBigEndian(count);
        for (int i = 0; i < count; i++) {
            value(columns.get(i).type(), FormatCodes.isBinary(binary, i), values, slots[i], environment);
        }
        end();
    }

    /** Its length, or -1 for NULL, and then its bytes. */
    void value(Type type, boolean binary, Values values, int slot, Environment environment) {
        out.putInt(-1);
        if (!values.nulls[slot]) {
            int start = out.length();
            if (binary) {
                type.send(values, slot, out);
            } else {
                type.format(values, slot, environment, out);
            }
            if (encoding != null && (!binary || FormatCodes.isTextWhenBinary(type))) {
                encoding.encodeTail(out, start);
            }
            Bytes.putIntBigEndian(out.array(), start - Integer.BYTES, out.length() - start);
        }
    }

    /** A CopyInResponse ('G') or CopyOutResponse ('H'). */
    void copyResponse(char type, Copy copy) {
        int format = copy.isBinary() ? 1 : 0;
        begin(type).put(format).putShortBigEndian(copy.columnCount());
        for (int i = 0; i < copy.columnCount(); i++) {
            out.putShortBigEndian(format);
        }
        end();
    }
}
