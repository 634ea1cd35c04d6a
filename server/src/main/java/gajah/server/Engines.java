package gajah.server;

import gajah.decoding.DecodingExtension;
import gajah.sql.session.Engine;
import gajah.sql.setting.ServerSettings;
import gajah.storage.file.DiskFileSystem;
import gajah.storage.file.FileSystem;
import gajah.storage.file.MemoryFileSystem;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens whole engines: SQL with logical decoding. Settings have PostgreSQL's names and units. */
public final class Engines {
    private Engines() {}

    public static Engine inMemory(Map<String, String> settings) {
        return open(new ServerSettings(settings), new MemoryFileSystem());
    }

    /** Makes the directory if it is new. */
    public static Engine open(Path directory, Map<String, String> settings) {
        // Settings come first, so that a mistyped one leaves no directory behind.
        return open(new ServerSettings(settings), new DiskFileSystem(directory));
    }

    /** The file system is closed with the engine. */
    public static Engine open(ServerSettings settings, FileSystem files) {
        return open(settings, files, null);
    }

    static Engine open(ServerSettings settings, FileSystem files, Engine.@Nullable Original original) {
        return new Engine(files, settings, List.of(new DecodingExtension()), original);
    }
}
