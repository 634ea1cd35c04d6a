package gajah.sql.catalog;

import static gajah.sql.catalog.Role.SUPERUSER_OID;

import gajah.sql.routine.Routine;
import gajah.sql.type.AclItem;
import gajah.sql.type.Privilege;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The owners and grants that built-in objects start with, where these are not the default. */
public final class InitialPrivileges {
    private InitialPrivileges() {}

    public static Protection ofSchema(int oid) {
        int ownerOid = oid == Schema.PUBLIC_OID ? PredefinedRole.DATABASE_OWNER.oid() : SUPERUSER_OID;
        return Protection.of(
                oid,
                ownerOid,
                ObjectClass.SCHEMA
                        .defaultAcl(ownerOid)
                        .plus(new AclItem(AclItem.PUBLIC, ownerOid, Privilege.USAGE.bit(), 0)));
    }

    static Protection ofTemplate(int oid) {
        Acl acl = new Acl(List.of(
                grant(AclItem.PUBLIC, Privilege.CONNECT.bit()),
                grant(SUPERUSER_OID, ObjectClass.DATABASE.privileges())));
        return Protection.of(oid, SUPERUSER_OID, acl);
    }

    /** Of a built-in function or a system relation; null for a function that anyone may call. */
    public static @Nullable Acl of(Routine builtin) {
        boolean isView = builtin.kind() == Routine.Kind.VIEW;
        int granteeOid = isView ? readerOf(builtin.name()) : callerOf(builtin.name());
        if (!isView && granteeOid == AclItem.PUBLIC) {
            return null;
        }
        return new Acl(List.of(grant(SUPERUSER_OID, (isView ? ObjectClass.TABLE : ObjectClass.FUNCTION).privileges())))
                .plus(grant(granteeOid, (isView ? Privilege.SELECT : Privilege.EXECUTE).bit()));
    }

    private static int readerOf(String view) {
        return switch (view) {
            case "pg_authid",
                    "pg_shadow",
                    "pg_statistic",
                    "pg_statistic_ext_data",
                    "pg_largeobject",
                    "pg_user_mapping",
                    "pg_config",
                    "pg_file_settings",
                    "pg_hba_file_rules",
                    "pg_ident_file_mappings",
                    "pg_replication_origin_status" -> SUPERUSER_OID;
            case "pg_backend_memory_contexts", "pg_shmem_allocations" -> PredefinedRole.READ_ALL_STATS.oid();
            default -> AclItem.PUBLIC;
        };
    }

    private static int callerOf(String function) {
        if (function.startsWith("pg_stat_reset") || function.startsWith("pg_replication_origin_")) {
            return SUPERUSER_OID;
        }
        return switch (function) {
            case "lo_import",
                    "lo_export",
                    "pg_read_file",
                    "pg_read_binary_file",
                    "pg_stat_file",
                    "pg_ls_dir",
                    "pg_reload_conf",
                    "pg_rotate_logfile",
                    "pg_switch_wal",
                    "pg_create_restore_point",
                    "pg_log_standby_snapshot",
                    "pg_backup_start",
                    "pg_backup_stop",
                    "pg_show_replication_origin_status",
                    "pg_stat_statements_reset",
                    "gajah_backup",
                    "gajah_check",
                    "sequence_row",
                    "next_identity" -> SUPERUSER_OID;
            case "pg_ls_logicalmapdir",
                    "pg_ls_logicalsnapdir",
                    "pg_ls_replslotdir",
                    "pg_ls_waldir",
                    "pg_ls_logdir",
                    "pg_ls_tmpdir",
                    "pg_current_logfile" -> PredefinedRole.MONITOR.oid();
            default -> AclItem.PUBLIC;
        };
    }

    private static AclItem grant(int granteeOid, int privileges) {
        return new AclItem(granteeOid, SUPERUSER_OID, privileges, 0);
    }
}
