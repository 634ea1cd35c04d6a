package gajah.storage.file;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** A data directory on disk, locked while it is open. What it creates is for its owner only, where POSIX allows. */
public final class DiskFileSystem implements FileSystem {
    private static final String TEMPORARY = "temporary";

    private final Path root;
    private final boolean posix;
    private final TransferBuffers buffers = new TransferBuffers();
    private final OpenFiles openFiles = new OpenFiles();
    private final AtomicLong temporaryFiles = new AtomicLong();
    private final DirectoryLock lock;

    /** Makes the directory if it is new. Refuses one that is in use (F0001), or that holds something else (55000). */
    public DiskFileSystem(Path directory) {
        root = directory.toAbsolutePath().normalize();
        posix = root.getFileSystem().supportedFileAttributeViews().contains("posix");
        if (Files.isRegularFile(root)) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "\"" + root + "\" is a file, not a data directory");
        }
        try {
            createDirectory(root);
            // Before the lock, so that a refused directory is left as it was.
            DataFormat.check(this);
            lock = new DirectoryLock(root, this::openChannel);
        } catch (IOException e) {
            throw IoErrors.of("open data directory", root, e);
        }
    }

    @Override
    public RandomFile open(String path) {
        return open(path, false);
    }

    private RandomFile open(String path, boolean deleteOnClose) {
        Path file = resolve(path);
        try {
            createDirectory(Objects.requireNonNull(file.getParent()));
            DiskFile opened = new DiskFile(file, openChannel(file), buffers, openFiles, deleteOnClose);
            openFiles.opened(opened);
            return opened;
        } catch (IOException e) {
            throw IoErrors.of("open file", file, e);
        }
    }

    private FileChannel openChannel(Path file) throws IOException {
        return FileChannel.open(
                file,
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
                permissions("rw-------"));
    }

    /** Synchronized, so that nobody builds on a directory whose name is not yet durable. */
    private synchronized void createDirectory(Path directory) throws IOException {
        Path parent = directory.getParent();
        if (parent != null && !Files.isDirectory(directory)) {
            createDirectory(parent);
            Files.createDirectories(directory, permissions("rwx------"));
            sync(parent);
        }
    }

    private FileAttribute<?>[] permissions(String mode) {
        return posix
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    @Override
    public boolean exists(String path) {
        return Files.exists(resolve(path));
    }

    @Override
    public boolean isFile(String path) {
        return Files.isRegularFile(resolve(path));
    }

    @Override
    public List<String> list(String directory) {
        Path path = resolve(directory);
        List<String> names = new ArrayList<>();
        if (Files.isDirectory(path)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
                for (Path entry : entries) {
                    names.add(entry.getFileName().toString());
                }
            } catch (IOException e) {
                throw IoErrors.of("read directory", path, e);
            }
        }
        Collections.sort(names);
        return names;
    }

    @Override
    public void delete(String path) {
        try {
            Files.deleteIfExists(resolve(path));
        } catch (IOException e) {
            throw IoErrors.of("remove file", resolve(path), e);
        }
    }

    @Override
    public void rename(String from, String to) {
        try {
            Files.move(resolve(from), resolve(to), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw IoErrors.of("rename file", resolve(from), e);
        }
    }

    @Override
    public void syncDirectory(String directory) {
        Path path = resolve(directory);
        try {
            if (Files.isDirectory(path)) {
                sync(path);
            }
        } catch (IOException e) {
            throw IoErrors.of("fsync directory", path, e);
        }
    }

    /** Windows cannot open a directory; NTFS journals names by itself. */
    private void sync(Path directory) throws IOException {
        if (posix) {
            try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(directory, StandardOpenOption.READ)) {
                channel.force(true);
            }
        }
    }

    @Override
    public boolean isDurable() {
        return true;
    }

    @Override
    public RandomFile createTemporary() {
        return open(TEMPORARY + "/" + temporaryFiles.incrementAndGet(), true);
    }

    @Override
    public void removeTemporaries() {
        for (String name : list(TEMPORARY)) {
            delete(TEMPORARY + "/" + name);
        }
    }

    private Path resolve(String path) {
        Path resolved = root.resolve(path).normalize();
        if (!resolved.startsWith(root)) {
            throw new DatabaseException(SqlState.IO_ERROR, "path \"" + path + "\" is outside the data directory");
        }
        return resolved;
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw IoErrors.of("unlock data directory", root, e);
        }
    }

    @Override
    public String toString() {
        return root.toString();
    }
}
