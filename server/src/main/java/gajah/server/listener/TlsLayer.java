package gajah.server.listener;

import gajah.server.auth.ServerCertificate;
import gajah.server.wire.Inbox;
import java.io.IOException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;

/**
 * Encrypts one connection. It decrypts every whole record that it is given at once, so it never keeps input that the
 * socket's readiness would not tell of.
 */
final class TlsLayer {
    /** The first byte of a TLS handshake. No start-up packet is long enough to begin with it. */
    static final byte HANDSHAKE_RECORD = 0x16;

    /** Takes all of the buffer. */
    interface Wire {
        void write(ByteBuffer bytes) throws IOException;
    }

    private final SSLEngine engine;
    private final Wire wire;
    private final boolean direct;
    private final ByteBuffer received;
    private final ByteBuffer decrypted;
    private final ByteBuffer encrypted;

    /** {@code direct} says that the client began with TLS, and so must name the protocol that it means to speak. */
    TlsLayer(SSLEngine engine, Wire wire, boolean direct) {
        this.engine = engine;
        this.wire = wire;
        this.direct = direct;
        received = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
        decrypted = ByteBuffer.allocate(engine.getSession().getApplicationBufferSize());
        encrypted = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
    }

    /** Where the socket's bytes go. It always has room. */
    ByteBuffer received() {
        return received;
    }

    SSLSession session() {
        return engine.getSession();
    }

    /** Carries on the handshake, and moves the data to the inbox. Returns false once the client has closed. */
    boolean decrypt(Inbox in) throws IOException {
        received.flip();
        try {
            while (received.hasRemaining()) {
                SSLEngineResult result = engine.unwrap(received, decrypted.clear());
                if (result.getStatus() == Status.BUFFER_OVERFLOW
                        || (result.getStatus() == Status.BUFFER_UNDERFLOW
                                && received.remaining() == received.capacity())) {
                    throw new SSLException("oversized record");
                }
                deliver(in);
                answer();
                if (result.getStatus() != Status.OK) {
                    return result.getStatus() != Status.CLOSED;
                }
            }
            return true;
        } catch (SSLException e) {
            // The engine has an alert ready that tells the client why.
            close();
            throw e;
        } finally {
            received.compact();
        }
    }

    private void deliver(Inbox in) throws SSLException {
        if (decrypted.flip().hasRemaining()
                && direct
                && !ServerCertificate.APPLICATION_PROTOCOL.equals(engine.getApplicationProtocol())) {
            throw new SSLException("a direct TLS connection must negotiate its protocol");
        }
        while (decrypted.hasRemaining()) {
            int count = Math.min(in.makeRoom(), decrypted.remaining());
            decrypted.get(in.array(), in.filled(), count);
            in.received(count);
        }
    }

    private void answer() throws IOException {
        for (HandshakeStatus status = engine.getHandshakeStatus(); ; status = engine.getHandshakeStatus()) {
            if (status == HandshakeStatus.NEED_TASK) {
                engine.getDelegatedTask().run();
            } else if (status != HandshakeStatus.NEED_WRAP || !wrap(ByteBuffer.allocate(0))) {
                return;
            }
        }
    }

    void encrypt(ByteBuffer plain) throws IOException {
        while (plain.hasRemaining()) {
            if (!wrap(plain)) {
                throw new SSLException("the connection is closed or is being negotiated");
            }
        }
    }

    /** Returns whether there was anything to send. */
    private boolean wrap(ByteBuffer plain) throws IOException {
        boolean produced = engine.wrap(plain, encrypted.clear()).bytesProduced() > 0;
        wire.write(encrypted.flip());
        return produced;
    }

    /** Tells the client that nothing was cut off. */
    void close() throws IOException {
        engine.closeOutbound();
        wrap(ByteBuffer.allocate(0));
    }
}
