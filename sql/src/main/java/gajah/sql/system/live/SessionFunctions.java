package gajah.sql.system.live;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Schema;
import gajah.sql.command.common.Temporaries;
import gajah.sql.context.Context;
import gajah.sql.function.time.TimestampFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.setting.Configuration;
import gajah.sql.setting.Setting;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Interval;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.WaitEvent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who and where the session is, and its settings. */
public final class SessionFunctions {
    /** Parking a thread takes longer than this. */
    private static final long SHORTEST_SLEEP_NANOS = 1000;

    private SessionFunctions() {}

    @Builtin(value = "version #89", volatility = STABLE)
    public static String version(Context context) {
        return "PostgreSQL " + context.settings().text(Setting.SERVER_VERSION) + " (Gajah) on "
                + System.getProperty("os.arch") + ", Java " + Runtime.version().feature() + ", 64-bit";
    }

    @Builtin(
            value = {"current_user() -> name #745", "getpgusername() -> name #710"},
            volatility = STABLE)
    public static String user(Context context) {
        return context.catalog().roleName(context.access().roleOid());
    }

    @Builtin(value = "session_user() -> name #746", volatility = STABLE)
    public static String sessionUser(Context context) {
        return context.catalog().roleName(context.access().sessionRoleOid());
    }

    @Builtin(value = "current_database() -> name #861", volatility = STABLE)
    public static String database(Context context) {
        return context.databaseName();
    }

    @Builtin(value = "current_schema() -> name #1402", volatility = STABLE)
    public static @Nullable String schema(Context context) {
        List<String> names = schemaNames(context, false);
        return names.isEmpty() ? null : names.getFirst();
    }

    @Builtin(value = "current_schemas(bool) -> name[] #1403", volatility = STABLE)
    public static ArrayValue schemas(Context context, boolean includeImplicit) {
        return ArrayValue.of(Types.NAME, schemaNames(context, includeImplicit));
    }

    private static List<String> schemaNames(Context context, boolean includeImplicit) {
        List<String> written = context.settings().writtenSearchPath();
        if (written.indexOf(Schema.TEMPORARY_ALIAS) == 0) {
            Temporaries.schemaOid(context);
        }
        Catalog catalog = context.catalog();
        List<String> names = new ArrayList<>();
        for (int oid : context.searchPath()) {
            if (includeImplicit
                    || written.contains(catalog.isTemporary(oid) ? Schema.TEMPORARY_ALIAS : catalog.schemaName(oid))) {
                names.add(catalog.schemaName(oid));
            }
        }
        return names;
    }

    @Builtin(value = "pg_my_temp_schema() -> oid #2854", volatility = STABLE)
    public static int temporarySchema(Context context) {
        Schema schema = context.schema(Schema.TEMPORARY_ALIAS);
        return schema == null ? 0 : schema.oid();
    }

    @Builtin(value = "pg_is_other_temp_schema(oid) #2855", volatility = STABLE)
    public static boolean isOtherTemporarySchema(Context context, int oid) {
        return context.isOthersTemporary(oid);
    }

    @Builtin(value = "getdatabaseencoding() -> name #1039", volatility = STABLE)
    public static String serverEncoding(Context context) {
        return context.settings().text(Setting.SERVER_ENCODING);
    }

    @Builtin(value = "pg_client_encoding() -> name #810", volatility = STABLE)
    public static String clientEncoding(Context context) {
        return context.settings().text(Setting.CLIENT_ENCODING);
    }

    @Builtin(value = "pg_backend_pid #2026", volatility = STABLE)
    public static int backendPid(Context context) {
        return context.sessionId();
    }

    @Builtin(value = "current_setting #2077", volatility = STABLE)
    public static String setting(Context context, String name) {
        return context.settings().show(name);
    }

    @Builtin(value = "current_setting #3294", volatility = STABLE)
    public static @Nullable String settingIfAny(Context context, String name, boolean missingOk) {
        return missingOk ? context.settings().find(name) : setting(context, name);
    }

    @Builtin("set_config #2078")
    public static String setConfig(
            Context context, @Nullable String name, @Nullable String value, @Nullable Boolean local) {
        if (name == null) {
            throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "SET requires parameter name");
        }
        context.settings().set(name, value, local != null && local, context.transaction());
        return setting(context, name);
    }

    @Builtin(value = "pg_postmaster_start_time() -> timestamptz #2560", volatility = STABLE)
    public static long startTime(Context context) {
        return Calendar.timestampOf(
                context.instance().service(Configuration.class).startTime());
    }

    @Builtin(value = "pg_conf_load_time() -> timestamptz #2034", volatility = STABLE)
    public static long settingsLoadTime(Context context) {
        return Calendar.timestampOf(
                context.instance().service(Configuration.class).loadTime());
    }

    @Builtin("pg_sleep_for(interval) #3935")
    public static void sleepFor(Context context, Interval span) {
        sleepUntil(context, TimestampFunctions.addToMoment(context, TimestampFunctions.clock(), span));
    }

    @Builtin("pg_sleep_until(timestamptz) #3936")
    public static void sleepUntil(Context context, long moment) {
        sleep(context, ((double) moment - TimestampFunctions.clock()) / Calendar.MICROS_PER_SECOND);
    }

    @Builtin("pg_sleep #2626")
    public static void sleep(Context context, double seconds) {
        long nanos = (long) (seconds * 1e9);
        if (nanos >= SHORTEST_SLEEP_NANOS) {
            context.transaction().waiter().sleep(nanos, WaitEvent.SLEEP);
        }
    }
}
