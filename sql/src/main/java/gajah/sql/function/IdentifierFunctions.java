package gajah.sql.function;

import static gajah.sql.routine.Cast.Context.ASSIGNMENT;
import static gajah.sql.routine.Cast.Context.EXPLICIT;
import static gajah.sql.routine.Cast.Context.IMPLICIT;

import gajah.sql.function.number.NumericFunctions;
import gajah.sql.routine.BinaryCasts;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.number.Numeric;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Operators and casts of the system's identifiers: oid and its aliases, xid, cid, tid and pg_lsn. */
@BinaryCasts(
        implicit = {
            "oid -> regclass",
            "regclass -> oid",
            "oid -> regtype",
            "regtype -> oid",
            "oid -> regproc",
            "regproc -> oid",
            "oid -> regprocedure",
            "regprocedure -> oid",
            "oid -> regoper",
            "regoper -> oid",
            "oid -> regoperator",
            "regoperator -> oid",
            "oid -> regnamespace",
            "regnamespace -> oid",
            "oid -> regrole",
            "regrole -> oid",
            "oid -> regconfig",
            "regconfig -> oid",
            "oid -> regdictionary",
            "regdictionary -> oid",
            "oid -> regcollation",
            "regcollation -> oid",
            "regproc -> regprocedure",
            "regprocedure -> regproc",
            "regoper -> regoperator",
            "regoperator -> regoper",
            "pg_node_tree -> text"
        })
public final class IdentifierFunctions {
    private IdentifierFunctions() {}

    @Comparisons({"oid(oid, oid)", "tid(tid, tid)", "xid8(xid8, xid8)", "pg_lsn_(pg_lsn, pg_lsn)"})
    public static int compare(long left, long right) {
        return Long.compareUnsigned(left, right);
    }

    @Builtin(
            value = {"xideq(xid, xid)", "xideqint4(xid, int4)", "cideq(cid, cid)"},
            operator = "=")
    public static boolean equal(int left, int right) {
        return left == right;
    }

    @Builtin(
            value = {"xidneq(xid, xid)", "xidneqint4(xid, int4)"},
            operator = "<>")
    public static boolean notEqual(int left, int right) {
        return left != right;
    }

    @Builtin(
            value = {
                "oid(int2) -> oid",
                "regclass(int2) -> regclass",
                "regtype(int2) -> regtype",
                "regproc(int2) -> regproc",
                "regprocedure(int2) -> regprocedure",
                "regoper(int2) -> regoper",
                "regoperator(int2) -> regoperator",
                "regnamespace(int2) -> regnamespace",
                "regrole(int2) -> regrole",
                "regcollation(int2) -> regcollation",
                "oid(int4) -> oid",
                "regclass(int4) -> regclass",
                "regtype(int4) -> regtype",
                "regproc(int4) -> regproc",
                "regprocedure(int4) -> regprocedure",
                "regoper(int4) -> regoper",
                "regoperator(int4) -> regoperator",
                "regnamespace(int4) -> regnamespace",
                "regrole(int4) -> regrole",
                "regcollation(int4) -> regcollation",
                "regconfig(int4) -> regconfig",
                "regdictionary(int4) -> regdictionary"
            },
            cast = IMPLICIT)
    @Builtin(value = "xid(xid8) -> xid", cast = EXPLICIT)
    public static long lowHalf(long value) {
        return value & 0xFFFFFFFFL;
    }

    @Builtin(
            value = {
                "oid(int8) -> oid",
                "regclass(int8) -> regclass",
                "regtype(int8) -> regtype",
                "regproc(int8) -> regproc",
                "regprocedure(int8) -> regprocedure",
                "regoper(int8) -> regoper",
                "regoperator(int8) -> regoperator",
                "regnamespace(int8) -> regnamespace",
                "regrole(int8) -> regrole",
                "regcollation(int8) -> regcollation"
            },
            cast = IMPLICIT)
    public static long toOid(long value) {
        if (value != lowHalf(value)) {
            throw DataErrors.outOfRange("OID out of range");
        }
        return value;
    }

    @Builtin(
            value = {
                "int4(oid)",
                "int4(regclass)",
                "int4(regtype)",
                "int4(regproc)",
                "int4(regprocedure)",
                "int4(regoper)",
                "int4(regoperator)",
                "int4(regnamespace)",
                "int4(regrole)",
                "int4(regcollation)",
                "int4(regconfig)",
                "int4(regdictionary)"
            },
            cast = ASSIGNMENT)
    public static int toInt4(long oid) {
        return (int) oid;
    }

    @Builtin(
            value = {
                "int8(oid)",
                "int8(regclass)",
                "int8(regtype)",
                "int8(regproc)",
                "int8(regprocedure)",
                "int8(regoper)",
                "int8(regoperator)",
                "int8(regnamespace)",
                "int8(regrole)",
                "int8(regcollation)"
            },
            cast = ASSIGNMENT)
    public static long toInt8(long oid) {
        return oid;
    }

    @Builtin(value = "pg_lsn_mi(pg_lsn, pg_lsn)", operator = "-")
    @Builtin("pg_wal_lsn_diff(pg_lsn, pg_lsn)")
    public static Numeric distance(long left, long right) {
        return unsigned(left).subtract(unsigned(right));
    }

    @Builtin(value = "pg_lsn_pli(pg_lsn, numeric) -> pg_lsn", operator = "+")
    public static long advance(long lsn, Numeric bytes) {
        return toLsn(unsigned(lsn).add(bytes));
    }

    @Builtin(value = "numeric_pl_pg_lsn(numeric, pg_lsn) -> pg_lsn", operator = "+")
    public static long advance(Numeric bytes, long lsn) {
        return advance(lsn, bytes);
    }

    @Builtin(value = "pg_lsn_mii(pg_lsn, numeric) -> pg_lsn", operator = "-")
    public static long retreat(long lsn, Numeric bytes) {
        return advance(lsn, bytes.negate());
    }

    @Builtin("pg_lsn -> pg_lsn")
    public static long toLsn(Numeric value) {
        NumericFunctions.requireFinite(value, Types.PG_LSN);
        BigInteger whole = value.round(0).toBigDecimal().toBigInteger();
        if (whole.signum() < 0 || whole.bitLength() > Long.SIZE) {
            throw DataErrors.invalidParameter("pg_lsn out of range");
        }
        return whole.longValue();
    }

    private static Numeric unsigned(long value) {
        return value >= 0 ? Numeric.of(value) : Numeric.of(new BigDecimal(Long.toUnsignedString(value)));
    }
}
