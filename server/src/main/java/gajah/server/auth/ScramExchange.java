package gajah.server.auth;

import gajah.sql.catalog.ScramVerifier;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;

/** The server's side of one SCRAM-SHA-256 login (RFC 5802 and 7677), without channel binding. */
public final class ScramExchange {
    public static final String MECHANISM = "SCRAM-SHA-256";

    private static final int NONCE_BYTES = 18;

    private final String user;
    private final ScramVerifier verifier;
    private String header = "";
    private String nonce = "";
    private String transcript = "";

    /** The verifier is the role's, or a made-up one that no password matches. */
    public ScramExchange(String user, ScramVerifier verifier) {
        this.user = user;
        this.verifier = verifier;
    }

    public boolean hasChallenged() {
        return !transcript.isEmpty();
    }

    /** Answers the client's first message. The user name in it is ignored: the start-up packet's counts. */
    public byte[] challenge(String clientFirst) {
        String[] parts = clientFirst.split(",", -1);
        if (parts.length < 4
                || !(parts[0].equals("n") || parts[0].equals("y"))
                || !parts[1].isEmpty()
                || !parts[2].startsWith("n=")
                || !parts[3].startsWith("r=")) {
            throw malformed();
        }
        byte[] random = new byte[NONCE_BYTES];
        new SecureRandom().nextBytes(random);
        header = parts[0] + ",,";
        nonce = parts[3] + encode(random);
        String serverFirst = nonce + ",s=" + encode(verifier.salt()) + ",i=" + verifier.iterations();
        transcript = clientFirst.substring(header.length()) + "," + serverFirst;
        return bytes(serverFirst);
    }

    /** Checks the client's proof, and returns the server's own. */
    public byte[] verify(String clientFinal) {
        int proofAt = clientFinal.lastIndexOf(",p=");
        if (proofAt < 0 || !clientFinal.startsWith("c=" + encode(bytes(header)) + "," + nonce + ",")) {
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
            throw new DatabaseException(
                    SqlState.INVALID_PASSWORD, "password authentication failed for user \"" + user + "\"");
        }
        return bytes("v=" + encode(ScramVerifier.hmac(verifier.serverKey(), message)));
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
