package gajah.sql.function;

import static gajah.sql.routine.Cast.Context.ASSIGNMENT;

import gajah.sql.routine.BinaryCasts;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.type.Inet;
import gajah.sql.type.codec.DataErrors;
import java.math.BigInteger;

/** Network addresses. cidr uses the operators of inet. */
@BinaryCasts(implicit = "cidr -> inet")
public final class InetFunctions {
    private InetFunctions() {}

    @Comparisons("network_(inet, inet)")
    public static int compare(Inet left, Inet right) {
        return left.compareTo(right);
    }

    /** How many leading bits both networks have, and agree in. */
    private static int commonPrefix(Inet left, Inet right) {
        int same = left.width() - left.address().xor(right.address()).bitLength();
        return Math.min(same, Math.min(left.prefix(), right.prefix()));
    }

    @Builtin("inet_same_family(inet, inet)")
    public static boolean sameFamily(Inet left, Inet right) {
        return left.width() == right.width();
    }

    @Builtin(value = "network_supeq(inet, inet)", operator = ">>=")
    public static boolean contains(Inet outer, Inet inner) {
        return sameFamily(outer, inner) && commonPrefix(outer, inner) == outer.prefix();
    }

    @Builtin(value = "network_sup(inet, inet)", operator = ">>")
    public static boolean containsStrictly(Inet outer, Inet inner) {
        return outer.prefix() < inner.prefix() && contains(outer, inner);
    }

    @Builtin(value = "network_subeq(inet, inet)", operator = "<<=")
    public static boolean isWithin(Inet inner, Inet outer) {
        return contains(outer, inner);
    }

    @Builtin(value = "network_sub(inet, inet)", operator = "<<")
    public static boolean isStrictlyWithin(Inet inner, Inet outer) {
        return containsStrictly(outer, inner);
    }

    @Builtin(value = "network_overlap(inet, inet)", operator = "&&")
    public static boolean overlaps(Inet left, Inet right) {
        return contains(left, right) || contains(right, left);
    }

    @Builtin("inet_merge(inet, inet) -> cidr")
    public static Inet merge(Inet left, Inet right) {
        requireSameFamily(left, right, "cannot merge addresses from different families");
        return left.withPrefix(commonPrefix(left, right)).network();
    }

    private static void requireSameFamily(Inet left, Inet right, String refusal) {
        if (!sameFamily(left, right)) {
            throw DataErrors.invalidParameter(refusal);
        }
    }

    @Builtin(value = "cidr(inet) -> cidr", cast = ASSIGNMENT)
    @Builtin("network(inet) -> cidr")
    public static Inet network(Inet value) {
        return value.network();
    }

    @Builtin(
            value = {
                "text(inet)",
                "varchar(inet) -> varchar",
                "bpchar(inet) -> bpchar",
                "text(cidr)",
                "varchar(cidr) -> varchar",
                "bpchar(cidr) -> bpchar"
            },
            cast = ASSIGNMENT)
    public static String toText(Inet value) {
        return value.host() + "/" + value.prefix();
    }

    @Builtin("host(inet)")
    public static String host(Inet value) {
        return value.host();
    }

    @Builtin("abbrev(inet)")
    public static String abbreviate(Inet value) {
        return value.prefix() == value.width() ? value.host() : toText(value);
    }

    @Builtin("abbrev(cidr)")
    public static String abbreviateNetwork(Inet value) {
        return value.abbreviated();
    }

    @Builtin("family(inet)")
    public static int family(Inet value) {
        return value.width() == Inet.V4 ? 4 : 6;
    }

    @Builtin("masklen(inet)")
    public static int prefix(Inet value) {
        return value.prefix();
    }

    @Builtin("set_masklen(inet, int4) -> inet")
    public static Inet withPrefix(Inet value, int prefix) {
        if (prefix < -1 || prefix > value.width()) {
            throw DataErrors.invalidParameter("invalid mask length: " + prefix);
        }
        return value.withPrefix(prefix < 0 ? value.width() : prefix);
    }

    @Builtin("set_masklen(cidr, int4) -> cidr")
    public static Inet networkWithPrefix(Inet value, int prefix) {
        return withPrefix(value, prefix).network();
    }

    @Builtin("broadcast(inet) -> inet")
    public static Inet broadcast(Inet value) {
        return value.withAddress(value.address().or(value.hostMask()));
    }

    @Builtin("hostmask(inet) -> inet")
    public static Inet hostMask(Inet value) {
        return new Inet(value.hostMask(), value.width(), value.width());
    }

    @Builtin("netmask(inet) -> inet")
    public static Inet networkMask(Inet value) {
        return not(hostMask(value));
    }

    @Builtin(value = "inetnot(inet) -> inet", operator = "~")
    public static Inet not(Inet value) {
        return value.withAddress(value.address().xor(Inet.lowBits(value.width())));
    }

    @Builtin(value = "inetand(inet, inet) -> inet", operator = "&")
    public static Inet and(Inet left, Inet right) {
        requireSameFamily(left, right, "cannot AND inet values of different sizes");
        return new Inet(left.address().and(right.address()), left.width(), Math.max(left.prefix(), right.prefix()));
    }

    @Builtin(value = "inetor(inet, inet) -> inet", operator = "|")
    public static Inet or(Inet left, Inet right) {
        requireSameFamily(left, right, "cannot OR inet values of different sizes");
        return new Inet(left.address().or(right.address()), left.width(), Math.max(left.prefix(), right.prefix()));
    }

    @Builtin(value = "inetpl(inet, int8) -> inet", operator = "+")
    public static Inet add(Inet value, long steps) {
        return moved(value, BigInteger.valueOf(steps));
    }

    @Builtin(value = "int8pl_inet(int8, inet) -> inet", operator = "+")
    public static Inet add(long steps, Inet value) {
        return add(value, steps);
    }

    @Builtin(value = "inetmi_int8(inet, int8) -> inet", operator = "-")
    public static Inet subtract(Inet value, long steps) {
        return moved(value, BigInteger.valueOf(steps).negate());
    }

    private static Inet moved(Inet value, BigInteger steps) {
        BigInteger address = value.address().add(steps);
        if (address.signum() < 0 || address.bitLength() > value.width()) {
            throw DataErrors.outOfRange("result is out of range");
        }
        return value.withAddress(address);
    }

    @Builtin(value = "inetmi(inet, inet)", operator = "-")
    public static long distance(Inet left, Inet right) {
        requireSameFamily(left, right, "cannot subtract inet values of different sizes");
        BigInteger distance = left.address().subtract(right.address());
        if (distance.bitLength() >= Long.SIZE) {
            throw DataErrors.outOfRange("result is out of range");
        }
        return distance.longValue();
    }
}
