package gajah.sql.catalog;

import com.ongres.saslprep.SASLprep;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** What is stored in place of a password. Its text is PostgreSQL's: SCRAM-SHA-256$iterations:salt$stored:server. */
public record ScramVerifier(int iterations, byte[] salt, byte[] storedKey, byte[] serverKey) {
    private static final String PREFIX = "SCRAM-SHA-256";
    private static final int ITERATIONS = 4096;
    private static final int SALT_BYTES = 16;
    private static final int KEY_BYTES = 32;

    public static String encrypt(String password) {
        return encrypt(password, ITERATIONS);
    }

    /** The text to store for a PASSWORD clause, which holds a password or, from psql, already a verifier. */
    public static String encrypt(String password, int iterations) {
        if (parse(password) != null) {
            return password;
        }
        byte[] salt = new byte[SALT_BYTES];
        new SecureRandom().nextBytes(salt);
        return text(password, salt, iterations);
    }

    boolean isOf(String password) {
        return Arrays.equals(serverKey, Objects.requireNonNull(parse(text(password, salt, iterations))).serverKey);
    }

    private static String text(String password, byte[] salt, int iterations) {
        try {
            byte[] salted = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(normalize(password), salt, iterations, 8 * KEY_BYTES))
                    .getEncoded();
            Base64.Encoder base64 = Base64.getEncoder();
            return PREFIX + "$" + iterations + ":" + base64.encodeToString(salt) + "$"
                    + base64.encodeToString(sha256(hmac(salted, utf8("Client Key")))) + ":"
                    + base64.encodeToString(hmac(salted, utf8("Server Key")));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static char[] normalize(String password) {
        try {
            return password.isEmpty() ? new char[0] : new SASLprep().prepareStored(password.toCharArray());
        } catch (IllegalArgumentException prohibited) {
            // libpq then uses the password as it is.
            return password.toCharArray();
        }
    }

    /** Null if the text is no verifier. */
    public static @Nullable ScramVerifier parse(String text) {
        String[] parts = text.split("[$:]", -1);
        if (parts.length != 5 || !parts[0].equals(PREFIX)) {
            return null;
        }
        try {
            Base64.Decoder base64 = Base64.getDecoder();
            ScramVerifier verifier = new ScramVerifier(
                    Integer.parseInt(parts[1]),
                    base64.decode(parts[2]),
                    base64.decode(parts[3]),
                    base64.decode(parts[4]));
            return verifier.iterations > 0
                            && verifier.salt.length > 0
                            && verifier.storedKey.length == KEY_BYTES
                            && verifier.serverKey.length == KEY_BYTES
                    ? verifier
                    : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** For a role that cannot log in: no password matches, and the salt is as steady as a real one. */
    public static ScramVerifier unmatchable(byte[] secret, String user) {
        byte[] salt = Arrays.copyOf(hmac(secret, utf8(user)), SALT_BYTES);
        return new ScramVerifier(ITERATIONS, salt, new byte[KEY_BYTES], new byte[KEY_BYTES]);
    }

    public static byte[] hmac(byte[] key, byte[] message) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return mac.doFinal(message);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public static byte[] sha256(byte[] message) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(message);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
