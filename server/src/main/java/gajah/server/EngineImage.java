package gajah.server;

import gajah.sql.session.Engine;
import gajah.sql.setting.ServerSettings;
import gajah.storage.file.MemoryFileSystem;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files of an in-memory engine, kept past its close so that any number of others can start from them. */
public final class EngineImage {
    private final ServerSettings settings;
    private final MemoryFileSystem files = MemoryFileSystem.keptAfterClose();

    private volatile Engine.@Nullable Original original;

    public EngineImage(Map<String, String> settings) {
        this.settings = new ServerSettings(settings);
    }

    /** The engine that writes the image. It is opened once, and closed before the first copy. */
    public Engine openOriginal() {
        Engine engine = Engines.open(settings, files);
        original = engine.asOriginal();
        return engine;
    }

    /** From any thread. The copy shares each page with the image until it changes it. */
    public Engine openCopy() {
        MemoryFileSystem copy = files.copy();
        // The log that the original's slots pointed into is gone.
        for (String slot : copy.list("slots")) {
            copy.delete("slots/" + slot);
        }
        return Engines.open(settings, copy, original);
    }
}
