package gajah.sql.function.extension;

import static gajah.sql.routine.Volatility.VOLATILE;

import gajah.sql.function.text.DigestFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.InExtension;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.UUID;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Digests, raw ciphers and random bytes, all from the JDK's providers. */
@InExtension("pgcrypto")
public final class CryptoFunctions {
    private static final int MAX_RANDOM_BYTES = 1024;

    private CryptoFunctions() {}

    /** The JDK's name for a hash. */
    private static String hashName(String name) {
        return switch (Ascii.toLower(name).replace("-", "")) {
            case "md5" -> "MD5";
            case "sha1" -> "SHA-1";
            case "sha224", "sha256", "sha384", "sha512" -> "SHA-" + name.substring(name.length() - 3);
            case "sha3224", "sha3256", "sha3384", "sha3512" -> "SHA3-" + name.substring(name.length() - 3);
            default -> throw DataErrors.invalidParameter("Cannot use \"" + name + "\": No such hash algorithm");
        };
    }

    @Builtin(
            value = {"digest(text, text) -> bytea", "digest(bytea, text) -> bytea"},
            volatility = Volatility.IMMUTABLE)
    public static byte[] digest(Environment environment, byte[] data, String hash) {
        return DigestFunctions.digest(environment, hashName(hash), data);
    }

    @Builtin(
            value = {"hmac(text, text, text) -> bytea", "hmac(bytea, bytea, text) -> bytea"},
            volatility = Volatility.IMMUTABLE)
    public static byte[] hmac(Environment environment, byte[] data, byte[] key, String hash) {
        String algorithm = "Hmac" + hashName(hash).replace("SHA-", "SHA");
        try {
            Mac mac = Mac.getInstance(algorithm);
            // The JDK refuses an empty key. A short one is padded with zeros, so one zero means the same.
            mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, algorithm));
            DigestFunctions.feed(environment, data, mac::update);
            return mac.doFinal();
        } catch (GeneralSecurityException e) {
            throw failure("hmac", e);
        }
    }

    @Builtin(value = "gen_random_bytes -> bytea", volatility = VOLATILE)
    public static byte[] randomBytes(int count) {
        if (count < 1 || count > MAX_RANDOM_BYTES) {
            throw new DatabaseException(SqlState.EXTERNAL_ROUTINE_INVOCATION_EXCEPTION, "Length not in range");
        }
        byte[] bytes = new byte[count];
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }

    @Builtin(value = "gen_random_uuid", volatility = VOLATILE)
    public static UUID randomUuid() {
        return UUID.randomUUID();
    }

    @Builtin("encrypt(bytea, bytea, text) -> bytea")
    public static byte[] encrypt(byte[] data, byte[] key, String cipher) {
        return encrypt(data, key, new byte[0], cipher);
    }

    @Builtin("encrypt_iv(bytea, bytea, bytea, text) -> bytea")
    public static byte[] encrypt(byte[] data, byte[] key, byte[] vector, String cipher) {
        return run(Cipher.ENCRYPT_MODE, data, key, vector, cipher);
    }

    @Builtin("decrypt(bytea, bytea, text) -> bytea")
    public static byte[] decrypt(byte[] data, byte[] key, String cipher) {
        return decrypt(data, key, new byte[0], cipher);
    }

    @Builtin("decrypt_iv(bytea, bytea, bytea, text) -> bytea")
    public static byte[] decrypt(byte[] data, byte[] key, byte[] vector, String cipher) {
        return run(Cipher.DECRYPT_MODE, data, key, vector, cipher);
    }

    /** The cipher is written {@code aes[-cbc|-ecb|-cfb][/pad:pkcs|/pad:none]}. Zeros fill up the key and the vector. */
    private static byte[] run(int direction, byte[] data, byte[] key, byte[] vector, String written) {
        String name = Ascii.toLower(written).replace("rijndael", "aes");
        if (name.matches("(bf|blowfish|3?des3?|cast5)([-/].*)?")) {
            throw DatabaseException.unsupported("the cipher " + written);
        }
        if (!name.matches("aes(-cbc|-ecb|-cfb)?(/pad:pkcs|/pad:none)?")) {
            throw DataErrors.invalidParameter("Cannot use \"" + written + "\": No such cipher algorithm");
        }
        String mode = name.contains("-ecb") ? "ECB" : name.contains("-cfb") ? "CFB" : "CBC";
        boolean padded = !name.endsWith("none") && !mode.equals("CFB");
        SecretKeySpec secret =
                new SecretKeySpec(Arrays.copyOf(key, Math.clamp(Math.ceilDiv(key.length, 8) * 8L, 16, 32)), "AES");
        try {
            Cipher cipher = Cipher.getInstance("AES/" + mode + (padded ? "/PKCS5Padding" : "/NoPadding"));
            cipher.init(direction, secret, mode.equals("ECB") ? null : new IvParameterSpec(Arrays.copyOf(vector, 16)));
            return cipher.doFinal(data);
        } catch (GeneralSecurityException e) {
            throw failure(direction == Cipher.ENCRYPT_MODE ? "encrypt" : "decrypt", e);
        }
    }

    private static DatabaseException failure(String operation, GeneralSecurityException cause) {
        return new DatabaseException(
                SqlState.EXTERNAL_ROUTINE_INVOCATION_EXCEPTION, operation + " error: " + cause.getMessage(), cause);
    }
}
