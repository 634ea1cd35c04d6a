package gajah.sql.type;

import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** aclitem, held as its text: {@code grantee=privileges/grantor}. */
final class AclItemType extends TextType {
    AclItemType() {
        super(1033, 1034, "aclitem", "aclitem", TypeCategory.USER);
    }

    @Override
    byte[] accept(byte[] text, int offset, int length, int typmod) {
        throw new DatabaseException(SqlState.UNDEFINED_FUNCTION, "no binary input function available for type aclitem");
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        out.setObject(
                slot,
                Utf8.encode(AclItem.parse(Utf8.decode(text, offset, length), environment)
                        .text(environment)));
    }
}
