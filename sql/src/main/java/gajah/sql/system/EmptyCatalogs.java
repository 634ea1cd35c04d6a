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
        "pg_event_trigger(oid oid, evtname name, evtevent name, evtowner oid, evtfoid oid, evtenabled char,"
                + " evttags text[]) #3466",
        "pg_foreign_data_wrapper(oid oid, fdwname name, fdwowner oid, fdwhandler oid, fdwvalidator oid,"
                + " fdwacl aclitem[], fdwoptions text[]) #2328",
        "pg_foreign_server(oid oid, srvname name, srvowner oid, srvfdw oid, srvtype text, srvversion text,"
                + " srvacl aclitem[], srvoptions text[]) #1417",
        "pg_foreign_table(ftrelid oid, ftserver oid, ftoptions text[]) #3118",
        "pg_seclabel(objoid oid, classoid oid, objsubid int4, provider text, label text) #3596",
        "pg_seclabels(objoid oid, classoid oid, objsubid int4, objtype text, objnamespace oid, objname text,"
                + " provider text, label text) #12099",
        "pg_shseclabel(objoid oid, classoid oid, provider text, label text) #3592",
        "pg_subscription(oid oid, subdbid oid, subskiplsn pg_lsn, subname name, subowner oid,"
                + " subenabled bool, subbinary bool, substream char, subtwophasestate char, subdisableonerr bool,"
                + " subpasswordrequired bool, subrunasowner bool, subfailover bool, subconninfo text, subslotname name,"
                + " subsynccommit text, subpublications text[], suborigin text) #6100",
        "pg_subscription_rel(srsubid oid, srrelid oid, srsubstate char, srsublsn pg_lsn) #6102",
        "pg_transform(oid oid, trftype oid, trflang oid, trffromsql regproc, trftosql regproc) #3576",
        "pg_ts_config(oid oid, cfgname name, cfgnamespace oid, cfgowner oid, cfgparser oid) #3602",
        "pg_ts_config_map(mapcfg oid, maptokentype int4, mapseqno int4, mapdict oid) #3603",
        "pg_ts_dict(oid oid, dictname name, dictnamespace oid, dictowner oid, dicttemplate oid,"
                + " dictinitoption text) #3600",
        "pg_ts_parser(oid oid, prsname name, prsnamespace oid, prsstart regproc, prstoken regproc,"
                + " prsend regproc, prsheadline regproc, prslextype regproc) #3601",
        "pg_ts_template(oid oid, tmplname name, tmplnamespace oid, tmplinit regproc," + " tmpllexize regproc) #3764",
        "pg_user_mapping(oid oid, umuser oid, umserver oid, umoptions text[]) #1418"
    })
    public static RowSource none() {
        return new Rows();
    }

    @Builtin(
            value = {
                "pg_conversion_is_visible(oid) #2093",
                "pg_ts_config_is_visible(oid) #3758",
                "pg_ts_dict_is_visible(oid) #3757",
                "pg_ts_parser_is_visible(oid) #3756",
                "pg_ts_template_is_visible(oid) #3768"
            },
            volatility = Volatility.STABLE)
    public static @Nullable Boolean noVisibility(int oid) {
        return null;
    }
}
