package gajah.sql.system.live;

import gajah.sql.context.Context;
import gajah.sql.function.InetFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.setting.Configuration;
import gajah.sql.setting.HostRule;
import gajah.sql.setting.SettingsFile;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Inet;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The settings files. */
public final class ConfigurationFunctions {
    private ConfigurationFunctions() {}

    /** If a line is wrong, a warning names it and every setting stays as it is. */
    @Builtin("pg_reload_conf #2621")
    public static boolean reload(Context context) {
        try {
            context.instance().service(Configuration.class).reload();
            return true;
        } catch (DatabaseException e) {
            context.notice(Context.Severity.WARNING, e);
            return false;
        }
    }

    @SystemView("pg_file_settings(sourcefile text, sourceline int4, seqno int4, name text, setting text, applied bool,"
            + " error text) #12110")
    public static RowSource entries(Context context) {
        Configuration configuration = context.instance().service(Configuration.class);
        List<SettingsFile.Entry> entries = configuration.entries();
        Map<String, SettingsFile.Entry> lastByName = new HashMap<>();
        entries.forEach(entry -> lastByName.put(entry.name(), entry));
        Rows rows = new Rows();
        int number = 0;
        for (SettingsFile.Entry entry : entries) {
            String problem = configuration.problemWith(entry);
            boolean isLast = entry.equals(lastByName.get(entry.name()));
            if (problem == null && isLast && configuration.needsRestart(entry)) {
                problem = "setting could not be applied";
            }
            boolean applied = problem == null && isLast;
            rows.add(entry.file(), entry.line(), ++number, entry.name(), entry.text(), applied, problem);
        }
        return rows;
    }

    @SystemView("pg_hba_file_rules(rule_number int4, file_name text, line_number int4, type text, database text[],"
            + " user_name text[], address text, netmask text, auth_method text, options text[], error text) #12114")
    public static RowSource hostRules(Context context) {
        Rows rows = new Rows();
        int number = 0;
        for (HostRule rule : context.instance().service(Configuration.class).hostRules()) {
            Inet network = rule.network();
            rows.add(
                    ++number,
                    Configuration.HOST_RULES_FILE,
                    rule.line(),
                    rule.type(),
                    names(rule.databases()),
                    names(rule.users()),
                    network == null ? "all" : InetFunctions.host(network),
                    network == null ? null : InetFunctions.host(InetFunctions.networkMask(network)),
                    rule.method(),
                    null,
                    null);
        }
        return rows;
    }

    private static ArrayValue names(List<String> entries) {
        return ArrayValue.of(
                Types.TEXT, entries.stream().map(HostRule::unquoted).toList());
    }
}
