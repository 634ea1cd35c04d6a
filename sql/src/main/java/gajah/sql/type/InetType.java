package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.math.BigInteger;
import java.util.Arrays;

/** inet, and cidr, which has no bit set past its prefix. */
public final class InetType extends ObjectType<Inet> {
    private static final int FAMILY_V4 = 2;
    private static final int FAMILY_V6 = 3;
    private static final int NO_PREFIX = -1;

    private final boolean cidr;

    InetType(TypeIdentity identity, boolean cidr) {
        super(Inet.class, identity, TypeCategory.NETWORK, -1);
        this.cidr = cidr;
    }

    @Override
    public boolean isPreferred() {
        return !cidr;
    }

    @Override
    Inet parse(String text, int typmod, Environment environment) {
        Inet value;
        try {
            value = parse(text, cidr);
        } catch (IllegalArgumentException malformed) {
            throw DataErrors.invalidText(name(), text);
        }
        if (cidr && !value.equals(value.network())) {
            throw new DatabaseException(SqlState.INVALID_TEXT_REPRESENTATION, "invalid cidr value: \"" + text + "\"")
                    .detail("Value has bits set to right of mask.");
        }
        return value;
    }

    /** Reads an inet value with no session. Fails with IllegalArgumentException. */
    public static Inet parseAddress(String text) {
        return parse(text, false);
    }

    private static Inet parse(String text, boolean cidr) {
        int slash = text.indexOf('/');
        String address = slash < 0 ? text : text.substring(0, slash);
        boolean v6 = address.contains(":");
        int prefix = slash < 0 ? NO_PREFIX : number(text.substring(slash + 1), 10, v6 ? Inet.V6 : Inet.V4);
        return v6 ? parseV6(address, prefix) : parseV4(address, prefix, cidr);
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException();
        }
    }

    private static int number(String digits, int radix, int max) {
        require(!digits.isEmpty());
        int value = 0;
        for (int at = 0; at < digits.length(); at++) {
            int digit = Ascii.digit(digits.charAt(at), radix);
            value = value * radix + digit;
            require(digit >= 0 && value <= max);
        }
        return value;
    }

    /** Trailing octets may be left out of a cidr, and of an inet whose prefix does not cover them. */
    private static Inet parseV4(String text, int givenPrefix, boolean cidr) {
        String[] octets = (!cidr && text.endsWith(".") ? text.substring(0, text.length() - 1) : text).split("\\.", -1);
        require(octets.length <= 4
                && (cidr || octets.length >= (givenPrefix == NO_PREFIX ? 4 : givenPrefix / Byte.SIZE)));
        long address = octets(octets);
        int prefix = givenPrefix;
        if (prefix == NO_PREFIX) {
            // The size of the network's old class, but at least what was written.
            long first = address >> 24;
            int byClass = first >= 240 ? 32 : first >= 224 ? 8 : first >= 192 ? 24 : first >= 128 ? 16 : 8;
            prefix = first == 224 && octets.length == 1 ? 4 : Math.max(byClass, octets.length * Byte.SIZE);
        }
        return new Inet(BigInteger.valueOf(address), Inet.V4, prefix);
    }

    private static long octets(String[] octets) {
        long address = 0;
        for (int i = 0; i < 4; i++) {
            address = address << Byte.SIZE | (i < octets.length ? number(octets[i], 10, 255) : 0);
        }
        return address;
    }

    private static Inet parseV6(String text, int prefix) {
        int gap = text.indexOf("::");
        byte[] head = groups(gap < 0 ? text : text.substring(0, gap), gap < 0);
        byte[] tail = groups(gap < 0 ? "" : text.substring(gap + 2), true);
        require(gap < 0 ? head.length == 16 : head.length + tail.length < 16);
        byte[] address = Arrays.copyOf(head, 16);
        System.arraycopy(tail, 0, address, 16 - tail.length, tail.length);
        return new Inet(new BigInteger(1, address), Inet.V6, prefix == NO_PREFIX ? Inet.V6 : prefix);
    }

    private static byte[] groups(String text, boolean atEnd) {
        ByteSink bytes = new ByteSink();
        String[] groups = text.isEmpty() ? new String[0] : text.split(":", -1);
        for (int i = 0; i < groups.length; i++) {
            if (atEnd && i == groups.length - 1 && groups[i].contains(".")) {
                String[] octets = groups[i].split("\\.", -1);
                require(octets.length <= 4);
                bytes.putIntBigEndian((int) octets(octets));
            } else {
                require(groups[i].length() <= 4);
                bytes.putShortBigEndian(number(groups[i], 16, 0xFFFF));
            }
        }
        return bytes.toByteArray();
    }

    @Override
    void format(Inet value, Environment environment, ByteSink out) {
        out.putUtf8(value.host());
        if (cidr || value.prefix() != value.width()) {
            out.put('/').putDecimal(value.prefix());
        }
    }

    @Override
    Inet receive(ByteReader in, int typmod) {
        int family = in.nextByte();
        int prefix = in.nextByte();
        in.nextByte();
        int width = in.nextByte() * Byte.SIZE;
        Inet value = new Inet(new BigInteger(1, in.nextBytes(width / Byte.SIZE)), width, prefix);
        boolean known = (family == FAMILY_V4 && width == Inet.V4) || (family == FAMILY_V6 && width == Inet.V6);
        if (!known || prefix > width || (cidr && !value.equals(value.network()))) {
            throw DataErrors.invalidBinary("invalid external \"" + name() + "\" value");
        }
        return value;
    }

    @Override
    void send(Inet value, ByteSink out) {
        out.put(value.width() == Inet.V4 ? FAMILY_V4 : FAMILY_V6)
                .put(value.prefix())
                .put(cidr ? 1 : 0);
        appendAddress(value, out.put(value.width() / Byte.SIZE));
    }

    private static void appendAddress(Inet value, ByteSink out) {
        for (int i = 0; i < value.width() / Short.SIZE; i++) {
            out.putShortBigEndian(value.group(Short.SIZE, i));
        }
    }

    @Override
    int compare(Inet left, Inet right) {
        return left.compareTo(right);
    }

    @Override
    void appendKey(Inet value, ByteSink out) {
        appendAddress(value.network(), out.put(value.width()));
        appendAddress(value, out.put(value.prefix()));
    }
}
