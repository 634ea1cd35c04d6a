package gajah.sql.system;

import gajah.sql.catalog.BuiltInObject;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.PredefinedRole;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Securable;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.routine.Volatility;
import gajah.sql.setting.Domain;
import gajah.sql.setting.Setting;
import gajah.sql.setting.Settings;
import gajah.sql.setting.SettingsFile;
import gajah.sql.setting.Unit;
import gajah.sql.setting.ValueParser;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Databases, schemas, roles, settings and the storage's counters. */
public final class ServerViews {
    static final int UTF8_ENCODING = 6;

    private static final int GLOBAL_TABLESPACE_OID = 1664;
    private static final int DEFAULT_TABLESPACE_OID = 1663;

    private ServerViews() {}

    @SystemView("pg_namespace(oid oid, nspname name, nspowner oid, nspacl aclitem[]) #2615")
    public static RowSource schemas(Context context) {
        Rows rows = new Rows();
        for (Schema schema :
                CatalogCache.get(context, "schemas", () -> context.catalog().all(Schema.class))) {
            rows.add(
                    schema.oid(),
                    schema.name(),
                    context.catalog().ownerOid(schema.oid()),
                    AclFunctions.of(context, schema.oid()));
        }
        return rows;
    }

    @SystemView("pg_database(oid oid, datname name, datdba oid, encoding int4, datlocprovider char, datistemplate bool,"
            + " datallowconn bool, dathasloginevt bool, datconnlimit int4, datfrozenxid xid, datminmxid xid,"
            + " dattablespace oid, datcollate text, datctype text, datlocale text, daticurules text,"
            + " datcollversion text, datacl aclitem[]) #1262")
    public static RowSource databases(Context context) {
        Rows rows = new Rows();
        for (Database database : context.sessionCatalog().cluster().shared().all(Database.class)) {
            rows.add(
                    database.oid(),
                    database.name(),
                    context.catalog().shared().ownerOid(database.oid()),
                    UTF8_ENCODING,
                    'b',
                    database.isTemplate(),
                    database.allowsConnections(),
                    false,
                    database.connectionLimit(),
                    0,
                    0,
                    DEFAULT_TABLESPACE_OID,
                    "C",
                    "C",
                    "C.UTF-8",
                    null,
                    null,
                    AclFunctions.of(context, Securable.of(context.catalog(), database)));
        }
        return rows;
    }

    @SystemView("pg_tablespace(oid oid, spcname name, spcowner oid, spcacl aclitem[], spcoptions text[]) #1213")
    public static RowSource tablespaces(Context context) {
        return new Rows()
                .add(
                        DEFAULT_TABLESPACE_OID,
                        "pg_default",
                        Role.SUPERUSER_OID,
                        AclFunctions.of(context, BuiltInObject.PG_DEFAULT.in(context.catalog())),
                        null)
                .add(
                        GLOBAL_TABLESPACE_OID,
                        "pg_global",
                        Role.SUPERUSER_OID,
                        AclFunctions.of(context, BuiltInObject.PG_GLOBAL.in(context.catalog())),
                        null);
    }

    @Builtin(value = "pg_tablespace_databases(oid) -> setof oid #2556", volatility = Volatility.STABLE)
    public static RowSource tablespaceDatabases(Context context, int oid) {
        Rows rows = new Rows();
        databasesIn(context, oid).forEach(database -> rows.add(database.oid()));
        return rows;
    }

    @Builtin("pg_tablespace_size(name) #2323")
    public static long namedTablespaceSize(Context context, String name) {
        return tablespaceSize(context, PrivilegeFunctions.builtIn(context, ObjectClass.TABLESPACE, name));
    }

    @Builtin("pg_tablespace_size(oid) #2322")
    public static long tablespaceSize(Context context, int oid) {
        if (tablespaceLocation(oid) == null) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_OBJECT,
                    "tablespace with OID " + Integer.toUnsignedString(oid) + " does not exist");
        }
        return databasesIn(context, oid).stream()
                .mapToLong(database -> Objects.requireNonNull(SizeFunctions.databaseSize(context, database.oid())))
                .sum();
    }

    private static List<Database> databasesIn(Context context, int tablespaceOid) {
        return tablespaceOid == DEFAULT_TABLESPACE_OID
                ? context.sessionCatalog().cluster().shared().all(Database.class)
                : List.of();
    }

    /** A database's collation is by code point, which has no versions. */
    @Builtin("pg_database_collation_actual_version(oid) #6249")
    public static @Nullable String collationVersion(int oid) {
        return null;
    }

    /** Both tablespaces are in the data directory, which an empty path stands for. */
    @Builtin(value = "pg_tablespace_location(oid) #3778", volatility = Volatility.STABLE)
    public static @Nullable String tablespaceLocation(int oid) {
        return oid == DEFAULT_TABLESPACE_OID || oid == GLOBAL_TABLESPACE_OID ? "" : null;
    }

    @Builtin(
            value =
                    "pg_get_keywords() -> table(word text, catcode char, barelabel bool, catdesc text, baredesc text) #1686",
            volatility = Volatility.STABLE)
    public static RowSource keywords() {
        Rows rows = new Rows();
        for (String[] keyword : FactFile.read("keywords.txt")) {
            boolean bare = keyword[2].equals("t");
            String category = switch (keyword[1]) {
                case "U" -> "unreserved";
                case "C" -> "unreserved (cannot be function or type name)";
                case "T" -> "reserved (can be function or type name)";
                default -> "reserved";
            };
            rows.add(keyword[0], keyword[1].charAt(0), bare, category, bare ? "can be bare label" : "requires AS");
        }
        return rows;
    }

    @Builtin("pg_options_to_table(options_array text[]) -> table(option_name text, option_value text) #2289")
    public static RowSource options(ArrayValue options) {
        Rows rows = new Rows();
        for (int i = 0; i < options.size(); i++) {
            if (options.boxed(i) instanceof byte[] option) {
                String[] parts = Utf8.decode(option).split("=", 2);
                rows.add(parts[0], parts.length == 1 ? null : parts[1]);
            }
        }
        return rows;
    }

    @SystemView("pg_settings(name text, setting text, unit text, category text, short_desc text, extra_desc text,"
            + " context text, vartype text, source text, min_val text, max_val text, enumvals text[], boot_val text,"
            + " reset_val text, sourcefile text, sourceline int4, pending_restart bool) #12104")
    public static RowSource settings(Context context) {
        Settings settings = context.settings();
        Rows rows = new Rows();
        for (Setting setting : Setting.listed()) {
            Domain.Count count = setting.domain() instanceof Domain.Count own ? own : null;
            List<String> bounds = bounds(setting.domain());
            SettingsFile.Entry origin = settings.source(setting) == Settings.Source.CONFIGURATION_FILE
                            && context.access().has(PredefinedRole.READ_ALL_SETTINGS)
                    ? settings.server().origin(setting)
                    : null;
            ArrayValue words =
                    setting.domain() instanceof Domain.Choice choice ? ArrayValue.of(Types.TEXT, choice.words()) : null;
            rows.add(
                    setting.sqlName(),
                    settings.rawText(setting),
                    count == null || count.unit() == Unit.NONE
                            ? null
                            : count.unit().label(),
                    null,
                    setting.description(),
                    null,
                    words(setting.scope()),
                    typeName(setting.domain()),
                    words(settings.source(setting)),
                    bounds == null ? null : bounds.getFirst(),
                    bounds == null ? null : bounds.getLast(),
                    words,
                    Settings.rawDefault(setting),
                    settings.rawResetText(setting),
                    origin == null ? null : origin.file(),
                    origin == null ? null : origin.line(),
                    settings.server().awaitsRestart(setting));
        }
        return rows;
    }

    private static @Nullable List<String> bounds(Domain domain) {
        if (domain instanceof Domain.Real(Unit unit, double min, double max)) {
            return List.of(ValueParser.formatReal(min), ValueParser.formatReal(max));
        }
        return domain instanceof Domain.Count count
                ? List.of(Long.toString(count.min()), Long.toString(count.max()))
                : null;
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static String typeName(Domain domain) {
        return switch (domain) {
            case Domain.Switch onOrOff -> "bool";
            case Domain.Count count -> "integer";
            case Domain.Real real -> "real";
            case Domain.Choice choice -> "enum";
            case Domain.Text text -> "string";
        };
    }

    /** What PostgreSQL keeps in small caches of their own is in the buffer pool here. What is not counted is NULL. */
    @SystemView("pg_stat_slru(name text, blks_zeroed int8, blks_hit int8, blks_read int8, blks_written int8,"
            + " blks_exists int8, flushes int8, truncates int8, stats_reset timestamptz) #12236")
    public static RowSource transactionCaches(Context context) {
        Map<String, Long> counters = context.instance().storage().counters();
        Rows rows = new Rows();
        addCache(rows, "subtransaction", "pool_subtransaction", counters);
        addCache(rows, "transaction", "pool_status", counters);
        return rows;
    }

    private static void addCache(Rows rows, String name, String prefix, Map<String, Long> counters) {
        rows.add(
                name,
                null,
                counters.get(prefix + "_hits"),
                counters.get(prefix + "_reads"),
                counters.get(prefix + "_writes"),
                null,
                null,
                null,
                null);
    }

    @SystemView("gajah_stat_storage(name text, value int8)")
    public static RowSource storageCounters(Context context) {
        Rows rows = new Rows();
        new TreeMap<>(context.instance().storage().counters()).forEach((name, value) -> rows.add(name, value));
        return rows;
    }
}
