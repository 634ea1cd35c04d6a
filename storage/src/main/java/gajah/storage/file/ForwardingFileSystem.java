package gajah.storage.file;

import gajah.storage.background.BackgroundJob;
import java.util.List;

/** Passes every call on; a subclass changes a few. */
public abstract class ForwardingFileSystem implements FileSystem {
    protected final FileSystem files;

    protected ForwardingFileSystem(FileSystem files) {
        this.files = files;
    }

    /** The same for a file. */
    protected abstract static class ForwardingFile implements RandomFile {
        protected final RandomFile file;

        protected ForwardingFile(RandomFile file) {
            this.file = file;
        }

        @Override
        public int read(long position, byte[] target, int offset, int length) {
            return file.read(position, target, offset, length);
        }

        @Override
        public void write(long position, byte[] source, int offset, int length) {
            file.write(position, source, offset, length);
        }

        @Override
        public boolean tryAppendUncached(long position, byte[] source, int offset, int length) {
            return file.tryAppendUncached(position, source, offset, length);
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
        public void sync() {
            file.sync();
        }

        @Override
        public void close() {
            file.close();
        }
    }

    @Override
    public RandomFile open(String path) {
        return files.open(path);
    }

    @Override
    public boolean exists(String path) {
        return files.exists(path);
    }

    @Override
    public boolean isFile(String path) {
        return files.isFile(path);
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
    public void syncDirectory(String directory) {
        files.syncDirectory(directory);
    }

    @Override
    public boolean isDurable() {
        return files.isDurable();
    }

    @Override
    public boolean outlivesClose() {
        return files.outlivesClose();
    }

    @Override
    public void share(String from, String to) {
        files.share(from, to);
    }

    @Override
    public BackgroundJob newJob(String name, Runnable task) {
        return files.newJob(name, task);
    }

    @Override
    public boolean isFull() {
        return files.isFull();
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
