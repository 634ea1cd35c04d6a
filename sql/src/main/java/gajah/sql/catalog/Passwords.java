package gajah.sql.catalog;

import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** What is stored for a PASSWORD clause: a {@link ScramVerifier}, or for old clients and dumps an MD5 hash. */
public final class Passwords {
    public static final String MD5_PREFIX = "md5";
    private static final int MD5_DIGITS = 32;

    /** It is sent to whoever names the role, before any login. */
    private static final int MAX_VERIFIER_LENGTH = 512;

    /** Hashing cannot be cancelled, so a client must not choose how long it takes. */
    private static final int MAX_TRIED_ITERATIONS = 1_000_000;

    private Passwords() {}

    /** A password that is hashed already stays as it is. Null for the empty one, in whatever form. */
    public static @Nullable String verifier(String password, String roleName, boolean asMd5, int iterations) {
        ScramVerifier given = ScramVerifier.parse(password);
        if (given != null && password.length() > MAX_VERIFIER_LENGTH) {
            throw new DatabaseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "encrypted password is too long")
                    .detail("Encrypted passwords must be no longer than " + MAX_VERIFIER_LENGTH + " bytes.");
        }
        if (password.isEmpty()
                || password.equals(md5("", Utf8.encode(roleName)))
                || (given != null && given.iterations() <= MAX_TRIED_ITERATIONS && given.isOf(""))) {
            return null;
        }
        if (given != null || isMd5(password)) {
            return password;
        }
        return asMd5 ? md5(password, Utf8.encode(roleName)) : ScramVerifier.encrypt(password, iterations);
    }

    public static boolean isMd5(@Nullable String text) {
        return text != null
                && text.length() == MD5_PREFIX.length() + MD5_DIGITS
                && text.startsWith(MD5_PREFIX)
                && text.chars().skip(MD5_PREFIX.length()).allMatch(c -> "0123456789abcdef".indexOf(c) >= 0);
    }

    public static String md5(String secret, byte[] salt) {
        try {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            digest.update(Utf8.encode(secret));
            return MD5_PREFIX + HexFormat.of().formatHex(digest.digest(salt));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
