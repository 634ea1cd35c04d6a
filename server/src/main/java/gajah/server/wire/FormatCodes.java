package gajah.server.wire;

import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** A Bind message's choice of text or binary: none for all text, one for all, or one each. */
final class FormatCodes {
    static final boolean[] ALL_TEXT = {};

    private FormatCodes() {}

    static boolean[] read(Inbox in) {
        int count = in.readUnsignedShort();
        boolean[] binary = count == 0 ? ALL_TEXT : new boolean[count];
        for (int i = 0; i < count; i++) {
            binary[i] = readOne(in);
        }
        return binary;
    }

    /** True for binary. */
    static boolean readOne(Inbox in) {
        int code = in.readUnsignedShort();
        if (code > 1) {
            throw new DatabaseException(SqlState.INVALID_PARAMETER_VALUE, "unsupported format code: " + code);
        }
        return code == 1;
    }

    static boolean isBinary(boolean[] codes, int index) {
        return codes.length != 0 && codes[codes.length == 1 ? 0 : index];
    }

    /**
     * Whether a value's binary form is text, which is in the client's encoding. Text inside another form is refused.
     */
    static boolean isTextWhenBinary(Type declared) {
        Type type = declared.baseType();
        if (type.elementType() != null ? type.isCollatable() : type.category() == 'C' || type == Types.RECORD) {
            throw DatabaseException.unsupported(
                    "the binary form of " + type + " with a client encoding other than UTF8");
        }
        return type.isCollatable() || type.category() == 'E' || type == Types.JSON || type == Types.JSONB;
    }
}
