package gajah.sql.function;

import gajah.sql.routine.Builtin;
import gajah.sql.type.BinaryText;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Hashes and checksums. */
public final class DigestFunctions {
    private DigestFunctions() {}

    private static byte[] digest(String algorithm, byte[] data) {
        try {
            return MessageDigest.getInstance(algorithm).digest(data);
        } catch (NoSuchAlgorithmException e) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "this JVM does not offer " + algorithm, e);
        }
    }

    @Builtin({"md5", "md5(bytea)"})
    public static byte[] md5(byte[] data) {
        return BinaryText.toHex(digest("MD5", data));
    }

    @Builtin("sha224(bytea) -> bytea")
    public static byte[] sha224(byte[] data) {
        return digest("SHA-224", data);
    }

    @Builtin("sha256(bytea) -> bytea")
    public static byte[] sha256(byte[] data) {
        return digest("SHA-256", data);
    }

    @Builtin("sha384(bytea) -> bytea")
    public static byte[] sha384(byte[] data) {
        return digest("SHA-384", data);
    }

    @Builtin("sha512(bytea) -> bytea")
    public static byte[] sha512(byte[] data) {
        return digest("SHA-512", data);
    }

    @Builtin("crc32(bytea)")
    public static long crc32(byte[] data) {
        return checksum(new CRC32(), data);
    }

    @Builtin("crc32c(bytea)")
    public static long crc32c(byte[] data) {
        return checksum(new CRC32C(), data);
    }

    private static long checksum(Checksum checksum, byte[] data) {
        checksum.update(data);
        return checksum.getValue();
    }
}
