package gajah.reliability;

import gajah.server.wire.Endpoint;
import gajah.server.wire.Inbox;
import gajah.server.wire.ProtocolHandler;
import gajah.storage.bytes.ByteSink;
import java.nio.charset.StandardCharsets;

/** The client's end of the protocol, byte by byte. It fails if the server ever reports an internal error. */
final class Peer implements ProtocolHandler.Transport, AutoCloseable {
    private static final int PROTOCOL_3 = 3 << 16;
    private static final String INTERNAL_ERROR = "\0CXX000\0Minternal error";

    private final ProtocolHandler handler;
    private boolean finished;

    Peer(Endpoint endpoint) {
        LoggedFailures.forget();
        handler = new ProtocolHandler(endpoint, this);
    }

    /** Random statements may run for ever. */
    Peer logInBriefly(String user) {
        return logIn(user, 300);
    }

    Peer logIn(String user) {
        return logIn(user, 0);
    }

    private Peer logIn(String user, int timeoutMillis) {
        ByteSink body = new ByteSink().putIntBigEndian(PROTOCOL_3);
        body.putUtf8("user\0" + user + "\0database\0postgres\0statement_timeout\0" + timeoutMillis + "\0\0");
        send(new ByteSink()
                .putIntBigEndian(body.length() + Integer.BYTES)
                .put(body.toByteArray())
                .toByteArray());
        return this;
    }

    String query(String sql) {
        return send('Q', new ByteSink().putUtf8(sql).put(0).toByteArray());
    }

    String send(int type, byte[] body) {
        return send(new ByteSink()
                .put(type)
                .putIntBigEndian(body.length + Integer.BYTES)
                .put(body)
                .toByteArray());
    }

    /** Returns the end of the reply, a character for each byte. */
    String send(byte[] bytes) {
        String reply = "";
        Inbox in = handler.input();
        for (int sent = 0; sent < bytes.length && !finished; ) {
            int count = Math.min(in.makeRoom(), bytes.length - sent);
            System.arraycopy(bytes, sent, in.array(), in.filled(), count);
            in.received(count);
            sent += count;
            ProtocolHandler.Yield result;
            do {
                result = handler.run(ProtocolHandler.OUTPUT_BATCH_BYTES);
                ByteSink out = handler.output();
                reply = out.length() == 0
                        ? reply
                        : new String(out.array(), 0, out.length(), StandardCharsets.ISO_8859_1);
                out.clear();
                if (reply.contains(INTERNAL_ERROR)) {
                    throw new AssertionError(
                            reply.substring(reply.indexOf(INTERNAL_ERROR)).replace('\0', ' '), LoggedFailures.last());
                }
            } while (result == ProtocolHandler.Yield.SEND);
            finished = result == ProtocolHandler.Yield.FINISHED;
        }
        return reply;
    }

    @Override
    public void sendEarly() {
        handler.output().clear();
    }

    @Override
    public void wake() {}

    @Override
    public void wakeToFinish() {}

    @Override
    public void close() {
        handler.close();
    }
}
