package gajah.sql.setting;

import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.file.FileSystem;
import gajah.storage.file.VerifiedFiles;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A data directory's settings files, and the values in force. The command line wins over both files. */
public final class Configuration {
    public static final String FILE = "postgresql.conf";

    public static final String HOST_RULES_FILE = "pg_hba.conf";

    /** What ALTER SYSTEM writes. It is read last. */
    private static final String ALTERED_FILE = "postgresql.auto.conf";

    private final FileSystem files;
    private final ServerSettings commandLine;
    private final ServerSettings atStart;
    private final Instant startTime = Instant.now();
    private volatile Instant loadTime = startTime;
    private volatile List<HostRule> hostRules;

    /** Fails on the first line that is wrong, naming it. */
    public Configuration(FileSystem files, ServerSettings commandLine) {
        this.files = files;
        this.commandLine = commandLine;
        atStart = commandLine.over(entries(), null);
        hostRules = readHostRules();
    }

    /** Those in force; none if there is no file. */
    public List<HostRule> hostRules() {
        return hostRules;
    }

    private List<HostRule> readHostRules() {
        return files.exists(HOST_RULES_FILE)
                ? HostRulesFile.parse(SettingsFile.lines(SettingsFile.text(files, HOST_RULES_FILE)))
                : List.of();
    }

    public Instant startTime() {
        return startTime;
    }

    public Instant loadTime() {
        return loadTime;
    }

    /** Another object after each reload. */
    public ServerSettings current() {
        return atStart.latest();
    }

    /** What the files say now, in the order that they are read. */
    public List<SettingsFile.Entry> entries() {
        List<SettingsFile.Entry> entries = new ArrayList<>(SettingsFile.read(files, FILE));
        entries.addAll(SettingsFile.read(files, ALTERED_FILE));
        return entries;
    }

    /** Why the line could not be used; null if it could. */
    public @Nullable String problemWith(SettingsFile.Entry entry) {
        try {
            commandLine.check(entry.name(), entry.text());
            return null;
        } catch (DatabaseException e) {
            return e.getMessage();
        }
    }

    /** Whether a valid line has a value that only the next start can take up. */
    public boolean needsRestart(SettingsFile.Entry entry) {
        Setting setting = commandLine.find(entry.name());
        return setting != null
                && setting.scope() == Setting.Scope.POSTMASTER
                && commandLine.check(entry.name(), entry.text()) instanceof SettingValue value
                && !value.text().equals(current().text(setting));
    }

    /** Sessions take up the new values between transactions. If a line is wrong, it fails and changes nothing. */
    public synchronized void reload() {
        List<HostRule> newRules = readHostRules();
        commandLine.over(entries(), current());
        hostRules = newRules;
        loadTime = Instant.now();
    }

    /** ALTER SYSTEM, which counts from the next reload or start. A null text resets the name, and a null name all. */
    public synchronized void alter(@Nullable String name, @Nullable String text) {
        if (name != null && text != null) {
            commandLine.check(name, text);
        }
        StringBuilder content = new StringBuilder("# ALTER SYSTEM rewrites this file.\n");
        for (SettingsFile.Entry entry :
                name == null ? List.<SettingsFile.Entry>of() : SettingsFile.read(files, ALTERED_FILE)) {
            if (!entry.name().equalsIgnoreCase(name)) {
                content.append(SettingsFile.line(entry.name(), entry.text()));
            }
        }
        if (name != null && text != null) {
            content.append(SettingsFile.line(ServerSettings.key(name), text));
        }
        VerifiedFiles.replace(files, ALTERED_FILE, Utf8.encode(content.toString()));
    }
}
