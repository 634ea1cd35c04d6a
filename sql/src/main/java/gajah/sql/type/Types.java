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
    public static final Type BOOL = new BooleanType();
    public static final Type BYTEA = new ByteaType();
    public static final Type CHAR = new SingleByteType();
    public static final Type NAME = new NameType();
    public static final Type INT8 = new IntegerType(20, 1016, "int8", "bigint", 8);
    public static final Type INT2 = new IntegerType(21, 1005, "int2", "smallint", 2);
    public static final Type INT4 = new IntegerType(23, 1007, "int4", "integer", 4);
    public static final Type TEXT = new TextType(25, 1009, "text", "text", TypeCategory.STRING);
    public static final Type OID = new UnsignedType(26, 1028, "oid", TypeCategory.NUMERIC, 4);
    public static final Type TID = new TidType();
    public static final Type XID = new UnsignedType(28, 1011, "xid", TypeCategory.USER, 4);
    public static final Type CID = new UnsignedType(29, 1012, "cid", TypeCategory.USER, 4);
    public static final Type FLOAT4 = new FloatType(700, 1021, "float4", "real", 4);
    public static final Type FLOAT8 = new FloatType(701, 1022, "float8", "double precision", 8);
    public static final Type UNKNOWN = new TextType(705, 0, "unknown", "unknown", TypeCategory.UNKNOWN);
    public static final Type BPCHAR = new CharacterType(1042, 1014, "bpchar", "character", true);
    public static final Type REFCURSOR = new TextType(1790, 2201, "refcursor", "refcursor", TypeCategory.USER);
    public static final Type VARCHAR = new CharacterType(1043, 1015, "varchar", "character varying", false);
    public static final Type DATE = new DateType();
    public static final Type TIME = new TimeType();
    public static final Type TIMESTAMP = new TimestampType(1114, 1115, "timestamp", false);
    public static final Type TIMESTAMPTZ = new TimestampType(1184, 1185, "timestamptz", true);
    public static final Type INTERVAL = new IntervalType();
    public static final Type NUMERIC = new NumericType();
    public static final Type REGCLASS = new AliasType(2205, 2210, "regclass");
    public static final Type REGTYPE = new AliasType(2206, 2211, "regtype");
    public static final Type REGPROC = new AliasType(24, 1008, "regproc");
    public static final Type REGPROCEDURE = new AliasType(2202, 2207, "regprocedure");
    public static final Type REGOPER = new AliasType(2203, 2208, "regoper");
    public static final Type REGOPERATOR = new AliasType(2204, 2209, "regoperator");
    public static final Type REGNAMESPACE = new AliasType(4089, 4090, "regnamespace");
    public static final Type REGROLE = new AliasType(4096, 4097, "regrole");
    public static final Type REGCOLLATION = new AliasType(4191, 4192, "regcollation");
    public static final Type INT2VECTOR = new VectorType(22, 1006, "int2vector", INT2);
    public static final Type OIDVECTOR = new VectorType(30, 1013, "oidvector", OID);
    public static final Type PG_NODE_TREE = new NodeTreeType();
    public static final Type ACLITEM = new AclItemType();
    public static final Type PG_SNAPSHOT = new SnapshotType(TypeIdentity.builtin(5038, 5039, "pg_snapshot"));
    public static final Type TXID_SNAPSHOT = new SnapshotType(TypeIdentity.builtin(2970, 2949, "txid_snapshot"));
    public static final Type CSTRING = new TextType(2275, 1263, "cstring", "cstring", TypeCategory.PSEUDO);
    public static final Type INTERNAL = new PseudoType(2281, 0, "internal", true);
    public static final Type TIMETZ = new ZonedTimeType();
    public static final Type BIT = new BitType(TypeIdentity.builtin(1560, 1561, "bit"), false);
    public static final Type VARBIT = new BitType(new TypeIdentity(1562, 1563, "varbit", "bit varying"), true);
    public static final Type MONEY = new MoneyType();
    public static final Type INET = new InetType(TypeIdentity.builtin(869, 1041, "inet"), false);
    public static final Type CIDR = new InetType(TypeIdentity.builtin(650, 651, "cidr"), true);
    public static final Type MACADDR = new MacAddressType(829, 1040, "macaddr", 6);
    public static final Type MACADDR8 = new MacAddressType(774, 775, "macaddr8", 8);
    public static final Type POINT = new PointType();
    public static final RangeType INT4RANGE = range("int4", 3904, 4451, 6150, INT4, 3914, 3922);
    public static final Type INT4MULTIRANGE = INT4RANGE.multirange();
    public static final RangeType INT8RANGE = range("int8", 3926, 4536, 6157, INT8, 3928, 3923);
    public static final Type INT8MULTIRANGE = INT8RANGE.multirange();
    public static final RangeType NUMRANGE = range("num", 3906, 4532, 6151, NUMERIC, 0, 3924);
    public static final Type NUMMULTIRANGE = NUMRANGE.multirange();
    public static final RangeType DATERANGE = range("date", 3912, 4535, 6155, DATE, 3915, 3925);
    public static final Type DATEMULTIRANGE = DATERANGE.multirange();
    public static final RangeType TSRANGE = range("ts", 3908, 4533, 6152, TIMESTAMP, 0, 3929);
    public static final Type TSMULTIRANGE = TSRANGE.multirange();
    public static final RangeType TSTZRANGE = range("tstz", 3910, 4534, 6153, TIMESTAMPTZ, 0, 3930);
    public static final Type TSTZMULTIRANGE = TSTZRANGE.multirange();
    public static final Type JSON = new JsonType();
    public static final Type JSONB = new JsonbType();
    public static final Type JSONPATH = new JsonPathType();
    public static final Type TSVECTOR = new TsVectorType();
    public static final Type TSQUERY = new TsQueryType();
    public static final Type REGCONFIG = new AliasType(3734, 3735, "regconfig");
    public static final Type REGDICTIONARY = new AliasType(3769, 3770, "regdictionary");
    public static final Type RECORD = new RecordType();
    public static final Type ANY = new PseudoType(2276, 0, "any", true);
    public static final Type VOID = new VoidType();
    public static final Type TRIGGER = new PseudoType(2279, 0, "trigger", true);
    public static final Type EVENT_TRIGGER = new PseudoType(3838, 0, "event_trigger", true);
    public static final Type PG_DDL_COMMAND = new PseudoType(32, 0, "pg_ddl_command", true);
    public static final Type UUID = new UuidType();
    public static final Type PG_LSN = new LsnType();
    public static final Type XID8 = new UnsignedType(5069, 271, "xid8", TypeCategory.USER, 8);
    public static final Type ANYARRAY = new PseudoType(2277, 0, "anyarray", false);
    public static final Type ANYELEMENT = new PseudoType(2283, 0, "anyelement", false);
    public static final Type ANYNONARRAY = new PseudoType(2776, 0, "anynonarray", false);
    public static final Type ANYRANGE = new PseudoType(3831, 0, "anyrange", false);
    public static final Type ANYMULTIRANGE = new PseudoType(4537, 0, "anymultirange", false);
    public static final Type ANYCOMPATIBLERANGE = new PseudoType(5080, 0, "anycompatiblerange", false);
    public static final Type ANYCOMPATIBLEMULTIRANGE = new PseudoType(4538, 0, "anycompatiblemultirange", false);
    public static final Type ANYENUM = new PseudoType(3500, 0, "anyenum", false);
    public static final Type ANYCOMPATIBLE = new PseudoType(5077, 0, "anycompatible", false);
    public static final Type ANYCOMPATIBLEARRAY = new PseudoType(5078, 0, "anycompatiblearray", false);
    public static final Type ANYCOMPATIBLENONARRAY = new PseudoType(5079, 0, "anycompatiblenonarray", false);

    /**
     * Of the extension citext: only a catalog that has installed it knows it by name, and it is not in {@link #all}.
     */
    public static final Type CITEXT = new CaseInsensitiveTextType();

    public static final Type HSTORE = new HstoreType();

    private static final List<Type> ALL = withArrays(
            BOOL,
            BYTEA,
            CHAR,
            NAME,
            INT8,
            INT2,
            INT4,
            TEXT,
            REFCURSOR,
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
            TIMETZ,
            BIT,
            VARBIT,
            MONEY,
            INET,
            CIDR,
            MACADDR,
            MACADDR8,
            POINT,
            JSON,
            JSONB,
            JSONPATH,
            TSVECTOR,
            TSQUERY,
            REGCONFIG,
            REGDICTIONARY,
            INT4RANGE,
            INT4MULTIRANGE,
            INT8RANGE,
            INT8MULTIRANGE,
            NUMRANGE,
            NUMMULTIRANGE,
            DATERANGE,
            DATEMULTIRANGE,
            TSRANGE,
            TSMULTIRANGE,
            TSTZRANGE,
            TSTZMULTIRANGE,
            ANYRANGE,
            ANYMULTIRANGE,
            ANYCOMPATIBLERANGE,
            ANYCOMPATIBLEMULTIRANGE,
            REGCLASS,
            REGTYPE,
            REGPROC,
            REGPROCEDURE,
            REGOPER,
            REGOPERATOR,
            REGNAMESPACE,
            REGROLE,
            REGCOLLATION,
            INT2VECTOR,
            OIDVECTOR,
            PG_NODE_TREE,
            ACLITEM,
            PG_SNAPSHOT,
            TXID_SNAPSHOT,
            CSTRING,
            INTERNAL,
            RECORD,
            ANY,
            VOID,
            TRIGGER,
            EVENT_TRIGGER,
            PG_DDL_COMMAND,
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
        for (Type type : withArrays(CITEXT, HSTORE)) {
            BY_OID.put(type.oid(), type);
        }
    }

    private Types() {}

    private static RangeType range(
            String prefix,
            int oid,
            int multirangeOid,
            int multirangeArrayOid,
            Type subtype,
            int canonicalOid,
            int differenceOid) {
        return new RangeType(
                TypeIdentity.builtin(oid, oid + 1, prefix + "range"),
                TypeIdentity.builtin(multirangeOid, multirangeArrayOid, prefix + "multirange"),
                subtype,
                new RangeType.Traits(canonicalOid, differenceOid));
    }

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

    /** Whether it is a composite type, a domain over one, or {@code record}. */
    public static boolean isRow(Type type) {
        return type == RECORD || type.baseType() instanceof CompositeType;
    }

    /** Whether it is {@code anyarray} or {@code anycompatiblearray}. */
    public static boolean isAnyArray(Type type) {
        return type == ANYARRAY || type == ANYCOMPATIBLEARRAY;
    }
}
