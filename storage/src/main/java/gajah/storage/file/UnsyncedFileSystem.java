package gajah.storage.file;

/** {@code fsync = off}: the data outlives the process, but not a crash of the operating system. */
public final class UnsyncedFileSystem extends ForwardingFileSystem {
    public UnsyncedFileSystem(FileSystem files) {
        super(files);
    }

    @Override
    public RandomFile open(String path) {
        return new ForwardingFile(files.open(path)) {
            @Override
            public void sync() {}
        };
    }

    @Override
    public void syncDirectory(String directory) {}
}
