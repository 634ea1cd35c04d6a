package gajah.sql.system;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.routine.Volatility;
import org.jspecify.annotations.Nullable;

/** The catalogs of the kinds of objects that cannot be created. */
public final class EmptyCatalogs {
    private EmptyCatalogs() {}

    @SystemView({
        "pg_conversion(oid oid, conname name, connamespace oid, conowner oid, conforencoding int4,"
                + " contoencoding int4, conproc regproc, condefault bool) #2607",
        "pg_foreign_data_wrapper(oid oid, fdwname name, fdwowner oid, fdwhandler oid, fdwvalidator oid,"
                + " fdwacl aclitem[], fdwoptions text[]) #2328",
        "pg_foreign_server(oid oid, srvname name, srvowner oid, srvfdw oid, srvtype text, srvversion text,"
                + " srvacl aclitem[], srvoptions text[]) #1417",
        "pg_foreign_table(ftrelid oid, ftserver oid, ftoptions text[]) #3118",
        "pg_seclabel(objoid oid, classoid oid, objsubid int4, provider text, label text) #3596",
        "pg_seclabels(objoid oid, classoid oid, objsubid int4, objtype text, objnamespace oid, objname text,"
                + " provider text, label text) #12099",
        "pg_shseclabel(objoid oid, classoid oid, provider text, label text) #3592",
        "pg_stat_subscription(subid oid, subname name, worker_type text, pid int4, leader_pid int4, relid oid,"
                + " received_lsn pg_lsn, last_msg_send_time timestamptz, last_msg_receipt_time timestamptz,"
                + " latest_end_lsn pg_lsn, latest_end_time timestamptz) #12248",
        "pg_stat_subscription_stats(subid oid, subname name, apply_error_count int8, sync_error_count int8,"
                + " confl_insert_exists int8, confl_update_origin_differs int8, confl_update_exists int8,"
                + " confl_update_missing int8, confl_delete_origin_differs int8, confl_delete_missing int8,"
                + " confl_multiple_unique_conflicts int8, stats_reset timestamptz) #12347",
        "pg_stat_wal_receiver(pid int4, status text, receive_start_lsn pg_lsn, receive_start_tli int4,"
                + " written_lsn pg_lsn, flushed_lsn pg_lsn, received_tli int4, last_msg_send_time timestamptz,"
                + " last_msg_receipt_time timestamptz, latest_end_lsn pg_lsn, latest_end_time timestamptz,"
                + " slot_name text, sender_host text, sender_port int4, conninfo text) #12240",
        "pg_statistic_ext_data(stxoid oid, stxdinherit bool, stxdndistinct text, stxddependencies text,"
                + " stxdmcv text, stxdexpr text[]) #3429",
        "pg_stats_ext(schemaname name, tablename name, statistics_schemaname name, statistics_name name,"
                + " statistics_owner name, attnames name[], exprs text[], kinds char[], inherited bool,"
                + " n_distinct text, dependencies text, most_common_vals text[], most_common_val_nulls bool[],"
                + " most_common_freqs float8[], most_common_base_freqs float8[]) #12058",
        "pg_stats_ext_exprs(schemaname name, tablename name, statistics_schemaname name, statistics_name name,"
                + " statistics_owner name, expr text, inherited bool, null_frac float4, avg_width int4,"
                + " n_distinct float4, most_common_vals text, most_common_freqs float4[], histogram_bounds text,"
                + " correlation float4, most_common_elems text, most_common_elem_freqs float4[],"
                + " elem_count_histogram float4[]) #12063",
        "pg_subscription(oid oid, subdbid oid, subskiplsn pg_lsn, subname name, subowner oid,"
                + " subenabled bool, subbinary bool, substream char, subtwophasestate char, subdisableonerr bool,"
                + " subpasswordrequired bool, subrunasowner bool, subfailover bool, subconninfo text, subslotname name,"
                + " subsynccommit text, subpublications text[], suborigin text) #6100",
        "pg_subscription_rel(srsubid oid, srrelid oid, srsubstate char, srsublsn pg_lsn) #6102",
        "pg_transform(oid oid, trftype oid, trflang oid, trffromsql regproc, trftosql regproc) #3576",
        "pg_user_mapping(oid oid, umuser oid, umserver oid, umoptions text[]) #1418"
    })
    public static RowSource none() {
        return new Rows();
    }

    @Builtin(value = "pg_conversion_is_visible(oid) #2093", volatility = Volatility.STABLE)
    public static @Nullable Boolean noVisibility(int oid) {
        return null;
    }
}
