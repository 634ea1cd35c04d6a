package gajah.storage.file;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A sparse file: a block that was never written takes no memory, and reads as zeros. */
final class MemoryFile implements RandomFile {
    private static final int BLOCK_BYTES = 8192;

    private byte[] @Nullable [] blocks = new byte[4][];
    private long size;

    /** The blocks that another file may hold too, which are copied before they are written. */
    private final BitSet shared = new BitSet();

    synchronized MemoryFile copy() {
        MemoryFile copy = new MemoryFile();
        copy.blocks = blocks.clone();
        copy.size = size;
        copy.shared.set(0, blocks.length);
        shared.set(0, blocks.length);
        return copy;
    }

    private byte[] writableBlock(int index) {
        byte[] block = blocks[index];
        if (block == null || shared.get(index)) {
            block = block == null ? new byte[BLOCK_BYTES] : block.clone();
            blocks[index] = block;
            shared.clear(index);
        }
        return block;
    }

    @Override
    public synchronized int read(long position, byte[] target, int offset, int length) {
        int total = Math.clamp(size - position, 0, length);
        for (int done = 0; done < total; ) {
            int index = (int) ((position + done) / BLOCK_BYTES);
            int within = (int) ((position + done) % BLOCK_BYTES);
            int count = Math.min(total - done, BLOCK_BYTES - within);
            byte[] block = index < blocks.length ? blocks[index] : null;
            if (block == null) {
                Arrays.fill(target, offset + done, offset + done + count, (byte) 0);
            } else {
                System.arraycopy(block, within, target, offset + done, count);
            }
            done += count;
        }
        return total;
    }

    @Override
    public synchronized void write(long position, byte[] source, int offset, int length) {
        for (int done = 0; done < length; ) {
            int index = Math.toIntExact((position + done) / BLOCK_BYTES);
            int within = (int) ((position + done) % BLOCK_BYTES);
            int count = Math.min(length - done, BLOCK_BYTES - within);
            if (index >= blocks.length) {
                blocks = Arrays.copyOf(blocks, Math.max(index + 1, 2 * blocks.length));
            }
            System.arraycopy(source, offset + done, writableBlock(index), within, count);
            done += count;
            size = Math.max(size, position + done);
        }
    }

    @Override
    public synchronized long size() {
        return size;
    }

    @Override
    public synchronized void truncate(long newSize) {
        if (newSize >= size) {
            return;
        }
        int last = (int) (newSize / BLOCK_BYTES);
        blocks = Arrays.copyOf(blocks, last + 1);
        if (blocks[last] != null) {
            Arrays.fill(writableBlock(last), (int) (newSize % BLOCK_BYTES), BLOCK_BYTES, (byte) 0);
        }
        size = newSize;
    }

    @Override
    public void sync() {}

    @Override
    public void close() {}
}
