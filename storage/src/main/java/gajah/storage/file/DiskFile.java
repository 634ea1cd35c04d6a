package gajah.storage.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * A file on disk. An interrupt closes a {@link FileChannel} for all its users, so each operation is one that can be
 * repeated on a reopened channel. A sync cannot be, as its failure is reported only once; it goes through an
 * asynchronous channel, whose {@code force} runs on the caller's thread and ignores interrupts.
 */
final class DiskFile implements RandomFile {
    /** Up to this size, the JDK's direct buffer for each thread does no harm. */
    private static final int SMALL_BYTES = 8192;

    private interface Operation {
        long apply(FileChannel channel) throws IOException;
    }

    private final Path path;
    private final TransferBuffers buffers;
    private final OpenFiles openFiles;
    private final boolean deleteOnClose;
    private volatile FileChannel channel;
    private @Nullable AsynchronousFileChannel syncChannel;
    private int syncsUnderWay;
    private boolean closed;

    /** A race loses a mark, and does no harm. */
    private boolean used;

    DiskFile(Path path, FileChannel channel, TransferBuffers buffers, OpenFiles openFiles, boolean deleteOnClose) {
        this.openFiles = openFiles;
        this.path = path;
        this.channel = channel;
        this.buffers = buffers;
        this.deleteOnClose = deleteOnClose;
    }

    @Override
    public int read(long position, byte[] target, int offset, int length) {
        if (length <= SMALL_BYTES) {
            return readFully(position, ByteBuffer.wrap(target, offset, length));
        }
        ByteBuffer buffer = buffers.take();
        try {
            int done = 0;
            while (done < length) {
                int wanted = Math.min(length - done, TransferBuffers.BYTES);
                int count = readFully(position + done, buffer.clear().limit(wanted));
                buffer.get(0, target, offset + done, count);
                done += count;
                if (count < wanted) {
                    break;
                }
            }
            return done;
        } finally {
            buffers.give(buffer);
        }
    }

    private int readFully(long position, ByteBuffer buffer) {
        int start = buffer.position();
        return (int) perform("read file", open -> {
            buffer.position(start);
            int count = 0;
            while (buffer.hasRemaining() && count >= 0) {
                count = open.read(buffer, position + buffer.position() - start);
            }
            return (long) buffer.position() - start;
        });
    }

    @Override
    public void write(long position, byte[] source, int offset, int length) {
        if (length <= SMALL_BYTES) {
            writeFully(position, ByteBuffer.wrap(source, offset, length));
            return;
        }
        ByteBuffer buffer = buffers.take();
        try {
            for (int done = 0; done < length; done += TransferBuffers.BYTES) {
                int count = Math.min(length - done, TransferBuffers.BYTES);
                writeFully(
                        position + done,
                        buffer.clear().put(source, offset + done, count).flip());
            }
        } finally {
            buffers.give(buffer);
        }
    }

    @Override
    public boolean tryAppendUncached(long position, byte[] source, int offset, int length) {
        ByteBuffer buffer = buffers.take();
        try {
            return DirectWrites.tryWrite(path, buffer, position, source, offset, length);
        } finally {
            buffers.give(buffer);
        }
    }

    private void writeFully(long position, ByteBuffer buffer) {
        int start = buffer.position();
        perform("write to file", open -> {
            buffer.position(start);
            long written = 0;
            while (buffer.hasRemaining()) {
                written += open.write(buffer, position + written);
            }
            return written;
        });
    }

    @Override
    public long size() {
        return perform("get the size of file", FileChannel::size);
    }

    @Override
    public void truncate(long size) {
        perform("truncate file", open -> {
            open.truncate(size);
            return size;
        });
    }

    @Override
    public void sync() {
        try {
            AsynchronousFileChannel open = beginSync();
            try {
                open.force(false);
            } finally {
                endSync();
                if (!channel.isOpen()) {
                    suspend();
                }
            }
        } catch (IOException e) {
            throw IoErrors.of("fsync file", path, e);
        }
    }

    private synchronized AsynchronousFileChannel beginSync() throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        if (syncChannel == null) {
            syncChannel = AsynchronousFileChannel.open(path, StandardOpenOption.WRITE);
        }
        syncsUnderWay++;
        return syncChannel;
    }

    private synchronized void endSync() {
        syncsUnderWay--;
    }

    /** Returns whether the file has been used since the last call. */
    boolean clearUsed() {
        boolean wasUsed = used;
        used = false;
        return wasUsed;
    }

    /** Closes the descriptors. An operation that is under way is repeated, as after an interrupt. */
    synchronized void suspend() {
        try {
            channel.close();
            if (syncChannel != null && syncsUnderWay == 0) {
                syncChannel.close();
                syncChannel = null;
            }
        } catch (IOException e) {
            throw IoErrors.of("close file", path, e);
        }
    }

    private long perform(String action, Operation operation) {
        boolean interrupted = false;
        used = true;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                FileChannel open = channel;
                try {
                    return operation.apply(open);
                } catch (ClosedChannelException e) {
                    reopen(e);
                    openFiles.opened(this);
                }
            }
        } catch (IOException e) {
            throw IoErrors.of(action, path, e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private synchronized void reopen(ClosedChannelException cause) throws IOException {
        if (closed) {
            throw cause;
        }
        if (!channel.isOpen()) {
            channel = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        openFiles.closed(this);
        suspend();
        try {
            if (deleteOnClose) {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            throw IoErrors.of("close file", path, e);
        }
    }
}
