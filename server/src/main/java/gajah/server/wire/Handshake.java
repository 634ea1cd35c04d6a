package gajah.server.wire;

import gajah.decoding.Replication;
import gajah.server.auth.Md5Exchange;
import gajah.server.auth.ScramExchange;
import gajah.server.auth.ServerCertificate;
import gajah.sql.session.Session;
import gajah.sql.setting.ValueParser;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A connection up to its session: encryption and cancel requests, the start-up packet, authentication. */
final class Handshake {
    private static final int MAX_PACKET_BYTES = 10_000;
    private static final int CANCEL_REQUEST = 1234 << 16 | 5678;
    private static final int SSL_REQUEST = 1234 << 16 | 5679;
    private static final int GSS_REQUEST = 1234 << 16 | 5680;
    private static final int AUTHENTICATION_OK = 0;
    private static final int AUTHENTICATION_MD5 = 5;
    private static final int AUTHENTICATION_SASL = 10;
    private static final int AUTHENTICATION_SASL_CONTINUE = 11;
    private static final int AUTHENTICATION_SASL_FINAL = 12;

    enum Progress {
        NEEDS_INPUT,
        AUTHENTICATED,
        CANCELLED
    }

    private final Endpoint endpoint;
    private final Inbox in;
    private final Outbox out;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private String user = "";
    private String database = "";
    private int encryptionRequests;
    private boolean replicates;
    private @Nullable ScramExchange scram;
    private @Nullable Md5Exchange md5;
    private final ProtocolHandler.Transport transport;

    Handshake(Endpoint endpoint, ProtocolHandler.Transport transport, Inbox in, Outbox out) {
        this.transport = transport;
        this.endpoint = endpoint;
        this.in = in;
        this.out = out;
    }

    Progress advance() {
        while (scram == null && md5 == null) {
            if (!in.nextMessage(false, MAX_PACKET_BYTES)) {
                return Progress.NEEDS_INPUT;
            }
            int code = in.readInt();
            if (code == CANCEL_REQUEST) {
                endpoint.cancelKeys.cancel(in.readInt(), in.readInt());
                return Progress.CANCELLED;
            } else if ((code == SSL_REQUEST || code == GSS_REQUEST) && ++encryptionRequests <= 2) {
                answerEncryptionRequest(code == SSL_REQUEST);
                continue;
            }
            readStartup(code);
            requireEncryption();
            String method = endpoint.method(user, database(), transport);
            if (method.equals("trust")) {
                return authenticated();
            }
            askForPassword(method.equals("md5"));
        }
        return exchange();
    }

    private void answerEncryptionRequest(boolean forTls) {
        if (!forTls || endpoint.certificate() == null || transport.encryption() != null) {
            out.bytes().put('N');
        } else if (in.unread() > 0) {
            // Anyone on the way could have put it there, and it would pass for the client's.
            throw Inbox.violation("received unencrypted data after SSL request");
        } else {
            out.bytes().put('S');
            transport.startEncryption();
        }
    }

    private void requireEncryption() {
        if (endpoint.certificate() != null
                && transport.encryption() == null
                && transport.clientAddress() instanceof InetSocketAddress client
                && !client.getAddress().isLoopbackAddress()) {
            throw new DatabaseException(
                            SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
                            "a connection from another machine must use TLS")
                    .hint("Connect with sslmode=verify-full.");
        }
    }

    private void askForPassword(boolean allowsMd5) {
        if (allowsMd5 && endpoint.md5Password(user) instanceof String stored) {
            md5 = new Md5Exchange(user, stored);
            out.authentication(AUTHENTICATION_MD5, md5.challenge());
            return;
        }
        ServerCertificate certificate = transport.encryption() == null ? null : endpoint.certificate();
        scram = new ScramExchange(
                user, endpoint.passwordVerifier(user), certificate == null ? null : certificate.channelBinding());
        out.authentication(AUTHENTICATION_SASL, scram.mechanisms());
    }

    Session connect(Session.Client client) {
        return endpoint.engine.connect(user, database(), settings, client);
    }

    private String database() {
        return database.isEmpty() ? user : database;
    }

    /** The method and the name that it proved, if it took a password. */
    @Nullable
    String identity() {
        return scram != null ? "scram-sha-256:" + user : md5 != null ? "md5:" + user : null;
    }

    boolean replicates() {
        return replicates;
    }

    private static boolean isLogical(String replication) {
        Boolean physical = replication.equals("database") ? Boolean.FALSE : ValueParser.parseSwitch(replication);
        if (physical == null) {
            throw new DatabaseException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "invalid value for parameter \"replication\": \"" + replication + "\"");
        }
        if (physical) {
            throw Replication.physical().hint("For logical replication, name a database and use replication=database.");
        }
        return replication.equals("database");
    }

    private void readStartup(int version) {
        int major = version >>> 16;
        int minor = version & 0xFFFF;
        if (major != 3) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "unsupported frontend protocol " + major + "." + minor + ": server supports 3.0 to 3.0");
        }
        List<String> extensions = new ArrayList<>();
        Map<String, String> named = new LinkedHashMap<>();
        for (String name = in.readString(); !name.isEmpty(); name = in.readString()) {
            String value = in.readString();
            switch (name) {
                case "user" -> user = value;
                case "database" -> database = value;
                case "options" -> StartupOptions.parse(value, settings);
                case "replication" -> replicates = isLogical(value);
                default -> {
                    if (name.startsWith("_pq_.")) {
                        extensions.add(name);
                    } else {
                        named.put(name, value);
                    }
                }
            }
        }
        in.expectEnd();
        settings.putAll(named);
        if (user.isEmpty()) {
            throw new DatabaseException(
                    SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
                    "no PostgreSQL user name specified in startup packet");
        }
        if (minor > 0 || !extensions.isEmpty()) {
            out.begin('v').putIntBigEndian(3 << 16).putIntBigEndian(extensions.size());
            extensions.forEach(out::string);
            out.end();
        }
    }

    private Progress exchange() {
        for (int type = in.peekType(); type >= 0; type = in.peekType()) {
            if (type != 'p') {
                throw Inbox.violation("expected SASL response, got message type " + type);
            }
            if (!in.nextMessage(true, MAX_PACKET_BYTES)) {
                break;
            }
            if (md5 != null) {
                md5.verify(in.readString());
                return authenticated();
            }
            ScramExchange exchange = Objects.requireNonNull(scram);
            if (exchange.hasChallenged()) {
                out.authentication(AUTHENTICATION_SASL_FINAL, exchange.verify(in.readText(in.remaining())));
                return authenticated();
            }

            out.authentication(
                    AUTHENTICATION_SASL_CONTINUE, exchange.challenge(in.readString(), in.readText(in.readInt())));
        }
        return Progress.NEEDS_INPUT;
    }

    private Progress authenticated() {
        out.authentication(AUTHENTICATION_OK, Bytes.EMPTY);
        return Progress.AUTHENTICATED;
    }
}
