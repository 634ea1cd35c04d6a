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

    @Override
    public RandomFile open(String path) {
        return files.computeIfAbsent(path, absent -> new MemoryFile());
    }

    @Override
    public boolean exists(String path) {
        return files.containsKey(path) || !list(path).isEmpty();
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
        files.clear();
    }
}
