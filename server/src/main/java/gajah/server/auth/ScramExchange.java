package gajah.server.auth;

import gajah.sql.catalog.ScramVerifier;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The server's side of one SCRAM-SHA-256 login (RFC 5802 and 7677), which may be bound to its TLS channel. */
public final class ScramExchange {
    private static final String MECHANISM = "SCRAM-SHA-256";
    private static final String BOUND_MECHANISM = "SCRAM-SHA-256-PLUS";
    private static final String BINDING = "p=tls-server-end-point";

    private static final int NONCE_BYTES = 18;

    private final String user;
    private final ScramVerifier verifier;
    private final byte @Nullable [] channelBinding;

    /** What the client's last message must begin with. */
    private String binding = "";

    private String nonce = "";
    private String transcript = "";

    /** The verifier is the role's, or a made-up one that no password matches. Only TLS has a channel binding. */
    public ScramExchange(String user, ScramVerifier verifier, byte @Nullable [] channelBinding) {
        this.channelBinding = channelBinding;
        this.user = user;
        this.verifier = verifier;
    }

    /** The list that the client chooses from. */
    public byte[] mechanisms() {
        return bytes((channelBinding == null ? "" : BOUND_MECHANISM + "\0") + MECHANISM + "\0\0");
    }

    public boolean hasChallenged() {
        return !transcript.isEmpty();
    }

    /** Answers the client's first message. The user name in it is ignored: the start-up packet's counts. */
    public byte[] challenge(String mechanism, String clientFirst) {
        boolean bound = channelBinding != null && mechanism.equals(BOUND_MECHANISM);
        if (!bound && !mechanism.equals(MECHANISM)) {
            throw new DatabaseException(
                    SqlState.PROTOCOL_VIOLATION, "client selected an invalid SASL authentication mechanism");
        }
        String[] parts = clientFirst.split(",", -1);
        if (parts.length < 4
                || !(bound ? parts[0].equals(BINDING) : parts[0].equals("n") || parts[0].equals("y"))
                || !parts[1].isEmpty()
                || !parts[2].startsWith("n=")
                || !parts[3].startsWith("r=")) {
            throw malformed();
        }
        if (parts[0].equals("y") && channelBinding != null) {
            // The client could bind and was not offered it, so someone in between has changed the list.
            throw new DatabaseException(
                    SqlState.INVALID_AUTHORIZATION_SPECIFICATION, "SCRAM channel binding negotiation error");
        }
        byte[] random = new byte[NONCE_BYTES];
        new SecureRandom().nextBytes(random);
        String header = parts[0] + ",,";
        binding = "c="
                + encode(new ByteSink()
                        .put(bytes(header))
                        .put(bound ? Objects.requireNonNull(channelBinding) : Bytes.EMPTY)
                        .toByteArray())
                + ",";
        nonce = parts[3] + encode(random);
        String serverFirst = nonce + ",s=" + encode(verifier.salt()) + ",i=" + verifier.iterations();
        transcript = clientFirst.substring(header.length()) + "," + serverFirst;
        return bytes(serverFirst);
    }

    /** Checks the client's proof, and returns the server's own. */
    public byte[] verify(String clientFinal) {
        int proofAt = clientFinal.lastIndexOf(",p=");
        if (clientFinal.startsWith("c=") && !clientFinal.startsWith(binding)) {
            throw new DatabaseException(
                    SqlState.INVALID_AUTHORIZATION_SPECIFICATION, "SCRAM channel binding check failed");
        }
        if (proofAt < 0 || !clientFinal.startsWith(binding + nonce + ",")) {
            throw malformed();
        }
        byte[] message = bytes(transcript + "," + clientFinal.substring(0, proofAt));
        byte[] signature = ScramVerifier.hmac(verifier.storedKey(), message);
        byte[] clientKey;
        try {
            clientKey = Base64.getDecoder().decode(clientFinal.substring(proofAt + 3));
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
        if (clientKey.length != signature.length) {
            throw malformed();
        }
        for (int i = 0; i < clientKey.length; i++) {
            clientKey[i] ^= signature[i];
        }
        if (!MessageDigest.isEqual(ScramVerifier.sha256(clientKey), verifier.storedKey())) {
            throw failed(user);
        }
        return bytes("v=" + encode(ScramVerifier.hmac(verifier.serverKey(), message)));
    }

    static DatabaseException failed(String user) {
        return new DatabaseException(
                SqlState.INVALID_PASSWORD, "password authentication failed for user \"" + user + "\"");
    }

    private static DatabaseException malformed() {
        return new DatabaseException(SqlState.PROTOCOL_VIOLATION, "malformed SCRAM message");
    }

    private static String encode(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
