package gajah.sql.type;

import gajah.storage.error.DatabaseException;

/** aclitem, held as its text: {@code grantee=privileges/grantor}. */
final class AclItemType extends TextType {
    AclItemType() {
        super(1033, 1034, "aclitem", "aclitem", 'U');
    }

    @Override
    byte[] accept(byte[] text, int offset, int length, int typmod) {
        throw DatabaseException.unsupported("input of type aclitem");
    }
}
