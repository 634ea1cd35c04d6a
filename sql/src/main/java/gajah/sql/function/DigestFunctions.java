package gajah.sql.function;

import gajah.sql.routine.Builtin;
import gajah.sql.type.codec.BinaryText;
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

    public static MessageDigest algorithm(String name) {
        try {
            return MessageDigest.getInstance(name);
        } catch (NoSuchAlgorithmException e) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "this JVM does not offer " + name, e);
        }
    }

    @Builtin({"md5", "md5(bytea)"})
    public static byte[] md5(byte[] data) {
        return BinaryText.toHex(algorithm("MD5").digest(data));
    }

    @Builtin("sha224(bytea) -> bytea")
    public static byte[] sha224(byte[] data) {
        return algorithm("SHA-224").digest(data);
    }

    @Builtin("sha256(bytea) -> bytea")
    public static byte[] sha256(byte[] data) {
        return algorithm("SHA-256").digest(data);
    }

    @Builtin("sha384(bytea) -> bytea")
    public static byte[] sha384(byte[] data) {
        return algorithm("SHA-384").digest(data);
    }

    @Builtin("sha512(bytea) -> bytea")
    public static byte[] sha512(byte[] data) {
        return algorithm("SHA-512").digest(data);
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
