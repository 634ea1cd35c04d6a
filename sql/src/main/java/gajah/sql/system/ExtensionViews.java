package gajah.sql.system;

import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.context.Context;
import gajah.sql.function.extension.BundledExtension;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.routine.Volatility;

/** The extensions that a database has, and those that it could have. */
public final class ExtensionViews {
    private static final String PLPGSQL_VERSION = "1.0";

    private static final String PLPGSQL_DESCRIPTION = "the PL/pgSQL language";

    private ExtensionViews() {}

    @SystemView("pg_extension(oid oid, extname name, extowner oid, extnamespace oid, extrelocatable bool,"
            + " extversion text, extconfig oid[], extcondition text[]) #3079")
    public static RowSource installed(Context context) {
        Rows rows = new Rows()
                .add(
                        RoutineViews.PLPGSQL_EXTENSION_OID,
                        "plpgsql",
                        Role.SUPERUSER_OID,
                        Schema.PG_CATALOG_OID,
                        false,
                        PLPGSQL_VERSION,
                        null,
                        null);
        for (InstalledExtension extension : context.catalog().all(InstalledExtension.class)) {
            rows.add(
                    extension.oid(),
                    extension.name(),
                    context.catalog().ownerOid(extension.oid()),
                    extension.schemaOid(),
                    false,
                    extension.version(),
                    null,
                    null);
        }
        return rows;
    }

    @SystemView("pg_available_extensions(name name, default_version text, installed_version text, comment text)")
    public static RowSource available(Context context) {
        Rows rows = new Rows().add("plpgsql", PLPGSQL_VERSION, PLPGSQL_VERSION, PLPGSQL_DESCRIPTION);
        for (BundledExtension bundled : BundledExtension.ALL) {
            InstalledExtension installed = context.catalog().extension(bundled.name());
            rows.add(
                    bundled.name(),
                    bundled.version(),
                    installed == null ? null : installed.version(),
                    bundled.description());
        }
        return rows;
    }

    @SystemView("pg_available_extension_versions(name name, version text, installed bool, superuser bool,"
            + " trusted bool, relocatable bool, schema name, requires name[], comment text) #12085")
    public static RowSource versions(Context context) {
        Rows rows = new Rows()
                .add("plpgsql", PLPGSQL_VERSION, true, true, true, false, "pg_catalog", null, PLPGSQL_DESCRIPTION);
        for (BundledExtension each : BundledExtension.ALL) {
            boolean installed = context.catalog().extension(each.name()) != null;
            boolean trusted = !each.name().equals(BundledExtension.STATEMENT_STATISTICS);
            rows.add(each.name(), each.version(), installed, true, trusted, false, null, null, each.description());
        }
        return rows;
    }

    @Builtin(
            value = "pg_available_extensions() -> table(name name, default_version text, comment text) #3082",
            volatility = Volatility.STABLE)
    public static RowSource bundled() {
        Rows rows = new Rows().add("plpgsql", PLPGSQL_VERSION, PLPGSQL_DESCRIPTION);
        BundledExtension.ALL.forEach(each -> rows.add(each.name(), each.version(), each.description()));
        return rows;
    }
}
