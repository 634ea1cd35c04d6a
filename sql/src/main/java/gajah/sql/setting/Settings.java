package gajah.sql.setting;

import gajah.sql.type.time.Formats;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One session's settings. */
public final class Settings extends SettingValues {
    private static final SettingValue SAFE_PATH =
            ValueParser.parse(Setting.SEARCH_PATH, "pg_catalog, pg_temp", null).from(Source.SESSION);

    /** Where a value came from. */
    public enum Source {
        DEFAULT,
        CONFIGURATION_FILE,
        COMMAND_LINE,
        GLOBAL,
        DATABASE,
        USER,
        DATABASE_USER,
        CLIENT,
        SESSION
    }

    /** A value that ALTER ROLE or ALTER DATABASE has set, and whose setter's rights were checked then. */
    public record Preset(String name, String text, Source source) {}

    /** All values at one moment. Neither part is ever written, so undoing a change is going back to an older one. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record State(SettingValue[] values, Map<String, String> custom) {
        State with(Setting setting, SettingValue value) {
            SettingValue[] changed = values.clone();
            changed[setting.ordinal()] = value;
            return new State(changed, custom);
        }

        State withCustom(String key, String text) {
            Map<String, String> changed = new HashMap<>(custom);
            changed.put(key, text);
            return new State(values, changed);
        }
    }

    private ServerSettings server;
    private final Authority authority;
    private final TransactionSettings transactionSettings;

    /** What RESET goes back to. */
    private State initial;

    private State current;

    /** The current state without what SET LOCAL did. */
    private State lasting;

    /** A custom setting exists, empty, from its first SET on, even if that is undone. */
    private final Set<String> customKeys = new HashSet<>();

    private final Runnable endLocal = this::endLocal;

    private Formats formats;
    private SearchPath searchPath = new SearchPath(List.of(), 0);

    /** The owner of the SECURITY DEFINER routine, or of the table being maintained; else 0. */
    private int actingRoleOid;

    private List<String> writtenSearchPath = List.of();
    private @Nullable String temporarySchema;
    private @Nullable SettingValue searchPathValue;
    private boolean synchronousCommit;
    private int version;
    private SettingValue @Nullable [] reportedValues;

    /** {@code startup} has the settings of the start-up packet, those inside its {@code options} too, in order. */
    public Settings(
            ServerSettings server,
            Authority authority,
            List<Preset> presets,
            Map<String, String> startup,
            TransactionSettings transactionSettings) {
        super(server.values);
        this.server = server;
        this.transactionSettings = transactionSettings;
        this.authority = authority;
        int loginOid = authority.loginOid();
        State state = with(
                new State(server.values, server.custom()),
                Setting.SESSION_AUTHORIZATION,
                new SettingValue(loginOid, authority.roleName(loginOid), null));
        for (Preset preset : presets) {
            try {
                state = starting(state, preset.name(), preset.text(), preset.source());
            } catch (DatabaseException stale) {
                // A role that it names may be gone, and that must not lock everyone out.
                ServerLog.SESSION.warn(String.valueOf(stale.getMessage()));
            }
        }
        for (Map.Entry<String, String> entry : startup.entrySet()) {
            requireRight(server.find(entry.getKey()), loginOid);
            state = starting(state, entry.getKey(), entry.getValue(), Source.CLIENT);
        }
        initial = state;
        current = state;
        lasting = state;
        values = state.values();
        formats = buildFormats();
        derive();
    }

    private State starting(State state, String name, String text, Source source) {
        Setting setting = server.find(name);
        return setting == null
                ? state.withCustom(ServerSettings.customKey(name), text)
                : with(state, setting, parse(setting, text, state).from(source));
    }

    /** Takes up what a reload has changed. Only between transactions, whose rollback would bring back the old. */
    public void followServer() {
        ServerSettings latest = server.latest();
        if (latest != server) {
            initial = following(initial, latest);
            State reloaded = following(current, latest);
            server = latest;
            adopt(reloaded, reloaded);
        }
    }

    private State following(State state, ServerSettings latest) {
        SettingValue[] changed = state.values().clone();
        for (Setting setting : Setting.values()) {
            if (changed[setting.ordinal()].isServers() && !namesRole(setting) && setting != Setting.IS_SUPERUSER) {
                changed[setting.ordinal()] = latest.value(setting);
            }
        }
        Map<String, String> custom = new HashMap<>(state.custom());
        server.custom().forEach(custom::remove);
        latest.custom().forEach(custom::putIfAbsent);
        return new State(changed, custom);
    }

    /** The role whose rights count. */
    public int currentRoleOid() {
        return searchPath.roleOid();
    }

    /** The current role outside of any SECURITY DEFINER routine. */
    public int outerRoleOid() {
        return outerRoleOid(values);
    }

    private static int outerRoleOid(SettingValue[] values) {
        long taken = values[Setting.ROLE.ordinal()].number();
        return (int) (taken != 0 ? taken : values[Setting.SESSION_AUTHORIZATION.ordinal()].number());
    }

    public int sessionRoleOid() {
        return integer(Setting.SESSION_AUTHORIZATION);
    }

    /** Makes a role the current one until the result is passed here again. No rollback undoes this. */
    public int actAs(int roleOid) {
        int outer = actingRoleOid;
        actingRoleOid = roleOid;
        if ((roleOid != 0 ? roleOid : outerRoleOid()) != currentRoleOid()) {
            derive();
            version++;
        }
        return outer;
    }

    public ServerSettings server() {
        return server;
    }

    public Formats formats() {
        return formats;
    }

    public long workMemBytes() {
        return bytes(Setting.WORK_MEM);
    }

    public boolean synchronousCommit() {
        return synchronousCommit;
    }

    /** Schema names as the setting lists them, with the user's in place of {@code $user}. */
    public List<String> writtenSearchPath() {
        return writtenSearchPath;
    }

    /** From now on the search path has this schema: in place of pg_temp, or else first. */
    public void useTemporarySchema(String name) {
        temporarySchema = name;
        searchPathValue = null;
        derive();
        version++;
    }

    /** The written path with the temporary schema, if there is one. The same object until it changes. */
    public SearchPath searchPath() {
        return searchPath;
    }

    /** Whether client_min_messages lets a notice through, given as "debug1", "log", "info", "notice" or "warning". */
    public boolean sendsNotice(String level) {
        List<String> levels = ((Domain.Choice) Setting.CLIENT_MIN_MESSAGES.domain()).words();
        return level.equals("info") || levels.indexOf(level) >= integer(Setting.CLIENT_MIN_MESSAGES);
    }

    /** Changes whenever any value does, so that what was derived from them can be kept until then. */
    public int version() {
        return version;
    }

    /** Gives the name and value of each reported setting that changed since the last call; at first, of all. */
    @SuppressWarnings("ReferenceEquality")
    public void reportChanges(BiConsumer<String, String> client) {
        SettingValue[] old = reportedValues;
        if (old == values) {
            return;
        }
        reportedValues = values;
        for (Setting setting : server.reported()) {
            if (old == null || !old[setting.ordinal()].text().equals(text(setting))) {
                client.accept(setting.sqlName(), text(setting));
            }
        }
    }

    @Override
    public String text(Setting setting) {
        return setting.is(Setting.Trait.OF_TRANSACTION) ? transactionSettings.show(setting) : super.text(setting);
    }

    /** The value as SHOW prints it; null if there is no such setting. */
    public @Nullable String find(String name) {
        Setting setting = server.find(name);
        if (setting != null) {
            return text(setting);
        }
        String key = ServerSettings.key(name);
        String text = current.custom().get(key);
        return text == null && customKeys.contains(key) ? "" : text;
    }

    /** What a plain SET last gave the setting. It is another object after each. */
    public @Nullable Object lastingValue(String name) {
        Setting setting = server.find(name);
        return setting != null
                ? lasting.values()[setting.ordinal()]
                : lasting.custom().get(ServerSettings.key(name));
    }

    public String show(String name) {
        String text = find(name);
        if (text == null) {
            throw ServerSettings.unrecognized(name);
        }
        return text;
    }

    /** The built-in default, in the form of {@link #rawText}. */
    public static String rawDefault(Setting setting) {
        return raw(setting, ValueParser.parse(setting, setting.defaultText(), null));
    }

    /** What RESET would give, in the form of {@link #rawText}. */
    public String rawResetText(Setting setting) {
        return raw(setting, initial.values()[setting.ordinal()]);
    }

    /** SET or SET LOCAL, in an open transaction; RESET when the text is null. */
    public void set(String name, @Nullable String text, boolean local, Transaction transaction) {
        Setting setting = server.find(name);
        if (setting == null) {
            String key = ServerSettings.customKey(name);
            String value = text == null ? initial.custom().getOrDefault(key, "") : text;
            customKeys.add(key);
            change(current.withCustom(key, value), local ? lasting : lasting.withCustom(key, value), transaction);
        } else if (setting.is(Setting.Trait.OF_TRANSACTION)) {
            if (text == null) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED, "parameter \"" + setting.sqlName() + "\" cannot be reset");
            }
            transactionSettings.set(setting, parse(setting, text, current).text());
        } else {
            requireChangeable(setting);
            requireRight(setting, currentRoleOid());
            SettingValue value = text == null
                    ? initial.values()[setting.ordinal()]
                    : parse(setting, text, current).from(Source.SESSION);
            change(with(current, setting, value), local ? lasting : with(lasting, setting, value), transaction);
        }
    }

    /** RESET ALL, in an open transaction. It leaves the session's roles, and what the current one may not set. */
    public void resetAll(Transaction transaction) {
        change(reset(current), reset(lasting), transaction);
    }

    /** Runs the work with a search path that nobody can put objects in, and then undoes all that it has set. */
    public void isolate(Transaction transaction, Runnable work) {
        State outerCurrent = current;
        State outerLasting = lasting;
        change(current.with(Setting.SEARCH_PATH, SAFE_PATH), lasting, transaction);
        work.run();
        change(outerCurrent, outerLasting, transaction);
    }

    private State reset(State old) {
        SettingValue[] fresh = initial.values().clone();
        for (Setting setting : Setting.values()) {
            if (namesRole(setting) || setting == Setting.IS_SUPERUSER || !maySet(setting, currentRoleOid())) {
                fresh[setting.ordinal()] = old.values()[setting.ordinal()];
            }
        }
        return new State(fresh, initial.custom());
    }

    private static boolean namesRole(Setting setting) {
        return setting == Setting.ROLE || setting == Setting.SESSION_AUTHORIZATION;
    }

    /** A new session user ends SET ROLE, and is_superuser follows both. */
    private State with(State state, Setting setting, SettingValue value) {
        State changed = state.with(setting, value);
        if (!namesRole(setting)) {
            return changed;
        }
        if (setting == Setting.SESSION_AUTHORIZATION) {
            changed = changed.with(Setting.ROLE, server.value(Setting.ROLE));
        }
        boolean superuser = authority.isSuperuser(outerRoleOid(changed.values()));
        return changed.with(Setting.IS_SUPERUSER, new SettingValue(superuser ? 1 : 0, superuser ? "on" : "off", null));
    }

    /** Whether the current role may SET it, if anyone may. */
    public boolean maySet(String name) {
        Setting setting = server.find(name);
        return setting == null || maySet(setting, currentRoleOid());
    }

    private boolean maySet(Setting setting, int roleOid) {
        return setting.scope() != Setting.Scope.SUPERUSER || authority.maySet(roleOid, setting.sqlName());
    }

    private void requireRight(@Nullable Setting setting, int roleOid) {
        if (setting != null && !maySet(setting, roleOid)) {
            throw new DatabaseException(
                    SqlState.INSUFFICIENT_PRIVILEGE,
                    "permission denied to set parameter \"" + setting.sqlName() + "\"");
        }
        if (setting != null && namesRole(setting) && actingRoleOid != 0) {
            throw new DatabaseException(
                    SqlState.INSUFFICIENT_PRIVILEGE,
                    "cannot set parameter \"" + setting.sqlName() + "\" within security-definer function");
        }
    }

    private void change(State newCurrent, State newLasting, Transaction transaction) {
        // A routine with a SET clause may be called a million times, and only a level's first undo counts.
        if (!transaction.isNewestActionOfLevel(endLocal)) {
            State oldCurrent = current;
            State oldLasting = lasting;
            transaction.onRollback(() -> adopt(oldCurrent, oldLasting));
            transaction.onCommit(endLocal);
        }
        adopt(newCurrent, newLasting);
    }

    /** Leaves the version alone unless SET LOCAL has done something. */
    private void endLocal() {
        if (!Arrays.equals(current.values(), lasting.values())
                || !current.custom().equals(lasting.custom())) {
            adopt(lasting, lasting);
        }
    }

    private void adopt(State newCurrent, State newLasting) {
        current = newCurrent;
        lasting = newLasting;
        values = newCurrent.values();
        Formats newFormats = buildFormats();
        if (!newFormats.equals(formats)) {
            formats = newFormats;
        }
        derive();
        version++;
    }

    @SuppressWarnings("ReferenceEquality")
    private void derive() {
        synchronousCommit = !text(Setting.SYNCHRONOUS_COMMIT).equals("off");
        SettingValue path = value(Setting.SEARCH_PATH);
        int roleOid = actingRoleOid != 0 ? actingRoleOid : outerRoleOid();
        if (path != searchPathValue || roleOid != searchPath.roleOid()) {
            List<String> names = new ArrayList<>();
            for (Object name : path.parsed(List.class)) {
                names.add(name.equals("$user") ? authority.roleName(roleOid) : (String) name);
            }
            searchPathValue = path;
            writtenSearchPath = List.copyOf(names);
            int place = names.indexOf("pg_temp");
            if (temporarySchema != null) {
                names.add(Math.max(0, place), temporarySchema);
            }
            searchPath = new SearchPath(List.copyOf(names), roleOid);
        }
    }

    private SettingValue parse(Setting setting, String text, State state) {
        requireChangeable(setting);
        if (setting == Setting.SESSION_AUTHORIZATION) {
            return new SettingValue(authority.authorize(text), text, null);
        }
        if (setting == Setting.ROLE && !text.equals("none")) {
            long userOid = state.values()[Setting.SESSION_AUTHORIZATION.ordinal()].number();
            return new SettingValue(authority.assume(text, (int) userOid), text, null);
        }
        return ServerSettings.parse(setting, text, state.values()[setting.ordinal()]);
    }

    private static void requireChangeable(Setting setting) {
        switch (setting.scope()) {
            case INTERNAL -> throw ServerSettings.cannotChange(setting, "");
            case POSTMASTER -> throw ServerSettings.cannotChange(setting, " without restarting the server");
            case SIGHUP -> throw ServerSettings.cannotChange(setting, " now");
            case SUPERUSER, USER -> {}
        }
    }

    private static String raw(Setting setting, SettingValue value) {
        return setting.domain() instanceof Domain.Count ? Long.toString(value.number()) : value.text();
    }
}
