package gajah.storage.file;

import java.nio.ByteBuffer;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;

/**
 * A few direct buffers that large reads and writes pass through. Given a heap array, the JDK would make one of the
 * same size and keep it for the thread, and a thousand threads would exhaust direct memory.
 */
final class TransferBuffers {
    static final int BYTES = 256 * 1024;

    private final Semaphore available = new Semaphore(16);
    private final ConcurrentLinkedDeque<ByteBuffer> idle = new ConcurrentLinkedDeque<>();

    ByteBuffer take() {
        available.acquireUninterruptibly();
        ByteBuffer buffer = idle.pollFirst();
        return buffer != null
                ? buffer
                : ByteBuffer.allocateDirect(BYTES + RandomFile.BLOCK_BYTES).alignedSlice(RandomFile.BLOCK_BYTES);
    }

    void give(ByteBuffer buffer) {
        idle.addFirst(buffer);
        available.release();
    }
}
