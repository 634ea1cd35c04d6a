package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The roles whose members may do something that is otherwise for superusers. Each is named pg_ and its constant. */
public enum PredefinedRole {
    DATABASE_OWNER(6171),
    READ_ALL_DATA(6181),
    WRITE_ALL_DATA(6182),
    MONITOR(3373),
    READ_ALL_SETTINGS(3374),
    READ_ALL_STATS(3375),
    STAT_SCAN_TABLES(3377),
    READ_SERVER_FILES(4569),
    WRITE_SERVER_FILES(4570),
    EXECUTE_SERVER_PROGRAM(4571),
    SIGNAL_BACKEND(4200),
    CHECKPOINT(4544),
    MAINTAIN(6337),
    USE_RESERVED_CONNECTIONS(4550),
    CREATE_SUBSCRIPTION(6304),
    SIGNAL_AUTOVACUUM_WORKER(6392);

    private static final int FIRST_MEMBERSHIP_OID = 10226;

    private final int oid;

    PredefinedRole(int oid) {
        this.oid = oid;
    }

    public int oid() {
        return oid;
    }

    public String sqlName() {
        return "pg_".concat(name().toLowerCase(Locale.ROOT));
    }

    Role role() {
        List<Role.Membership> memberships = new ArrayList<>();
        if (this == MONITOR) {
            for (PredefinedRole part : List.of(READ_ALL_SETTINGS, READ_ALL_STATS, STAT_SCAN_TABLES)) {
                memberships.add(new Role.Membership(
                        FIRST_MEMBERSHIP_OID + memberships.size(), part.oid, Role.SUPERUSER_OID, false, true, true));
            }
        }
        return Role.plain(oid, sqlName()).withMemberships(memberships);
    }
}
