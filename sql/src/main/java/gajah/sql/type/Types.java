package gajah.sql.type;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The built-in types, with PostgreSQL's OIDs. A constant is named as its type is in {@code pg_type}. */
public final class Types {
    public static final Type BOOL = new PseudoType(16, 1000, "bool", "boolean", 'B', 1, true);
    public static final Type BYTEA = new PseudoType(17, 1001, "bytea", "bytea", 'U', -1, false);
    public static final Type CHAR = new PseudoType(18, 1002, "char", "\"char\"", 'Z', 1, true);
    public static final Type NAME = new PseudoType(19, 1003, "name", "name", 'S', -1, false);
    public static final Type INT8 = new PseudoType(20, 1016, "int8", "bigint", 'N', 8, true);
    public static final Type INT2 = new PseudoType(21, 1005, "int2", "smallint", 'N', 2, true);
    public static final Type INT4 = new PseudoType(23, 1007, "int4", "integer", 'N', 4, true);
    public static final Type TEXT = new PseudoType(25, 1009, "text", "text", 'S', -1, false);
    public static final Type OID = new PseudoType(26, 1028, "oid", "oid", 'N', 4, true);
    public static final Type TID = new PseudoType(27, 1010, "tid", "tid", 'U', 8, true);
    public static final Type XID = new PseudoType(28, 1011, "xid", "xid", 'U', 4, true);
    public static final Type CID = new PseudoType(29, 1012, "cid", "cid", 'U', 4, true);
    public static final Type FLOAT4 = new PseudoType(700, 1021, "float4", "real", 'N', 4, true);
    public static final Type FLOAT8 = new PseudoType(701, 1022, "float8", "double precision", 'N', 8, true);
    public static final Type UNKNOWN = new PseudoType(705, 0, "unknown", "unknown", 'X', -1, false);
    public static final Type BPCHAR = new PseudoType(1042, 1014, "bpchar", "character", 'S', -1, false);
    public static final Type VARCHAR = new PseudoType(1043, 1015, "varchar", "character varying", 'S', -1, false);
    public static final Type DATE = new PseudoType(1082, 1182, "date", "date", 'D', 4, true);
    public static final Type TIME = new PseudoType(1083, 1183, "time", "time", 'D', 8, true);
    public static final Type TIMESTAMP = new PseudoType(1114, 1115, "timestamp", "timestamp", 'D', 8, true);
    public static final Type TIMESTAMPTZ = new PseudoType(1184, 1185, "timestamptz", "timestamptz", 'D', 8, true);
    public static final Type INTERVAL = new PseudoType(1186, 1187, "interval", "interval", 'T', 16, false);
    public static final Type NUMERIC = new PseudoType(1700, 1231, "numeric", "numeric", 'N', -1, false);
    public static final Type REGCLASS = new PseudoType(2205, 2210, "regclass", "regclass", 'N', 4, true);
    public static final Type REGTYPE = new PseudoType(2206, 2211, "regtype", "regtype", 'N', 4, true);
    public static final Type RECORD = new PseudoType(2249, 2287, "record", "record", 'P', -1, false);
    public static final Type ANY = new PseudoType(2276, 0, "any", "any", 'P', 4, true);
    public static final Type VOID = new PseudoType(2278, 0, "void", "void", 'P', 4, true);
    public static final Type TRIGGER = new PseudoType(2279, 0, "trigger", "trigger", 'P', 4, true);
    public static final Type UUID = new PseudoType(2950, 2951, "uuid", "uuid", 'U', 16, false);
    public static final Type PG_LSN = new PseudoType(3220, 3221, "pg_lsn", "pg lsn", 'U', 8, true);
    public static final Type XID8 = new PseudoType(5069, 271, "xid8", "xid8", 'U', 8, true);
    public static final Type ANYARRAY = new PseudoType(2277, 0, "anyarray", "anyarray", 'P', -1, false);
    public static final Type ANYELEMENT = new PseudoType(2283, 0, "anyelement", "anyelement", 'P', -1, false);
    public static final Type ANYNONARRAY = new PseudoType(2776, 0, "anynonarray", "anynonarray", 'P', -1, false);
    public static final Type ANYENUM = new PseudoType(3500, 0, "anyenum", "anyenum", 'P', -1, false);
    public static final Type ANYCOMPATIBLE = new PseudoType(5077, 0, "anycompatible", "anycompatible", 'P', -1, false);
    public static final Type ANYCOMPATIBLEARRAY =
            new PseudoType(5078, 0, "anycompatiblearray", "anycompatiblearray", 'P', -1, false);
    public static final Type ANYCOMPATIBLENONARRAY =
            new PseudoType(5079, 0, "anycompatiblenonarray", "anycompatiblenonarray", 'P', -1, false);

    private static final List<Type> ALL = withArrays(
            BOOL,
            BYTEA,
            CHAR,
            NAME,
            INT8,
            INT2,
            INT4,
            TEXT,
            OID,
            TID,
            XID,
            CID,
            FLOAT4,
            FLOAT8,
            UNKNOWN,
            BPCHAR,
            VARCHAR,
            DATE,
            TIME,
            TIMESTAMP,
            TIMESTAMPTZ,
            INTERVAL,
            NUMERIC,
            REGCLASS,
            REGTYPE,
            RECORD,
            ANY,
            VOID,
            TRIGGER,
            UUID,
            PG_LSN,
            XID8,
            ANYARRAY,
            ANYELEMENT,
            ANYNONARRAY,
            ANYENUM,
            ANYCOMPATIBLE,
            ANYCOMPATIBLEARRAY,
            ANYCOMPATIBLENONARRAY);
    private static final Map<String, Type> BY_NAME = new HashMap<>();
    private static final Map<Integer, Type> BY_OID = new HashMap<>();

    static {
        for (Type type : ALL) {
            BY_NAME.put(type.name(), type);
            BY_OID.put(type.oid(), type);
        }
    }

    private Types() {}

    private static List<Type> withArrays(Type... scalars) {
        List<Type> all = new ArrayList<>();
        for (Type scalar : scalars) {
            all.add(scalar);
            Type array = scalar.arrayType();
            if (array != null) {
                all.add(array);
            }
        }
        return List.copyOf(all);
    }

    /** Array types too. */
    public static List<Type> all() {
        return ALL;
    }

    public static @Nullable Type byOid(int oid) {
        return BY_OID.get(oid);
    }

    /** By the name in {@code pg_type}: int4 or _int4, but not integer, which is the grammar's word. */
    public static @Nullable Type byName(String name) {
        return BY_NAME.get(name);
    }

    /** Fails with 42704 for a type that has no array type. */
    public static Type arrayOf(Type element) {
        Type array = element.arrayType();
        if (array == null) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_OBJECT, "could not find array type for data type " + element);
        }
        return array;
    }
}
