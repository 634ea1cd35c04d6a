package gajah.storage.file;

/** Positional I/O, safe for many threads. An interrupt neither closes the file nor fails the call. */
public interface RandomFile extends AutoCloseable {
    int BLOCK_BYTES = 4096;

    /** Returns how many bytes were read, which is less than asked only at the end of the file. */
    int read(long position, byte[] target, int offset, int length);

    void write(long position, byte[] source, int offset, int length);

    /**
     * Writes whole blocks at or past the file's end, and leaves no copy in the operating system's cache. They need a
     * sync as any others do. After false, the caller must {@link #write} them all.
     */
    default boolean tryAppendUncached(long position, byte[] source, int offset, int length) {
        return false;
    }

    long size();

    void truncate(long size);

    void sync();

    @Override
    void close();
}
