package gajah.sql.setting;

import gajah.sql.type.Formats;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One session's settings. */
public final class Settings extends SettingValues {
    /** Where a value came from. */
    public enum Source {
        DEFAULT,
        COMMAND_LINE,
        CLIENT,
        SESSION
    }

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

    private final ServerSettings server;
    private final TransactionSettings transactionSettings;

    /** What RESET goes back to. */
    private final State initial;

    private State current;

    /** The current state without what SET LOCAL did. */
    private State lasting;

    /** A custom setting exists, empty, from its first SET on, even if that is undone. */
    private final Set<String> customKeys = new HashSet<>();

    private Formats formats;
    private List<String> searchPath = List.of();
    private List<String> writtenSearchPath = List.of();
    private @Nullable String temporarySchema;
    private @Nullable SettingValue searchPathValue;
    private boolean synchronousCommit;
    private int version;
    private SettingValue @Nullable [] reportedValues;

    /** {@code startup} has the settings of the start-up packet, those inside its {@code options} too, in order. */
    public Settings(
            ServerSettings server,
            String userName,
            Map<String, String> startup,
            TransactionSettings transactionSettings) {
        super(server.values);
        this.server = server;
        this.transactionSettings = transactionSettings;
        State state = new State(server.values, server.custom())
                .with(Setting.SESSION_AUTHORIZATION, new SettingValue(0, userName, null));
        for (Map.Entry<String, String> entry : startup.entrySet()) {
            Setting setting = server.find(entry.getKey());
            state = setting == null
                    ? state.withCustom(ServerSettings.customKey(entry.getKey()), entry.getValue())
                    : state.with(
                            setting, parse(setting, entry.getValue(), state).from(Source.CLIENT));
        }
        initial = state;
        current = state;
        lasting = state;
        values = state.values();
        formats = buildFormats();
        derive();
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
    public List<String> searchPath() {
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
            return;
        } else {
            requireChangeable(setting);
            SettingValue value = text == null
                    ? initial.values()[setting.ordinal()]
                    : parse(setting, text, current).from(Source.SESSION);
            change(current.with(setting, value), local ? lasting : lasting.with(setting, value), transaction);
        }
        if (local) {
            transaction.onCommit(() -> adopt(lasting, lasting));
        }
    }

    /** RESET ALL, in an open transaction. */
    public void resetAll(Transaction transaction) {
        change(initial, initial, transaction);
    }

    private void change(State newCurrent, State newLasting, Transaction transaction) {
        State oldCurrent = current;
        State oldLasting = lasting;
        transaction.onRollback(() -> adopt(oldCurrent, oldLasting));
        adopt(newCurrent, newLasting);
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
        if (path != searchPathValue) {
            List<String> names = new ArrayList<>();
            for (Object name : path.parsed(List.class)) {
                names.add(name.equals("$user") ? text(Setting.SESSION_AUTHORIZATION) : (String) name);
            }
            searchPathValue = path;
            writtenSearchPath = List.copyOf(names);
            int place = names.indexOf("pg_temp");
            if (temporarySchema != null) {
                names.add(Math.max(0, place), temporarySchema);
            }
            searchPath = List.copyOf(names);
        }
    }

    private static SettingValue parse(Setting setting, String text, State state) {
        requireChangeable(setting);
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
