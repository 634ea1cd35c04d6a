package gajah.sql.type;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.StringJoiner;

/**
 * An inet or cidr value. They sort by family, then by network, with a wider one first, and then by host.
 *
 * @param width 32 for IPv4, 128 for IPv6
 * @param prefix how many leading bits name the network
 */
public record Inet(BigInteger address, int width, int prefix) implements Comparable<Inet> {
    public static final int V4 = 32;
    public static final int V6 = 128;

    /** Ones in as many low bits. */
    public static Inet of(InetAddress host) {
        byte[] bytes = host.getAddress();
        return new Inet(new BigInteger(1, bytes), Byte.SIZE * bytes.length, Byte.SIZE * bytes.length);
    }

    public static BigInteger lowBits(int count) {
        return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
    }

    public BigInteger hostMask() {
        return lowBits(width - prefix);
    }

    public Inet network() {
        return withAddress(address.andNot(hostMask()));
    }

    public Inet withAddress(BigInteger newAddress) {
        return new Inet(newAddress, width, prefix);
    }

    public Inet withPrefix(int newPrefix) {
        return new Inet(address, width, newPrefix);
    }

    /** The group of this many bits that has this number, counted from 0 at the left. */
    int group(int bits, int number) {
        return address.shiftRight(width - bits * (number + 1)).intValue() & ((1 << bits) - 1);
    }

    @Override
    public int compareTo(Inet other) {
        int order = Integer.compare(width, other.width);
        order = order != 0 ? order : network().address.compareTo(other.network().address);
        order = order != 0 ? order : Integer.compare(prefix, other.prefix);
        return order != 0 ? order : address.compareTo(other.address);
    }

    /** The address alone. In IPv6 the longest run of zero groups becomes "::". */
    public String host() {
        return width == V4 ? dotted(0, 4) : colons(8);
    }

    /** As a cidr without the groups that lie past its prefix. */
    public String abbreviated() {
        if (width == V4) {
            return dotted(0, Math.max(1, Math.ceilDiv(prefix, Byte.SIZE))) + "/" + prefix;
        }
        return (prefix == 0 ? "::" : colons(Math.max(2, Math.ceilDiv(prefix, Short.SIZE)))) + "/" + prefix;
    }

    private String dotted(int first, int count) {
        StringJoiner text = new StringJoiner(".");
        for (int i = first; i < first + count; i++) {
            text.add(Integer.toString(group(Byte.SIZE, i)));
        }
        return text.toString();
    }

    private String colons(int groups) {
        int bestStart = -1;
        int bestLength = groups < 8 ? 0 : 1;
        int run = 0;
        for (int i = 0; i < groups; i++) {
            run = group(Short.SIZE, i) == 0 ? run + 1 : 0;
            if (run > bestLength) {
                bestStart = i + 1 - run;
                bestLength = run;
            }
        }
        if (groups == 8 && bestStart == 0 && (bestLength == 6 || (bestLength == 5 && group(Short.SIZE, 5) == 0xFFFF))) {
            return (bestLength == 6 ? "::" : "::ffff:") + dotted(12, 4);
        }
        return bestStart < 0 ? hex(0, groups) : hex(0, bestStart) + "::" + hex(bestStart + bestLength, groups);
    }

    private String hex(int first, int end) {
        StringJoiner text = new StringJoiner(":");
        for (int i = first; i < end; i++) {
            text.add(Integer.toHexString(group(Short.SIZE, i)));
        }
        return text.toString();
    }
}
