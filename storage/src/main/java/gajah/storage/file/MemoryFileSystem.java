package gajah.storage.file;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Files that live in the Java heap, and die with it. */
public final class MemoryFileSystem implements FileSystem {
    private final Map<String, MemoryFile> files = new ConcurrentHashMap<>();

    private final Set<String> directories = ConcurrentHashMap.newKeySet();
    private boolean keptAfterClose;

    /** One whose files stay when it is closed, so that it can be copied then. */
    public static MemoryFileSystem keptAfterClose() {
        MemoryFileSystem kept = new MemoryFileSystem();
        kept.keptAfterClose = true;
        return kept;
    }

    /** Takes time for each file, and copies no content. Nobody may write meanwhile. */
    public MemoryFileSystem copy() {
        MemoryFileSystem copy = new MemoryFileSystem();
        for (Map.Entry<String, MemoryFile> file : files.entrySet()) {
            copy.files.put(file.getKey(), file.getValue().copy());
        }
        copy.directories.addAll(directories);
        return copy;
    }

    @Override
    public RandomFile open(String path) {
        MemoryFile file = files.get(path);
        if (file != null) {
            return file;
        }
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            directories.add(path.substring(0, slash));
        }
        file = new MemoryFile();
        MemoryFile raced = files.putIfAbsent(path, file);
        return raced != null ? raced : file;
    }

    @Override
    public void share(String from, String to) {
        MemoryFile file = files.get(from);
        if (file != null) {
            files.put(to, file.copy());
        }
    }

    @Override
    public boolean outlivesClose() {
        return keptAfterClose;
    }

    @Override
    public boolean exists(String path) {
        return files.containsKey(path) || directories.contains(path);
    }

    @Override
    public List<String> list(String directory) {
        String prefix = directory.isEmpty() ? "" : directory + "/";
        Set<String> names = new TreeSet<>();
        for (String path : files.keySet()) {
            if (path.startsWith(prefix)) {
                int slash = path.indexOf('/', prefix.length());
                names.add(path.substring(prefix.length(), slash < 0 ? path.length() : slash));
            }
        }
        return List.copyOf(names);
    }

    @Override
    public void delete(String path) {
        files.remove(path);
    }

    @Override
    public void rename(String from, String to) {
        MemoryFile file = files.get(from);
        if (file == null) {
            throw new DatabaseException(SqlState.IO_ERROR, "could not rename file \"" + from + "\": no such file");
        }
        files.put(to, file);
        files.remove(from);
    }

    @Override
    public void syncDirectory(String directory) {}

    @Override
    public boolean isDurable() {
        return false;
    }

    @Override
    public RandomFile createTemporary() {
        return new MemoryFile();
    }

    @Override
    public void removeTemporaries() {}

    @Override
    public void close() {
        if (!keptAfterClose) {
            files.clear();
        }
    }
}
