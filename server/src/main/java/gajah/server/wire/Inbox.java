package gajah.server.wire;

import gajah.sql.type.codec.Encoding;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** The bytes from the client, and a position in the current message. */
public final class Inbox {
    private static final int USUAL_BYTES = 16 * 1024;
    private static final int HEADER_BYTES = 1 + Integer.BYTES;

    private byte[] bytes = new byte[USUAL_BYTES];
    private int filled;
    private int position;
    private int messageEnd;

    /** The whole length of the message that has begun to arrive, once that is known. */
    private int awaitedBytes;

    /** Why the body of the awaited or current message is dropped, if it is. */
    private @Nullable DatabaseException refusal;

    private int bytesToDrop;

    /** The client's, unless its text needs no conversion. */
    @Nullable
    Encoding encoding;

    Inbox() {}

    /** Makes room for more input, and returns how much; it goes into {@link #array} at {@link #filled}. */
    public int makeRoom() {
        int unread = unread();
        byte[] target = bytes;
        if (unread == bytes.length) {
            long wanted = Math.min(2L * unread, awaitedBytes > unread ? awaitedBytes : ByteSink.MAX_LENGTH + 8L);
            try {
                target = HeapRoom.newBytes((int) wanted);
            } catch (DatabaseException noRoom) {
                if (awaitedBytes <= unread) {
                    throw noRoom;
                }
                refusal = noRoom;
                bytesToDrop = awaitedBytes - unread;
                unread = HEADER_BYTES;
                Bytes.putIntBigEndian(bytes, 1, Integer.BYTES);
                target = new byte[USUAL_BYTES];
            }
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
        int dropped = Math.min(count, bytesToDrop);
        if (dropped > 0) {
            bytesToDrop -= dropped;
            System.arraycopy(bytes, filled + dropped, bytes, filled, count - dropped);
        }
        filled += count - dropped;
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
        if (filled - lengthAt < Integer.BYTES || bytesToDrop > 0) {
            return false;
        }
        int length = Bytes.getIntBigEndian(bytes, lengthAt);
        if (length < Integer.BYTES || length > maxLength) {
            throw violation(typed ? "invalid message length" : "invalid length of startup packet")
                    .fatal();
        }
        if (filled - lengthAt < length) {
            awaitedBytes = lengthAt - messageEnd + length;
            refusal = null;
            return false;
        }
        if (awaitedBytes == 0) {
            refusal = null;
        }
        awaitedBytes = 0;
        position = lengthAt + Integer.BYTES;
        messageEnd = lengthAt + length;
        return true;
    }

    /** Fails, as all reading does, if the heap had no room for the message. */
    int remaining() {
        if (refusal != null) {
            throw refusal;
        }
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
        int limit = position + remaining();
        int end = position;
        while (end < limit && bytes[end] != 0) {
            end++;
        }
        if (end == limit) {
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
        return Utf8.decode(bytes, start, length);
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
