package gajah.sql.function;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.Values;

/** The types' orders as functions, which users' aggregates and operator classes are built on. */
public final class OrderFunctions {
    private OrderFunctions() {}

    @Builtin({
        "btboolcmp(bool, bool)",
        "btcharcmp(char, char)",
        "btnamecmp(name, name)",
        "btint2cmp(int2, int2)",
        "btint4cmp(int4, int4)",
        "btint8cmp(int8, int8)",
        "btfloat4cmp(float4, float4)",
        "btfloat8cmp(float8, float8)",
        "bttextcmp(text, text)",
        "bpcharcmp(bpchar, bpchar)",
        "byteacmp(bytea, bytea)",
        "bitcmp(bit, bit)",
        "varbitcmp(varbit, varbit)",
        "btoidcmp(oid, oid)",
        "btoidvectorcmp(oidvector, oidvector)",
        "bttidcmp(tid, tid)",
        "xid8cmp(xid8, xid8)",
        "cash_cmp(money, money)",
        "network_cmp(inet, inet)",
        "btarraycmp(anyarray, anyarray)",
        "btrecordcmp(record, record)",
        "enum_cmp(anyenum, anyenum)",
        "range_cmp(anyrange, anyrange)",
        "multirange_cmp(anymultirange, anymultirange)",
        "numeric_cmp(numeric, numeric)",
        "date_cmp(date, date)",
        "time_cmp(time, time)",
        "timetz_cmp(timetz, timetz)",
        "timestamp_cmp(timestamp, timestamp)",
        "timestamptz_cmp(timestamptz, timestamptz)",
        "interval_cmp(interval, interval)",
        "uuid_cmp(uuid, uuid)",
        "pg_lsn_cmp(pg_lsn, pg_lsn)",
        "macaddr_cmp(macaddr, macaddr)",
        "macaddr8_cmp(macaddr8, macaddr8)",
        "btint24cmp(int2, int4)",
        "btint28cmp(int2, int8)",
        "btint42cmp(int4, int2)",
        "btint48cmp(int4, int8)",
        "btint82cmp(int8, int2)",
        "btint84cmp(int8, int4)",
        "btfloat48cmp(float4, float8)",
        "btfloat84cmp(float8, float4)",
        "btnametextcmp(name, text)",
        "bttextnamecmp(text, name)",
        "bttext_pattern_cmp(text, text)",
        "btbpchar_pattern_cmp(bpchar, bpchar)"
    })
    public static int compare(CallTypes types, Object left, Object right) {
        types.argument(0).requireOrdered();
        return Integer.signum(types.argument(0).compare(Values.ofBoxed(left), 0, Values.ofBoxed(right), 0));
    }

    @Builtin({
        "int2larger(int2, int2) -> int2",
        "int4larger(int4, int4) -> int4",
        "int8larger(int8, int8) -> int8",
        "float4larger(float4, float4) -> float4",
        "float8larger(float8, float8) -> float8",
        "oidlarger(oid, oid) -> oid",
        "tidlarger(tid, tid) -> tid",
        "numeric_larger(numeric, numeric) -> numeric",
        "text_larger(text, text) -> text",
        "bpchar_larger(bpchar, bpchar) -> bpchar",
        "bytea_larger(bytea, bytea) -> bytea",
        "date_larger(date, date) -> date",
        "time_larger(time, time) -> time",
        "timetz_larger(timetz, timetz) -> timetz",
        "timestamp_larger(timestamp, timestamp) -> timestamp",
        "timestamptz_larger(timestamptz, timestamptz) -> timestamptz",
        "interval_larger(interval, interval) -> interval",
        "xid8_larger(xid8, xid8) -> xid8",
        "pg_lsn_larger(pg_lsn, pg_lsn) -> pg_lsn",
        "record_larger(record, record) -> record",
        "network_larger(inet, inet) -> inet",
        "array_larger(anyarray, anyarray) -> anyarray",
        "enum_larger(anyenum, anyenum) -> anyenum"
    })
    public static Object larger(CallTypes types, Object left, Object right) {
        return compare(types, left, right) > 0 ? left : right;
    }

    @Builtin({
        "int2smaller(int2, int2) -> int2",
        "int4smaller(int4, int4) -> int4",
        "int8smaller(int8, int8) -> int8",
        "float4smaller(float4, float4) -> float4",
        "float8smaller(float8, float8) -> float8",
        "oidsmaller(oid, oid) -> oid",
        "tidsmaller(tid, tid) -> tid",
        "numeric_smaller(numeric, numeric) -> numeric",
        "text_smaller(text, text) -> text",
        "bpchar_smaller(bpchar, bpchar) -> bpchar",
        "bytea_smaller(bytea, bytea) -> bytea",
        "date_smaller(date, date) -> date",
        "time_smaller(time, time) -> time",
        "timetz_smaller(timetz, timetz) -> timetz",
        "timestamp_smaller(timestamp, timestamp) -> timestamp",
        "timestamptz_smaller(timestamptz, timestamptz) -> timestamptz",
        "interval_smaller(interval, interval) -> interval",
        "xid8_smaller(xid8, xid8) -> xid8",
        "pg_lsn_smaller(pg_lsn, pg_lsn) -> pg_lsn",
        "record_smaller(record, record) -> record",
        "network_smaller(inet, inet) -> inet",
        "array_smaller(anyarray, anyarray) -> anyarray",
        "enum_smaller(anyenum, anyenum) -> anyenum"
    })
    public static Object smaller(CallTypes types, Object left, Object right) {
        return compare(types, left, right) < 0 ? left : right;
    }
}
