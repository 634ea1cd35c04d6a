package gajah.jdbc;

import gajah.server.wire.Endpoint;
import gajah.server.wire.Inbox;
import gajah.server.wire.ProtocolHandler;
import gajah.sql.session.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A socket with the protocol handler at its other end. Writing only queues; the statement runs when the client reads,
 * on its thread. With a read timeout it runs on an engine thread instead, so that the read can give up.
 */
final class Pipe extends Socket implements ProtocolHandler.Transport {
    /** Writing past this runs the handler, so that a long COPY or batch is not held in memory. */
    private static final int INPUT_BATCH_BYTES = 8 * 1024;

    private static final int KEPT_OUTPUT_BYTES = 2 * ProtocolHandler.OUTPUT_BATCH_BYTES;

    private final Engine engine;
    private final ProtocolHandler handler;
    private final Set<Pipe> openPipes;
    private final InputStream replies = new Replies();
    private final OutputStream requests = new Requests();

    // Guards the handler, unless it runs in the background, and the fields below.
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private ProtocolHandler.Yield last = ProtocolHandler.Yield.NEEDS_INPUT;
    private boolean hasNewInput;
    private boolean inBackground;
    private int readPosition;

    private volatile int timeoutMillis;
    private volatile boolean closed;

    Pipe(Endpoint endpoint, Set<Pipe> openPipes) {
        this.engine = endpoint.engine();
        this.handler = new ProtocolHandler(endpoint, this);
        this.openPipes = openPipes;
    }

    @Override
    public void sendEarly() {
        // The only thread that could read a notice early is running the statement.
    }

    @Override
    public void wakeToFinish() {
        whenUnused(this::runUntilInputEnds);
    }

    @Override
    public void wake() {
        whenUnused(() -> {
            handler.pushNotifications(KEPT_OUTPUT_BYTES);
            hasNewInput = true;
        });
    }

    private void whenUnused(Runnable work) {
        engine.execute(() -> {
            lock.lock();
            try {
                awaitForeground();
                work.run();
                changed.signalAll();
            } finally {
                lock.unlock();
            }
        });
    }

    /** The client is not reading, so the output has to grow. */
    private void runUntilInputEnds() {
        do {
            last = handler.run(Integer.MAX_VALUE);
        } while (last == ProtocolHandler.Yield.SEND);
    }

    private int readable() {
        return inBackground ? 0 : handler.output().length() - readPosition;
    }

    private boolean hasWork() {
        return last == ProtocolHandler.Yield.SEND || (hasNewInput && last == ProtocolHandler.Yield.NEEDS_INPUT);
    }

    private int read(byte[] target, int offset, int length) throws IOException {
        lock.lock();
        try {
            long nanosLeft = TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
            while (readable() == 0) {
                requireOpen();
                if (!inBackground && last == ProtocolHandler.Yield.FINISHED) {
                    return -1;
                } else if (inBackground || !hasWork()) {
                    nanosLeft = await(nanosLeft);
                } else {
                    work();
                }
            }
            int count = Math.min(length, readable());
            System.arraycopy(handler.output().array(), readPosition, target, offset, count);
            readPosition += count;
            if (readable() == 0) {
                handler.output().clearAndTrim(KEPT_OUTPUT_BYTES);
                readPosition = 0;
            }
            return count;
        } finally {
            lock.unlock();
        }
    }

    private void work() {
        hasNewInput = false;
        if (timeoutMillis == 0) {
            last = handler.run(ProtocolHandler.OUTPUT_BATCH_BYTES);
        } else {
            engine.execute(this::workInBackground);
            inBackground = true;
        }
    }

    private void workInBackground() {
        ProtocolHandler.Yield result = ProtocolHandler.Yield.FINISHED;
        try {
            result = handler.run(ProtocolHandler.OUTPUT_BATCH_BYTES);
        } finally {
            lock.lock();
            try {
                last = result;
                inBackground = false;
                changed.signalAll();
            } finally {
                lock.unlock();
            }
        }
    }

    /** Like a socket's read, this ignores interrupts. Returns the time left. */
    @SuppressWarnings("WaitNotInLoop") // the caller loops
    private long await(long nanosLeft) throws SocketTimeoutException {
        if (timeoutMillis == 0) {
            changed.awaitUninterruptibly();
            return nanosLeft;
        }
        if (nanosLeft <= 0) {
            throw new SocketTimeoutException("Read timed out");
        }
        long start = System.nanoTime();
        boolean interrupted = Thread.interrupted();
        try {
            return changed.awaitNanos(nanosLeft);
        } catch (InterruptedException e) {
            interrupted = true;
            return nanosLeft - (System.nanoTime() - start);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void write(byte[] source, int offset, int length) throws IOException {
        lock.lock();
        try {
            awaitForeground();
            requireOpen();
            Inbox in = handler.input();
            for (int written = 0; written < length && last != ProtocolHandler.Yield.FINISHED; ) {
                if (in.unread() >= INPUT_BATCH_BYTES) {
                    runUntilInputEnds();
                }
                int count = Math.min(in.makeRoom(), length - written);
                System.arraycopy(source, offset + written, in.array(), in.filled(), count);
                in.received(count);
                written += count;
            }
            hasNewInput = true;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    private void awaitForeground() {
        while (inBackground) {
            changed.awaitUninterruptibly();
        }
    }

    private void requireOpen() throws SocketException {
        if (closed) {
            throw new SocketException("Socket closed");
        }
    }

    /** From any thread: stops the running statement. */
    void terminate() {
        handler.terminate();
    }

    @Override
    public void close() {
        closed = true;
        terminate();
        lock.lock();
        try {
            awaitForeground();
            handler.close();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
        openPipes.remove(this);
    }

    @Override
    public InputStream getInputStream() {
        return replies;
    }

    @Override
    public OutputStream getOutputStream() {
        return requests;
    }

    @Override
    public boolean isConnected() {
        return true;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void setSoTimeout(int millis) {
        timeoutMillis = millis;
    }

    @Override
    public int getSoTimeout() {
        return timeoutMillis;
    }

    // The options below mean nothing to a pipe; Socket's own methods would open a real one.

    @Override
    public void setTcpNoDelay(boolean on) {}

    @Override
    public boolean getTcpNoDelay() {
        return true;
    }

    @Override
    public void setKeepAlive(boolean on) {}

    @Override
    public boolean getKeepAlive() {
        return false;
    }

    @Override
    public void setSendBufferSize(int size) {}

    @Override
    public int getSendBufferSize() {
        return INPUT_BATCH_BYTES;
    }

    @Override
    public void setReceiveBufferSize(int size) {}

    @Override
    public int getReceiveBufferSize() {
        return ProtocolHandler.OUTPUT_BATCH_BYTES;
    }

    private final class Replies extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            return length == 0 ? 0 : Pipe.this.read(target, offset, length);
        }

        @Override
        public int available() {
            lock.lock();
            try {
                return readable();
            } finally {
                lock.unlock();
            }
        }
    }

    private final class Requests extends OutputStream {
        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] source, int offset, int length) throws IOException {
            Pipe.this.write(source, offset, length);
        }
    }
}
