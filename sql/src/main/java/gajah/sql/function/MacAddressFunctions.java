package gajah.sql.function;

import static gajah.sql.routine.Cast.Context.IMPLICIT;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Comparisons;
import gajah.sql.type.MacAddressType;

/** Hardware addresses. */
public final class MacAddressFunctions {
    private static final long LOCAL_BIT = 0x02L << 56;

    private MacAddressFunctions() {}

    @Comparisons({"macaddr_(macaddr, macaddr)", "macaddr8_(macaddr8, macaddr8)"})
    public static int compare(long left, long right) {
        return Long.compareUnsigned(left, right);
    }

    @Builtin(
            value = {"macaddr_and(macaddr, macaddr) -> macaddr", "macaddr8_and(macaddr8, macaddr8) -> macaddr8"},
            operator = "&")
    public static long and(long left, long right) {
        return left & right;
    }

    @Builtin(
            value = {"macaddr_or(macaddr, macaddr) -> macaddr", "macaddr8_or(macaddr8, macaddr8) -> macaddr8"},
            operator = "|")
    public static long or(long left, long right) {
        return left | right;
    }

    @Builtin(
            value = {"macaddr_not(macaddr) -> macaddr", "macaddr8_not(macaddr8) -> macaddr8"},
            operator = "~")
    public static long not(CallTypes types, long address) {
        return ~address & ((MacAddressType) types.result()).mask();
    }

    /** Keeps the manufacturer's three bytes. */
    @Builtin({"trunc(macaddr) -> macaddr", "trunc(macaddr8) -> macaddr8"})
    public static long manufacturer(CallTypes types, long address) {
        return address & ~(((MacAddressType) types.result()).mask() >>> 24);
    }

    @Builtin("macaddr8_set7bit(macaddr8) -> macaddr8")
    public static long setLocalBit(long address) {
        return address | LOCAL_BIT;
    }

    @Builtin(value = "macaddr8(macaddr) -> macaddr8", cast = IMPLICIT)
    public static long widen(long address) {
        return MacAddressType.widen(address);
    }

    @Builtin(value = "macaddr(macaddr8) -> macaddr", cast = IMPLICIT)
    public static long narrow(long address) {
        return MacAddressType.narrow(address);
    }
}
