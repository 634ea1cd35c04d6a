package gajah.decoding.reorder;

import gajah.storage.file.FileSystem;
import gajah.storage.file.RandomFile;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A temporary file of equal blocks, made on first use, that all of one decoder's transactions share. */
final class RangeFile implements AutoCloseable {
    static final int BLOCK_BYTES = 1024;

    private final FileSystem files;
    private final BitSet used = new BitSet();
    private int firstMaybeFree;
    private @Nullable RandomFile file;

    RangeFile(FileSystem files) {
        this.files = files;
    }

    /** Returns the block's number. */
    int write(byte[] block) {
        if (file == null) {
            file = files.createTemporary();
        }
        int number = used.nextClearBit(firstMaybeFree);
        file.write((long) number * BLOCK_BYTES, block, 0, BLOCK_BYTES);
        used.set(number);
        firstMaybeFree = number + 1;
        return number;
    }

    void read(int number, byte[] block) {
        Objects.requireNonNull(file).read((long) number * BLOCK_BYTES, block, 0, BLOCK_BYTES);
    }

    void free(int number) {
        used.clear(number);
        firstMaybeFree = Math.min(firstMaybeFree, number);
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }
}
