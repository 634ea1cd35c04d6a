package gajah.sql.catalog;

import static gajah.sql.type.Privilege.ALTER_SYSTEM;
import static gajah.sql.type.Privilege.CONNECT;
import static gajah.sql.type.Privilege.CREATE;
import static gajah.sql.type.Privilege.DELETE;
import static gajah.sql.type.Privilege.EXECUTE;
import static gajah.sql.type.Privilege.INSERT;
import static gajah.sql.type.Privilege.MAINTAIN;
import static gajah.sql.type.Privilege.REFERENCES;
import static gajah.sql.type.Privilege.SELECT;
import static gajah.sql.type.Privilege.SET;
import static gajah.sql.type.Privilege.TEMPORARY;
import static gajah.sql.type.Privilege.TRIGGER;
import static gajah.sql.type.Privilege.TRUNCATE;
import static gajah.sql.type.Privilege.UPDATE;
import static gajah.sql.type.Privilege.USAGE;
import static gajah.sql.type.Privilege.mask;

import gajah.sql.type.AclItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A kind of object, as far as privileges go: which ones it has, and who has them at first. */
public enum ObjectClass {
    TABLE('r', mask(INSERT, SELECT, UPDATE, DELETE, TRUNCATE, REFERENCES, TRIGGER, MAINTAIN), 0),
    COLUMN('c', mask(INSERT, SELECT, UPDATE, REFERENCES), 0),
    SEQUENCE('s', mask(SELECT, UPDATE, USAGE), 0),
    DATABASE('d', mask(CREATE, TEMPORARY, CONNECT), mask(TEMPORARY, CONNECT)),
    FUNCTION('f', mask(EXECUTE), mask(EXECUTE)),
    LANGUAGE('l', mask(USAGE), mask(USAGE)),
    LARGE_OBJECT('L', mask(SELECT, UPDATE), 0),
    SCHEMA('n', mask(USAGE, CREATE), 0),
    PARAMETER('p', mask(SET, ALTER_SYSTEM), 0),
    TABLESPACE('t', mask(CREATE), 0),
    TYPE('T', mask(USAGE), mask(USAGE)),
    FOREIGN_DATA_WRAPPER('F', mask(USAGE), 0),
    FOREIGN_SERVER('S', mask(USAGE), 0),
    /** Has an owner, and nothing to grant. */
    OTHER('\0', 0, 0);

    private final char letter;
    private final int privileges;
    private final int publicPrivileges;

    ObjectClass(char letter, int privileges, int publicPrivileges) {
        this.letter = letter;
        this.privileges = privileges;
        this.publicPrivileges = publicPrivileges;
    }

    public static ObjectClass of(CatalogObject object) {
        if (object instanceof Relation) {
            return object instanceof Sequence ? SEQUENCE : TABLE;
        }
        if (object instanceof UserRoutine || object instanceof UserType) {
            return object instanceof UserType ? TYPE : FUNCTION;
        }
        return object instanceof Schema ? SCHEMA : object instanceof Database ? DATABASE : OTHER;
    }

    /** As {@code acldefault} takes it. */
    public char letter() {
        return letter;
    }

    /** What ALL PRIVILEGES means. */
    public int privileges() {
        return privileges;
    }

    /** What holds until the first GRANT or REVOKE. */
    public Acl defaultAcl(int ownerOid) {
        List<AclItem> items = new ArrayList<>(2);
        if (publicPrivileges != 0) {
            items.add(new AclItem(AclItem.PUBLIC, ownerOid, publicPrivileges, 0));
        }
        if (privileges != 0 && this != COLUMN) {
            items.add(new AclItem(ownerOid, ownerOid, privileges, 0));
        }
        return new Acl(items);
    }

    /** As messages name it. */
    public String noun() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
