package gajah.server.auth;

import gajah.sql.catalog.Passwords;
import gajah.sql.type.codec.Utf8;
import java.security.MessageDigest;
import java.security.SecureRandom;

/** The server's side of one login of a role whose password is stored as MD5. */
public final class Md5Exchange {
    private static final int SALT_BYTES = 4;

    private final String user;
    private final String stored;
    private final byte[] salt = new byte[SALT_BYTES];

    public Md5Exchange(String user, String stored) {
        this.user = user;
        this.stored = stored;
        new SecureRandom().nextBytes(salt);
    }

    public byte[] challenge() {
        return salt.clone();
    }

    public void verify(String response) {
        String expected = Passwords.md5(stored.substring(Passwords.MD5_PREFIX.length()), salt);
        if (!MessageDigest.isEqual(Utf8.encode(expected), Utf8.encode(response))) {
            throw ScramExchange.failed(user);
        }
    }
}
