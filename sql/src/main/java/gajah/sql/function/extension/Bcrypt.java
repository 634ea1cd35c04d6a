package gajah.sql.function.extension;

import gajah.sql.function.text.TextFunctions;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.Utf8;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;

/** Provos and Mazières's bcrypt: Blowfish with a key schedule that is repeated 2^cost times. */
final class Bcrypt {
    static final int MIN_COST = 4;
    static final int MAX_COST = 31;

    private static final String ALPHABET = "./ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final String BASE64 = ALPHABET.substring(2) + "+/";
    private static final int SUBKEYS = 18;
    private static final int BOX = 256;
    /** The subkeys and then the four boxes, which begin as the fraction of pi. */
    private static final int[] INITIAL_STATE = fractionOfPi(SUBKEYS + 4 * BOX);

    private final int[] state = INITIAL_STATE.clone();

    private Bcrypt() {}

    /** By Machin's formula. */
    private static int[] fractionOfPi(int words) {
        BigInteger one = BigInteger.ONE.shiftLeft((words + 1) * Integer.SIZE);
        BigInteger pi = arctanOfInverse(5, one)
                .shiftLeft(4)
                .subtract(arctanOfInverse(239, one).shiftLeft(2));
        int[] fraction = new int[words];
        ByteBuffer.wrap(pi.toByteArray()).position(1).asIntBuffer().get(fraction);
        return fraction;
    }

    private static BigInteger arctanOfInverse(long x, BigInteger one) {
        BigInteger sum = BigInteger.ZERO;
        BigInteger power = one.divide(BigInteger.valueOf(x));
        for (long n = 1; power.signum() != 0; n += 2) {
            sum = sum.add(power.divide(BigInteger.valueOf(n)));
            power = power.divide(BigInteger.valueOf(-x * x));
        }
        return sum;
    }

    static String setting(int cost, byte[] salt) {
        return (cost < 10 ? "$2a$0" : "$2a$") + cost + "$" + encode(salt);
    }

    private static String encode(byte[] bytes) {
        return translate(Base64.getEncoder().withoutPadding().encodeToString(bytes), BASE64, ALPHABET);
    }

    private static String translate(String text, String from, String to) {
        return Utf8.decode(TextFunctions.translate(Utf8.encode(text), Utf8.encode(from), Utf8.encode(to)));
    }

    static String hash(byte[] password, String setting, Environment environment) {
        int cost =
                setting.matches("(?s)\\$2a\\$\\d\\d\\$[./A-Za-z0-9]{22}.*") ? Integer.parseInt(setting, 4, 6, 10) : 0;
        if (cost < MIN_COST || cost > MAX_COST) {
            throw PasswordFunctions.invalidSalt();
        }
        byte[] salt = Base64.getDecoder().decode(translate(setting.substring(7, 29), ALPHABET, BASE64));
        int[] saltWords = cycled(salt);
        int[] keyWords = cycled(Arrays.copyOf(password, Math.min(password.length + 1, SUBKEYS * Integer.BYTES)));
        ByteBuffer saltBlocks = ByteBuffer.wrap(salt);

        Bcrypt cipher = new Bcrypt();
        cipher.expand(keyWords, saltBlocks.getLong(0), saltBlocks.getLong(Long.BYTES));
        for (long round = 0; round < 1L << cost; round++) {
            environment.checkInterrupt();
            cipher.expand(keyWords, 0, 0);
            cipher.expand(saltWords, 0, 0);
        }

        ByteBuffer text = ByteBuffer.wrap(Utf8.encode("OrpheanBeholderScryDoubt"));
        for (int pass = 0; pass < 64; pass++) {
            for (int at = 0; at < text.capacity(); at += Long.BYTES) {
                text.putLong(at, cipher.encrypt(text.getLong(at)));
            }
        }
        return setting(cost, salt) + encode(Arrays.copyOf(text.array(), 23));
    }

    /** One word for each subkey, from the bytes repeated as often as it takes. */
    private static int[] cycled(byte[] bytes) {
        int[] words = new int[SUBKEYS];
        for (int at = 0; at < SUBKEYS * Integer.BYTES; at++) {
            words[at / Integer.BYTES] = words[at / Integer.BYTES] << Byte.SIZE | (bytes[at % bytes.length] & 0xFF);
        }
        return words;
    }

    private void expand(int[] key, long evenSalt, long oddSalt) {
        for (int i = 0; i < SUBKEYS; i++) {
            state[i] ^= key[i];
        }
        long block = 0;
        for (int i = 0; i < state.length; i += 2) {
            block = encrypt(block ^ (i % 4 == 0 ? evenSalt : oddSalt));
            state[i] = (int) (block >>> Integer.SIZE);
            state[i + 1] = (int) block;
        }
    }

    private long encrypt(long block) {
        int left = (int) (block >>> Integer.SIZE) ^ state[0];
        int right = (int) block;
        for (int i = 1; i < SUBKEYS - 1; i += 2) {
            right ^= scramble(left) ^ state[i];
            left ^= scramble(right) ^ state[i + 1];
        }
        return (long) (right ^ state[SUBKEYS - 1]) << Integer.SIZE | Integer.toUnsignedLong(left);
    }

    private int scramble(int half) {
        int sum = state[SUBKEYS + (half >>> 24)] + state[SUBKEYS + BOX + (half >>> 16 & 0xFF)];
        return (sum ^ state[SUBKEYS + 2 * BOX + (half >>> 8 & 0xFF)]) + state[SUBKEYS + 3 * BOX + (half & 0xFF)];
    }
}
