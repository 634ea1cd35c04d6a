package gajah.storage.file;

import java.util.List;

/** {@code fsync = off}: the data outlives the process, but not a crash of the operating system. */
public final class UnsyncedFileSystem implements FileSystem {
    private final FileSystem files;

    public UnsyncedFileSystem(FileSystem files) {
        this.files = files;
    }

    private record UnsyncedFile(RandomFile file) implements RandomFile {
        @Override
        public int read(long position, byte[] target, int offset, int length) {
            return file.read(position, target, offset, length);
        }

        @Override
        public void write(long position, byte[] source, int offset, int length) {
            file.write(position, source, offset, length);
        }

        @Override
        public long size() {
            return file.size();
        }

        @Override
        public void truncate(long size) {
            file.truncate(size);
        }

        @Override
        public void sync() {}

        @Override
        public void close() {
            file.close();
        }
    }

    @Override
    public RandomFile open(String path) {
        return new UnsyncedFile(files.open(path));
    }

    @Override
    public boolean exists(String path) {
        return files.exists(path);
    }

    @Override
    public List<String> list(String directory) {
        return files.list(directory);
    }

    @Override
    public void delete(String path) {
        files.delete(path);
    }

    @Override
    public void rename(String from, String to) {
        files.rename(from, to);
    }

    @Override
    public void syncDirectory(String directory) {}

    @Override
    public boolean isDurable() {
        return files.isDurable();
    }

    @Override
    public RandomFile createTemporary() {
        return files.createTemporary();
    }

    @Override
    public void removeTemporaries() {
        files.removeTemporaries();
    }

    @Override
    public void close() {
        files.close();
    }

    @Override
    public String toString() {
        return files.toString();
    }
}
