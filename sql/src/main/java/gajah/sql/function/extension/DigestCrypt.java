package gajah.sql.function.extension;

import gajah.sql.function.text.DigestFunctions;
import gajah.sql.function.text.TextFunctions;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.Utf8;
import java.security.MessageDigest;
import java.util.Arrays;

/** Kamp's MD5 password hash ($1$), and Drepper's variants of it with SHA-256 ($5$) and SHA-512 ($6$). */
final class DigestCrypt {
    static final int MIN_ROUNDS = 1000;
    static final int DEFAULT_ROUNDS = 5000;
    static final int MAX_ROUNDS = 999_999_999;

    private static final String ALPHABET = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    private static final String ROUNDS = "rounds=";

    private final boolean md5;
    private final MessageDigest digest;
    private final Environment environment;

    private DigestCrypt(char method, Environment environment) {
        md5 = method == '1';
        digest = DigestFunctions.algorithm(md5 ? "MD5" : method == '5' ? "SHA-256" : "SHA-512");
        this.environment = environment;
    }

    static String randomSalt(int length) {
        StringBuilder salt = new StringBuilder();
        for (byte random : CryptoFunctions.randomBytes(length)) {
            salt.append(ALPHABET.charAt(random & 0x3F));
        }
        return salt.toString();
    }

    /** The setting is $method$[rounds=N$]salt[$anything]. */
    static String hash(byte[] password, String setting, Environment environment) {
        DigestCrypt crypt = new DigestCrypt(setting.charAt(1), environment);
        String[] parts = setting.substring(3).split("\\$", 3);
        String prefix = setting.substring(0, 3);
        int rounds = crypt.md5 ? MIN_ROUNDS : DEFAULT_ROUNDS;
        boolean counted = !crypt.md5 && parts[0].startsWith(ROUNDS);
        if (counted) {
            if (parts.length < 2 || !parts[0].matches(ROUNDS + "\\d{1,18}")) {
                throw PasswordFunctions.invalidSalt();
            }
            rounds = Math.clamp(Long.parseLong(parts[0].substring(ROUNDS.length())), MIN_ROUNDS, MAX_ROUNDS);
            prefix += ROUNDS + rounds + "$";
        }
        byte[] written = Utf8.encode(parts[counted ? 1 : 0]);
        byte[] salt = Arrays.copyOf(written, Utf8.clip(written, 0, written.length, crypt.md5 ? 8 : 16));
        return prefix + Utf8.decode(salt) + "$" + crypt.encode(crypt.hash(password, salt, rounds));
    }

    private byte[] hash(byte[] password, byte[] salt, int rounds) {
        byte[] hash = start(password, salt);
        byte[] key = md5 ? password : derived(password, password.length);
        byte[] spice = md5 ? salt : derived(salt, 16 + (hash[0] & 0xFF));
        for (int round = 0; round < rounds; round++) {
            environment.checkInterrupt();
            digest.update(round % 2 == 1 ? key : hash);
            digest.update(spice, 0, round % 3 == 0 ? 0 : spice.length);
            digest.update(key, 0, round % 7 == 0 ? 0 : key.length);
            hash = digest.digest(round % 2 == 1 ? hash : key);
        }
        return hash;
    }

    private byte[] start(byte[] password, byte[] salt) {
        digest.update(password);
        digest.update(salt);
        byte[] alternate = digest.digest(password);
        digest.update(password);
        digest.update(Utf8.encode(md5 ? "$1$" : ""));
        digest.update(salt);
        digest.update(cycled(alternate, password.length));
        for (int bits = password.length; bits > 0; bits >>= 1) {
            if (md5) {
                digest.update(bits % 2 == 1 ? 0 : password[0]);
            } else {
                digest.update(bits % 2 == 1 ? alternate : password);
            }
        }
        return digest.digest();
    }

    /** As many bytes as the input has, from the digest of so many copies of it. */
    private byte[] derived(byte[] input, int copies) {
        for (int i = 0; i < copies; i++) {
            environment.checkInterrupt();
            digest.update(input);
        }
        return cycled(digest.digest(), input.length);
    }

    private static byte[] cycled(byte[] bytes, int length) {
        return Arrays.copyOf(TextFunctions.repeat(bytes, Math.ceilDiv(length, bytes.length)), length);
    }

    /** Takes a byte from each third of the hash at a time, in an order that each method has of its own. */
    private String encode(byte[] hash) {
        StringBuilder text = new StringBuilder();
        int third = hash.length / 3;
        for (int i = 0; i < third; i++) {
            int turn = hash.length == 32 ? 2 * i : i;
            int group = 0;
            for (int part = 0; part < 3; part++) {
                int at = !md5 ? i + (part + turn) % 3 * third : i + 6 * part == 16 ? 5 : i + 6 * part;
                group = group << Byte.SIZE | (hash[at] & 0xFF);
            }
            append(group, 4, text);
        }
        if (hash.length == 32) {
            append((hash[31] & 0xFF) << Byte.SIZE | (hash[30] & 0xFF), 3, text);
        } else {
            append(hash[md5 ? 11 : 63] & 0xFF, 2, text);
        }
        return text.toString();
    }

    private static void append(int bits, int characters, StringBuilder text) {
        for (int i = 0; i < characters; i++) {
            text.append(ALPHABET.charAt(bits >>> (6 * i) & 0x3F));
        }
    }
}
