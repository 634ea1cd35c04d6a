package gajah.server.wire;

import gajah.sql.type.codec.Encoding;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The bytes from the client, and a position in the current message. */
public final class Inbox {
    private static final int USUAL_BYTES = 16 * 1024;

    private byte[] bytes = new byte[USUAL_BYTES];
    private int filled;
    private int position;
    private int messageEnd;

    /** The client's, unless its text needs no conversion. */
    @Nullable
    Encoding encoding;

    Inbox() {}

    /** Makes room for more input, and returns how much; it goes into {@link #array} at {@link #filled}. */
    public int makeRoom() {
        int unread = unread();
        byte[] target = bytes;
        if (unread == bytes.length) {
            target = new byte[(int) Math.min(2L * unread, ByteSink.MAX_LENGTH + 8L)];
        } else if (unread == 0 && bytes.length > 8 * USUAL_BYTES) {
            target = new byte[USUAL_BYTES];
        }
        if (target != bytes || messageEnd > 0) {
            System.arraycopy(bytes, messageEnd, target, 0, unread);
        }
        bytes = target;
        filled = unread;
        position = 0;
        messageEnd = 0;
        return bytes.length - filled;
    }

    public byte[] array() {
        return bytes;
    }

    public int filled() {
        return filled;
    }

    public void received(int count) {
        filled += count;
    }

    /** Bytes that belong to no message handled so far. */
    public int unread() {
        return filled - messageEnd;
    }

    /** The next message's type, or -1 if no byte of it is here. */
    int peekType() {
        return unread() == 0 ? -1 : bytes[messageEnd] & 0xFF;
    }

    /** Moves to the next message's body, if all of it is here. Only start-up packets are not {@code typed}. */
    boolean nextMessage(boolean typed, int maxLength) {
        int lengthAt = messageEnd + (typed ? 1 : 0);
        if (filled - lengthAt < Integer.BYTES) {
            return false;
        }
        int length = Bytes.getIntBigEndian(bytes, lengthAt);
        if (length < Integer.BYTES || length > maxLength) {
            throw violation(typed ? "invalid message length" : "invalid length of startup packet")
                    .fatal();
        }
        if (filled - lengthAt < length) {
            return false;
        }
        position = lengthAt + Integer.BYTES;
        messageEnd = lengthAt + length;
        return true;
    }

    int remaining() {
        return messageEnd - position;
    }

    /** Steps over that many bytes, and returns where they start in {@link #array}. */
    int take(int count) {
        if (count < 0 || count > remaining()) {
            throw violation("insufficient data left in message");
        }
        position += count;
        return position - count;
    }

    int readByte() {
        return bytes[take(1)] & 0xFF;
    }

    int readUnsignedShort() {
        return Bytes.getShortBigEndian(bytes, take(Short.BYTES)) & 0xFFFF;
    }

    int readInt() {
        return Bytes.getIntBigEndian(bytes, take(Integer.BYTES));
    }

    /** A zero-terminated string. */
    String readString() {
        int end = position;
        while (end < messageEnd && bytes[end] != 0) {
            end++;
        }
        if (end == messageEnd) {
            throw violation("invalid string in message");
        }
        String text = readText(end - position);
        position++;
        return text;
    }

    String readText(int length) {
        if (length == 0) {
            return "";
        }
        int start = take(length);
        if (encoding != null) {
            return Utf8.decode(encoding.decode(bytes, start, length));
        }
        Utf8.validate(bytes, start, length);
        return new String(bytes, start, length, StandardCharsets.UTF_8);
    }

    void expectEnd() {
        if (position != messageEnd) {
            throw violation("invalid message format");
        }
    }

    static DatabaseException violation(String message) {
        return new DatabaseException(SqlState.PROTOCOL_VIOLATION, message);
    }
}
