package gajah.storage.file;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;

/** A disk in memory that promises only what a real one does: at a crash, what was not synced is kept, torn or lost. */
public final class FaultyFileSystem implements FileSystem {
    private static final int SECTOR_BYTES = 512;

    /** A write, or a truncation if it has no bytes. */
    private record Change(long position, byte[] bytes) {}

    /** A creation has no source, and a deletion no target. */
    private record Naming(String source, String target, Inode inode) {
        String directory() {
            return FileSystem.directoryOf(target == null ? source : target);
        }

        void applyTo(Map<String, Inode> names) {
            if (source != null) {
                names.remove(source, inode);
            }
            if (target != null) {
                names.values().remove(inode);
                names.put(target, inode);
            }
        }
    }

    private static final class Inode {
        MemoryFile cached = new MemoryFile();
        MemoryFile stored = new MemoryFile();
        final List<Change> unsynced = new ArrayList<>();
    }

    private final Map<String, Inode> names = new TreeMap<>();
    private final Map<String, Inode> storedNames = new TreeMap<>();
    private final List<Naming> unsyncedNames = new ArrayList<>();
    private long changesLeft = Long.MAX_VALUE;
    private String failingSyncs;
    private String failingWrites;
    private int openFiles;
    private long trace;
    private long capacityBytes = Long.MAX_VALUE;

    /** A disk that holds what has been written here, all of it synced. */
    public synchronized FaultyFileSystem copy() {
        FaultyFileSystem copy = new FaultyFileSystem();
        names.forEach((path, inode) -> {
            Inode same = new Inode();
            same.cached = inode.cached.copy();
            same.stored = inode.cached.copy();
            copy.names.put(path, same);
            copy.storedNames.put(path, same);
        });
        return copy;
    }

    /** Lets so many more changes through; every one after them fails. */
    public synchronized void failAfter(long changes) {
        changesLeft = changes;
    }

    /** Sizes the disk so that it has so many bytes free now. */
    public synchronized void leaveFree(long bytes) {
        capacityBytes = usedBytes() + bytes;
    }

    public synchronized long usedBytes() {
        return names.values().stream().mapToLong(inode -> inode.cached.size()).sum();
    }

    /**
     * Syncs of paths with this prefix fail; null mends them. As on Linux, a later sync skips what one failed to store.
     */
    public synchronized void failSyncs(String prefix) {
        failingSyncs = prefix;
    }

    public synchronized void failWrites(String prefix) {
        failingWrites = prefix;
    }

    /** A hash of which files were changed and synced, in what order, and of where each write went. */
    public synchronized long trace() {
        return trace;
    }

    public synchronized int openFiles() {
        return openFiles;
    }

    /** As after a killed process: the disk works again, and what was not synced is still only in its cache. */
    public synchronized void mend() {
        changesLeft = Long.MAX_VALUE;
        capacityBytes = Long.MAX_VALUE;
        failingSyncs = null;
        failingWrites = null;
    }

    public synchronized void losePower(Random random) {
        mend();
        for (Naming naming : unsyncedNames) {
            if (random.nextBoolean()) {
                naming.applyTo(storedNames);
            }
        }
        unsyncedNames.clear();
        names.clear();
        names.putAll(storedNames);
        for (Inode inode : names.values()) {
            for (Change change : inode.unsynced) {
                int fate = random.nextInt(3);
                if (fate == 0) {
                    apply(change, inode.stored);
                } else if (fate == 1 && change.bytes != null) {
                    tear(change, inode.stored, random);
                }
            }
            inode.unsynced.clear();
            inode.cached = inode.stored.copy();
        }
    }

    private static void apply(Change change, MemoryFile file) {
        if (change.bytes == null) {
            file.truncate(change.position);
        } else {
            file.write(change.position, change.bytes, 0, change.bytes.length);
        }
    }

    private static void tear(Change change, MemoryFile file, Random random) {
        for (int done = 0; done < change.bytes.length; ) {
            long position = change.position + done;
            int count = (int) Math.min(change.bytes.length - done, SECTOR_BYTES - position % SECTOR_BYTES);
            if (random.nextBoolean()) {
                file.write(position, change.bytes, done, count);
            }
            done += count;
        }
    }

    private void admit(String path, String failingPrefix) {
        trace = 31 * trace + path.hashCode();
        if (--changesLeft < 0 || (failingPrefix != null && path.startsWith(failingPrefix))) {
            throw new DatabaseException(SqlState.IO_ERROR, "injected failure of \"" + path + "\"");
        }
    }

    private void name(Naming naming) {
        admit(naming.directory(), null);
        naming.applyTo(names);
        unsyncedNames.add(naming);
    }

    @Override
    public synchronized RandomFile open(String path) {
        if (!names.containsKey(path)) {
            name(new Naming(null, path, new Inode()));
        }
        openFiles++;
        return new Handle(path, names.get(path));
    }

    @Override
    public synchronized boolean exists(String path) {
        return names.containsKey(path);
    }

    @Override
    public synchronized List<String> list(String directory) {
        String prefix = directory.isEmpty() ? "" : directory + "/";
        Set<String> found = new TreeSet<>();
        for (String path : names.keySet()) {
            if (path.startsWith(prefix)) {
                found.add(path.substring(prefix.length()).split("/", -1)[0]);
            }
        }
        return List.copyOf(found);
    }

    @Override
    public synchronized void delete(String path) {
        if (names.containsKey(path)) {
            name(new Naming(path, null, names.get(path)));
        }
    }

    @Override
    public synchronized void rename(String from, String to) {
        name(new Naming(from, to, Objects.requireNonNull(names.get(from), from)));
    }

    @Override
    public synchronized void syncDirectory(String directory) {
        admit(directory, failingSyncs);
        for (Naming naming : unsyncedNames) {
            if (naming.directory().equals(directory)) {
                naming.applyTo(storedNames);
            }
        }
        unsyncedNames.removeIf(naming -> naming.directory().equals(directory));
    }

    @Override
    public boolean isDurable() {
        return true;
    }

    @Override
    public RandomFile createTemporary() {
        return new MemoryFile();
    }

    @Override
    public void removeTemporaries() {}

    @Override
    public void close() {}

    /** Inverts one byte, durably. */
    public void damage(String path, long position) {
        invert(path, position, 0xFF);
    }

    public void flip(String path, long bit) {
        invert(path, bit / 8, 1 << (int) (bit % 8));
    }

    private void invert(String path, long position, int mask) {
        try (RandomFile file = open(path)) {
            byte[] one = new byte[1];
            file.read(position, one, 0, 1);
            one[0] = (byte) (one[0] ^ mask);
            file.write(position, one, 0, 1);
            file.sync();
        }
    }

    private final class Handle implements RandomFile {
        private final String path;
        private final Inode inode;
        private boolean closed;

        Handle(String path, Inode inode) {
            this.path = path;
            this.inode = inode;
        }

        @Override
        public int read(long position, byte[] target, int offset, int length) {
            return inode.cached.read(position, target, offset, length);
        }

        @Override
        public void write(long position, byte[] source, int offset, int length) {
            change(new Change(position, Arrays.copyOfRange(source, offset, offset + length)));
        }

        @Override
        public void truncate(long size) {
            change(new Change(size, null));
        }

        private void change(Change change) {
            synchronized (FaultyFileSystem.this) {
                assert !closed;
                trace += change.position;
                admit(path, failingWrites);
                Change stored = change.bytes == null || capacityBytes == Long.MAX_VALUE ? change : partThatFits(change);
                apply(stored, inode.cached);
                inode.unsynced.add(stored);
                if (stored != change) {
                    throw new DatabaseException(SqlState.DISK_FULL, "injected full disk at \"" + path + "\"");
                }
            }
        }

        private Change partThatFits(Change write) {
            long room = inode.cached.size() + Math.max(0, capacityBytes - usedBytes());
            room = Math.max(inode.cached.size(), room - room % SECTOR_BYTES) - write.position;
            return room >= write.bytes.length
                    ? write
                    : new Change(write.position, Arrays.copyOf(write.bytes, (int) Math.max(0, room)));
        }

        @Override
        public long size() {
            return inode.cached.size();
        }

        @Override
        public void sync() {
            // A real sync takes long enough for others to run.
            LockSupport.parkNanos(1000);
            synchronized (FaultyFileSystem.this) {
                assert !closed;
                if (changesLeft > 0 && failingSyncs != null && path.startsWith(failingSyncs)) {
                    inode.unsynced.removeIf(change -> change.bytes != null);
                }
                admit(path, failingSyncs);
                inode.unsynced.forEach(change -> apply(change, inode.stored));
                inode.unsynced.clear();
            }
        }

        @Override
        public void close() {
            synchronized (FaultyFileSystem.this) {
                openFiles -= closed ? 0 : 1;
                closed = true;
            }
        }
    }
}
