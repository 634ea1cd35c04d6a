package gajah.storage.file;

/** Positional I/O, safe for many threads. An interrupt neither closes the file nor fails the call. */
public interface RandomFile extends AutoCloseable {
    /** Returns how many bytes were read, which is less than asked only at the end of the file. */
    int read(long position, byte[] target, int offset, int length);

    void write(long position, byte[] source, int offset, int length);

    long size();

    void truncate(long size);

    void sync();

    @Override
    void close();
}
