package gajah.sql.function;

import static gajah.sql.routine.Volatility.IMMUTABLE;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Cast;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** The types' own input, output and send functions, which base types are built on. */
public final class InputOutputFunctions {
    private InputOutputFunctions() {}

    @Builtin(
            value = {
                "namein(cstring) -> name #34",
                "int2in(cstring) -> int2 #38",
                "int2vectorin(cstring) -> int2vector #40",
                "int4in(cstring) -> int4 #42",
                "textin(cstring) -> text #46",
                "tidin(cstring) -> tid #48",
                "xidin(cstring) -> xid #50",
                "cidin(cstring) -> cid #52",
                "oidvectorin(cstring) -> oidvector #54",
                "point_in(cstring) -> point #117",
                "float4in(cstring) -> float4 #200",
                "float8in(cstring) -> float8 #214",
                "json_in(cstring) -> json #321",
                "int8in(cstring) -> int8 #460",
                "inet_in(cstring) -> inet #910",
                "macaddr_in(cstring) -> macaddr #436",
                "macaddr8_in(cstring) -> macaddr8 #4110",
                "boolin(cstring) -> bool #1242",
                "byteain(cstring) -> bytea #1244",
                "charin(cstring) -> char #1245",
                "cidr_in(cstring) -> cidr #1267",
                "oidin(cstring) -> oid #1798",
                "cstring_in(cstring) -> cstring #2292",
                "cstring_out(cstring) -> cstring #2293",
                "void_in(cstring) -> void #2298",
                "cstring_send(cstring) -> bytea #2501",
                "txid_snapshot_in(cstring) -> txid_snapshot #2939",
                "uuid_in(cstring) -> uuid #2952",
                "pg_lsn_in(cstring) -> pg_lsn #3229",
                "jsonb_in(cstring) -> jsonb #3806",
                "jsonpath_in(cstring) -> jsonpath #4001",
                "pg_snapshot_in(cstring) -> pg_snapshot #5055",
                "xid8in(cstring) -> xid8 #5070"
            },
            volatility = IMMUTABLE)
    @Builtin({
        "regprocin(cstring) -> regproc #44",
        "cash_in(cstring) -> money #886",
        "date_in(cstring) -> date #1084",
        "regprocedurein(cstring) -> regprocedure #2212",
        "regoperin(cstring) -> regoper #2214",
        "regoperatorin(cstring) -> regoperator #2216",
        "regclassin(cstring) -> regclass #2218",
        "regtypein(cstring) -> regtype #2220",
        "regnamespacein(cstring) -> regnamespace #4084",
        "regrolein(cstring) -> regrole #4098",
        "regcollationin(cstring) -> regcollation #4193"
    })
    public static Object read(Environment environment, CallTypes types, String text) {
        return read(environment, types, text, 0, Type.NO_TYPMOD);
    }

    @Builtin(
            value = {
                "bpcharin(cstring, oid, int4) -> bpchar #1044",
                "varcharin(cstring, oid, int4) -> varchar #1046",
                "bit_in(cstring, oid, int4) -> bit #1564",
                "varbit_in(cstring, oid, int4) -> varbit #1579",
                "numeric_in(cstring, oid, int4) -> numeric #1701"
            },
            volatility = IMMUTABLE)
    @Builtin({
        "time_in(cstring, oid, int4) -> time #1143",
        "timestamptz_in(cstring, oid, int4) -> timestamptz #1150",
        "interval_in(cstring, oid, int4) -> interval #1160",
        "timestamp_in(cstring, oid, int4) -> timestamp #1312",
        "timetz_in(cstring, oid, int4) -> timetz #1350"
    })
    public static Object read(Environment environment, CallTypes types, String text, int elementOid, int typmod) {
        return types.result().parseBoxed(text, typmod, environment);
    }

    @Builtin(
            value = {
                "byteaout(bytea) -> cstring #31",
                "charout(char) -> cstring #33",
                "nameout(name) -> cstring #35",
                "int2out(int2) -> cstring #39",
                "int2vectorout(int2vector) -> cstring #41",
                "int4out(int4) -> cstring #43",
                "textout(text) -> cstring #47",
                "tidout(tid) -> cstring #49",
                "xidout(xid) -> cstring #51",
                "cidout(cid) -> cstring #53",
                "oidvectorout(oidvector) -> cstring #55",
                "point_out(point) -> cstring #118",
                "float4out(float4) -> cstring #201",
                "float8out(float8) -> cstring #215",
                "json_out(json) -> cstring #322",
                "int8out(int8) -> cstring #461",
                "inet_out(inet) -> cstring #911",
                "bpcharout(bpchar) -> cstring #1045",
                "varcharout(varchar) -> cstring #1047",
                "macaddr_out(macaddr) -> cstring #437",
                "macaddr8_out(macaddr8) -> cstring #4111",
                "boolout(bool) -> cstring #1243",
                "cidr_out(cidr) -> cstring #1427",
                "bit_out(bit) -> cstring #1565",
                "varbit_out(varbit) -> cstring #1580",
                "numeric_out(numeric) -> cstring #1702",
                "oidout(oid) -> cstring #1799",
                "void_out(void) -> cstring #2299",
                "txid_snapshot_out(txid_snapshot) -> cstring #2940",
                "uuid_out(uuid) -> cstring #2953",
                "pg_lsn_out(pg_lsn) -> cstring #3230",
                "jsonb_out(jsonb) -> cstring #3804",
                "jsonpath_out(jsonpath) -> cstring #4003",
                "pg_snapshot_out(pg_snapshot) -> cstring #5056",
                "xid8out(xid8) -> cstring #5081"
            },
            volatility = IMMUTABLE)
    @Builtin({
        "regprocout(regproc) -> cstring #45",
        "array_out(anyarray) -> cstring #751",
        "cash_out(money) -> cstring #887",
        "date_out(date) -> cstring #1085",
        "time_out(time) -> cstring #1144",
        "timestamptz_out(timestamptz) -> cstring #1151",
        "interval_out(interval) -> cstring #1161",
        "timestamp_out(timestamp) -> cstring #1313",
        "timetz_out(timetz) -> cstring #1351",
        "regprocedureout(regprocedure) -> cstring #2213",
        "regoperout(regoper) -> cstring #2215",
        "regoperatorout(regoperator) -> cstring #2217",
        "regclassout(regclass) -> cstring #2219",
        "regtypeout(regtype) -> cstring #2221",
        "record_out(record) -> cstring #2291",
        "enum_out(anyenum) -> cstring #3507",
        "range_out(anyrange) -> cstring #3835",
        "regnamespaceout(regnamespace) -> cstring #4085",
        "regroleout(regrole) -> cstring #4092",
        "regcollationout(regcollation) -> cstring #4194",
        "multirange_out(anymultirange) -> cstring #4232"
    })
    public static String write(Environment environment, CallTypes types, Object value) {
        return types.argument(0).formatBoxed(value, environment);
    }

    @Builtin({
        "json_send(json) -> bytea #324",
        "array_send(anyarray) -> bytea #2401",
        "record_send(record) -> bytea #2403",
        "int2send(int2) -> bytea #2405",
        "int4send(int4) -> bytea #2407",
        "int8send(int8) -> bytea #2409",
        "int2vectorsend(int2vector) -> bytea #2411",
        "byteasend(bytea) -> bytea #2413",
        "textsend(text) -> bytea #2415",
        "oidsend(oid) -> bytea #2419",
        "oidvectorsend(oidvector) -> bytea #2421",
        "namesend(name) -> bytea #2423",
        "float4send(float4) -> bytea #2425",
        "float8send(float8) -> bytea #2427",
        "point_send(point) -> bytea #2429",
        "bpcharsend(bpchar) -> bytea #2431",
        "varcharsend(varchar) -> bytea #2433",
        "charsend(char) -> bytea #2435",
        "macaddr_send(macaddr) -> bytea #2495",
        "macaddr8_send(macaddr8) -> bytea #3447",
        "boolsend(bool) -> bytea #2437",
        "tidsend(tid) -> bytea #2439",
        "xidsend(xid) -> bytea #2441",
        "cidsend(cid) -> bytea #2443",
        "regprocsend(regproc) -> bytea #2445",
        "regproceduresend(regprocedure) -> bytea #2447",
        "regopersend(regoper) -> bytea #2449",
        "regoperatorsend(regoperator) -> bytea #2451",
        "regclasssend(regclass) -> bytea #2453",
        "regtypesend(regtype) -> bytea #2455",
        "bit_send(bit) -> bytea #2457",
        "varbit_send(varbit) -> bytea #2459",
        "numeric_send(numeric) -> bytea #2461",
        "date_send(date) -> bytea #2469",
        "time_send(time) -> bytea #2471",
        "timetz_send(timetz) -> bytea #2473",
        "timestamp_send(timestamp) -> bytea #2475",
        "timestamptz_send(timestamptz) -> bytea #2477",
        "interval_send(interval) -> bytea #2479",
        "cash_send(money) -> bytea #2493",
        "inet_send(inet) -> bytea #2497",
        "cidr_send(cidr) -> bytea #2499",
        "txid_snapshot_send(txid_snapshot) -> bytea #2942",
        "uuid_send(uuid) -> bytea #2962",
        "void_send(void) -> bytea #3121",
        "pg_lsn_send(pg_lsn) -> bytea #3239",
        "enum_send(anyenum) -> bytea #3533",
        "jsonb_send(jsonb) -> bytea #3803",
        "range_send(anyrange) -> bytea #3837",
        "jsonpath_send(jsonpath) -> bytea #4004",
        "regnamespacesend(regnamespace) -> bytea #4088",
        "regrolesend(regrole) -> bytea #4095",
        "regcollationsend(regcollation) -> bytea #4197",
        "tsvectorsend(tsvector) -> bytea #3638",
        "tsquerysend(tsquery) -> bytea #3640",
        "multirange_send(anymultirange) -> bytea #4234",
        "pg_snapshot_send(pg_snapshot) -> bytea #5058",
        "xid8send(xid8) -> bytea #5083"
    })
    @Builtin(
            value = {"bytea(int2) -> bytea", "bytea(int4) -> bytea", "bytea(int8) -> bytea"},
            cast = Cast.Context.EXPLICIT)
    public static byte[] send(CallTypes types, Object value) {
        ByteSink out = new ByteSink();
        types.argument(0).send(Values.ofBoxed(value), 0, out);
        return out.toByteArray();
    }

    @Builtin({"varchartypmodin(cstring[]) #2915", "bpchartypmodin(cstring[]) #2913"})
    public static int readLength(ArrayValue modifiers) {
        return Types.VARCHAR.typmod(integers(modifiers));
    }

    @Builtin("numerictypmodin(cstring[]) #2917")
    public static int readPrecision(ArrayValue modifiers) {
        return Types.NUMERIC.typmod(integers(modifiers));
    }

    private static int[] integers(ArrayValue modifiers) {
        int[] values = new int[modifiers.size()];
        for (int i = 0; i < values.length; i++) {
            if (!(modifiers.boxed(i) instanceof byte[] text)) {
                throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "typmod array must not contain nulls");
            }
            try {
                values[i] = Integer.parseInt(Utf8.decode(text).strip());
            } catch (NumberFormatException e) {
                throw DataErrors.invalidText("integer", Utf8.decode(text));
            }
        }
        return values;
    }

    @Builtin({"varchartypmodout(int4) -> cstring #2916", "bpchartypmodout(int4) -> cstring #2914"})
    public static String writeLength(int typmod) {
        return Types.VARCHAR
                .displayName(typmod)
                .substring(Types.VARCHAR.displayName().length());
    }

    @Builtin("numerictypmodout(int4) -> cstring #2918")
    public static String writePrecision(int typmod) {
        return Types.NUMERIC
                .displayName(typmod)
                .substring(Types.NUMERIC.displayName().length());
    }
    /** What a cast WITHOUT FUNCTION does between types that are stored alike but held differently. */
    @Builtin("reinterpret(any) -> anyelement")
    public static @Nullable Object reinterpret(CallTypes types, Object value) {
        ByteSink stored = new ByteSink();
        Values slot = Values.ofBoxed(value);
        types.argument(0).store(slot, 0, stored);
        if (!types.result().byValue() || stored.length() != types.result().storedLength()) {
            throw DataErrors.invalidParameter("source and target data types are not physically compatible");
        }
        types.result().load(stored.array(), 0, stored.length(), slot, 0);
        return slot.boxed(0, types.result());
    }
}
