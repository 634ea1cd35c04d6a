package gajah.sql.function.extension;

import static gajah.sql.routine.Volatility.IMMUTABLE;
import static gajah.sql.routine.Volatility.VOLATILE;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.InExtension;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;

/**
 * Password hashes in the forms of crypt(3). The hashes are written here and not taken from a library, because the salt
 * chooses how long they take, and so they must answer to a cancel or a timeout.
 */
@InExtension("pgcrypto")
public final class PasswordFunctions {
    private PasswordFunctions() {}

    @Builtin(value = "crypt", volatility = IMMUTABLE)
    public static String crypt(Environment environment, byte[] password, String salt) {
        if (salt.startsWith("$2a$")) {
            return Bcrypt.hash(password, salt, environment);
        }
        if (salt.startsWith("$1$") || salt.startsWith("$5$") || salt.startsWith("$6$")) {
            return DigestCrypt.hash(password, salt, environment);
        }
        if (salt.length() < 2) {
            throw invalidSalt();
        }
        throw DatabaseException.unsupported("a salt other than those of bf, md5, sha256crypt and sha512crypt");
    }

    static DatabaseException invalidSalt() {
        return DataErrors.invalidParameter("invalid salt");
    }

    @Builtin(value = "gen_salt", volatility = VOLATILE)
    public static String salt(String method) {
        return salt(method, 0);
    }

    /** No rounds means the method's default. */
    @Builtin(value = "gen_salt", volatility = VOLATILE)
    public static String salt(String method, int rounds) {
        return switch (Ascii.toLower(method)) {
            case "bf" ->
                Bcrypt.setting(checked(rounds, 6, Bcrypt.MIN_COST, Bcrypt.MAX_COST), CryptoFunctions.randomBytes(16));
            case "md5" -> "$1$" + DigestCrypt.randomSalt(8);
            case "sha256crypt", "sha512crypt" ->
                (method.contains("256") ? "$5$rounds=" : "$6$rounds=")
                        + checked(rounds, DigestCrypt.DEFAULT_ROUNDS, DigestCrypt.MIN_ROUNDS, DigestCrypt.MAX_ROUNDS)
                        + "$" + DigestCrypt.randomSalt(16);
            case "des", "xdes" -> throw DatabaseException.unsupported("the password hash " + method);
            default -> throw DataErrors.invalidParameter("gen_salt: Unknown salt algorithm");
        };
    }

    private static int checked(int rounds, int usual, int min, int max) {
        if (rounds != 0 && (rounds < min || rounds > max)) {
            throw DataErrors.invalidParameter("gen_salt: Incorrect number of rounds");
        }
        return rounds == 0 ? usual : rounds;
    }
}
