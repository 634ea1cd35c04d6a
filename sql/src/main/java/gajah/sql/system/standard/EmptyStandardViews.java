package gajah.sql.system.standard;

import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;

/** The views about foreign data and transforms, which cannot be created. */
public final class EmptyStandardViews {
    private static final String OPTION = ", option_name name, option_value varchar)";
    private static final String WRAPPER = "foreign_data_wrapper_catalog name, foreign_data_wrapper_name name";
    private static final String SERVER = "foreign_server_catalog name, foreign_server_name name";
    private static final String TABLE =
            "foreign_table_catalog name, foreign_table_schema name, foreign_table_name name";

    private EmptyStandardViews() {}

    @SystemView({
        "information_schema.column_options(table_catalog name, table_schema name, table_name name, column_name name"
                + OPTION + " #13623",
        "information_schema.foreign_data_wrapper_options(" + WRAPPER + OPTION + " #13631",
        "information_schema.foreign_data_wrappers(" + WRAPPER + ", authorization_identifier name,"
                + " library_name varchar, foreign_data_wrapper_language varchar) #13635",
        "information_schema.foreign_server_options(" + SERVER + OPTION + " #13643",
        "information_schema.foreign_servers(" + SERVER + ", " + WRAPPER + ", foreign_server_type varchar,"
                + " foreign_server_version varchar, authorization_identifier name) #13647",
        "information_schema.foreign_table_options(" + TABLE + OPTION + " #13656",
        "information_schema.foreign_tables(" + TABLE + ", " + SERVER + ") #13660",
        "information_schema.user_mapping_options(authorization_identifier name, " + SERVER + OPTION + " #13669",
        "information_schema.user_mappings(authorization_identifier name, " + SERVER + ") #13674",
        "information_schema.transforms(udt_catalog name, udt_schema name, udt_name name, specific_catalog name,"
                + " specific_schema name, specific_name name, group_name name, transform_type varchar) #13550",
        "pg_user_mappings(umid oid, srvid oid, srvname name, umuser oid, usename name, umoptions text[]) #12338"
    })
    public static RowSource none() {
        return new Rows();
    }
}
