package gajah.sql.function.text;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.BinaryText;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Hashes and checksums. */
public final class DigestFunctions {
    private static final int BYTES_BETWEEN_CHECKS = 1 << 20;

    private DigestFunctions() {}

    public static MessageDigest algorithm(String name) {
        try {
            return MessageDigest.getInstance(name);
        } catch (NoSuchAlgorithmException e) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "this JVM does not offer " + name, e);
        }
    }

    public static byte[] digest(Environment environment, String name, byte[] data) {
        MessageDigest digest = algorithm(name);
        if (data.length <= BYTES_BETWEEN_CHECKS) {
            return digest.digest(data);
        }
        feed(environment, data, digest::update);
        return digest.digest();
    }

    /** Hands over the data in pieces, so that a cancel need not wait for all. */
    public static void feed(Environment environment, byte[] data, Consumer<ByteBuffer> hash) {
        int at = 0;
        for (; data.length - at > BYTES_BETWEEN_CHECKS; at += BYTES_BETWEEN_CHECKS) {
            environment.checkInterrupt();
            hash.accept(ByteBuffer.wrap(data, at, BYTES_BETWEEN_CHECKS));
        }
        hash.accept(ByteBuffer.wrap(data, at, data.length - at));
    }

    @Builtin(
            value = {"md5", "md5(bytea)"},
            volatility = Volatility.IMMUTABLE)
    public static byte[] md5(Environment environment, byte[] data) {
        return BinaryText.toHex(digest(environment, "MD5", data));
    }

    @Builtin(value = "sha224(bytea) -> bytea", volatility = Volatility.IMMUTABLE)
    public static byte[] sha224(Environment environment, byte[] data) {
        return digest(environment, "SHA-224", data);
    }

    @Builtin(value = "sha256(bytea) -> bytea", volatility = Volatility.IMMUTABLE)
    public static byte[] sha256(Environment environment, byte[] data) {
        return digest(environment, "SHA-256", data);
    }

    @Builtin(value = "sha384(bytea) -> bytea", volatility = Volatility.IMMUTABLE)
    public static byte[] sha384(Environment environment, byte[] data) {
        return digest(environment, "SHA-384", data);
    }

    @Builtin(value = "sha512(bytea) -> bytea", volatility = Volatility.IMMUTABLE)
    public static byte[] sha512(Environment environment, byte[] data) {
        return digest(environment, "SHA-512", data);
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
