package gajah.sql.function;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Bound;
import gajah.sql.type.Collation;
import gajah.sql.type.Inet;
import gajah.sql.type.MacAddressType;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.RangeType;
import gajah.sql.type.Ranges;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.ZonedTimeType;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.number.NumericWire;
import gajah.sql.type.time.Calendar;
import gajah.sql.type.time.Interval;
import gajah.sql.type.time.ZonedTimes;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's seeded hash of a value of any type. Hash partitions depend on it, so it must never change, and a dump of
 * PostgreSQL's partitions loads into the same ones here. Enums and jsonb have hashes of Gajah's own.
 */
public final class ValueHashes {

    private ValueHashes() {}

    /** With a seed of 0, the low half is the hash that takes no seed. */
    public static long of(Type declared, @Nullable Object boxed, long seed) {
        Collation collation = declared.collation();
        Type type = collation == null || collation.isDeterministic()
                ? declared.baseType().bare()
                : declared.baseType();
        return switch (boxed) {
            case null -> 0;
            case Long value when type.category() != TypeCategory.ENUM -> ofLong(type, value, seed);
            case byte[] bytes when type == Types.BPCHAR -> HashFunctions.ofBytes(unpadded(bytes), seed);
            case byte[] bytes when isPlainBytes(type) -> HashFunctions.ofBytes(bytes, seed);
            case Numeric value -> ofNumeric(value, seed);
            case Interval value ->
                HashFunctions.ofInteger(
                        ((long) value.months() * Interval.DAYS_PER_MONTH + value.days()) * Calendar.MICROS_PER_DAY
                                + value.micros(),
                        seed);
            case Inet value -> ofInet(value, seed);
            case ArrayValue array -> {
                long hash = 1;
                for (int n = 0; n < array.size(); n++) {
                    hash = 31 * hash + of(array.elementType(), array.boxed(n), seed);
                }
                yield hash;
            }
            case RecordValue row -> {
                long hash = 0;
                for (int n = 0; n < row.size(); n++) {
                    hash = 31 * hash + of(row.types().get(n), row.boxed(n), seed);
                }
                yield hash;
            }
            case Ranges ranges
            when type instanceof RangeType range ->
                ofSpan(range.subtype(), ranges.isEmpty() ? null : ranges.spans().getFirst(), seed);
            case Ranges ranges
            when type instanceof MultirangeType multirange -> {
                long hash = 1;
                for (Ranges.Span span : ranges.spans()) {
                    hash = 31 * hash + ofSpan(multirange.range().subtype(), span, seed);
                }
                yield hash;
            }
            default -> {
                type.requireOrdered();
                ByteSink key = new ByteSink();
                type.appendKey(Values.ofBoxed(boxed), 0, key);
                yield HashFunctions.ofBytes(key.toByteArray(), seed);
            }
        };
    }

    /** Whether equal values have the same bytes. */
    private static boolean isPlainBytes(Type type) {
        return type == Types.TEXT
                || type == Types.VARCHAR
                || type == Types.NAME
                || type == Types.BYTEA
                || type == Types.UUID;
    }

    private static long ofLong(Type type, long value, long seed) {
        if (type == Types.FLOAT4 || type == Types.FLOAT8) {
            double number = Double.longBitsToDouble(value);
            return number == 0
                    ? seed
                    : HashFunctions.ofBytes(
                            new ByteSink()
                                    .putLong(Double.doubleToLongBits(number))
                                    .toByteArray(),
                            seed);
        }
        if (type instanceof MacAddressType || type == Types.TID) {
            return HashFunctions.ofBytes(inMemory(type, value), seed);
        }
        if (type instanceof ZonedTimeType) {
            return HashFunctions.ofInteger(ZonedTimes.time(value), seed)
                    ^ HashFunctions.ofInteger(-ZonedTimes.offset(value), seed);
        }
        return HashFunctions.ofInteger(type == Types.CHAR ? (byte) value : value, seed);
    }

    /** The bytes that are sent, except that a tid is three little-endian halves. */
    private static byte[] inMemory(Type type, long value) {
        ByteSink sent = new ByteSink();
        type.send(Values.ofBoxed(value), 0, sent);
        byte[] bytes = sent.toByteArray();
        return type == Types.TID ? new byte[] {bytes[1], bytes[0], bytes[3], bytes[2], bytes[5], bytes[4]} : bytes;
    }

    private static byte[] unpadded(byte[] text) {
        int length = text.length;
        while (length > 0 && text[length - 1] == ' ') {
            length--;
        }
        return Arrays.copyOf(text, length);
    }

    /** Of the digits in base 10,000 without the zeros at either end, and of the first one's weight. */
    private static long ofNumeric(Numeric value, long seed) {
        if (!value.isFinite() || value.signum() == 0) {
            return value.isFinite() ? seed - 1 : seed;
        }
        // The binary form has them, after a header of four shorts: a count, the weight, the sign and the scale.
        ByteSink sent = new ByteSink();
        NumericWire.send(value, sent);
        byte[] digits = new byte[sent.length() - Long.BYTES];
        for (int at = 0; at < digits.length; at++) {
            digits[at] = sent.array()[Long.BYTES + (at ^ 1)];
        }
        return HashFunctions.ofBytes(digits, seed) ^ Bytes.getShortBigEndian(sent.array(), Short.BYTES);
    }

    private static long ofInet(Inet value, long seed) {
        ByteSink bytes = new ByteSink().put(value.width() == Inet.V4 ? 2 : 3).put(value.prefix());
        for (int shift = value.width() - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            bytes.put(value.address().shiftRight(shift).intValue());
        }
        return HashFunctions.ofBytes(bytes.toByteArray(), seed);
    }

    private static long ofSpan(Type subtype, Ranges.@Nullable Span span, long seed) {
        int flags = span == null ? 1 : flags(span.lower()) | flags(span.upper()) << 1;
        long hash = HashFunctions.ofInteger(flags, seed)
                ^ of(subtype, span == null ? null : span.lower().boxed(), seed);
        long rotated = (long) Integer.rotateLeft((int) (hash >>> Integer.SIZE), 1) << Integer.SIZE
                | Integer.toUnsignedLong(Integer.rotateLeft((int) hash, 1));
        return rotated ^ of(subtype, span == null ? null : span.upper().boxed(), seed);
    }

    private static int flags(Bound lower) {
        return (lower.isInclusive() ? 2 : 0) | (lower.isInfinite() ? 8 : 0);
    }

    @Builtin({
        "hash_array(anyarray) -> int4",
        "hash_record(record) -> int4",
        "hash_range(anyrange) -> int4",
        "hash_multirange(anymultirange) -> int4",
        "hash_numeric(numeric) -> int4",
        "hashbpchar(bpchar) -> int4",
        "hashinet(inet) -> int4",
        "interval_hash(interval) -> int4",
        "uuid_hash(uuid) -> int4",
        "hashoidvector(oidvector) -> int4"
    })
    public static int ofObject(CallTypes types, Object value) {
        return (int) of(types.argument(0), value, 0);
    }

    @Builtin({
        "hash_array_extended(anyarray, int8)",
        "hash_record_extended(record, int8)",
        "hash_range_extended(anyrange, int8)",
        "hash_multirange_extended(anymultirange, int8)",
        "hash_numeric_extended(numeric, int8)",
        "hashbpcharextended(bpchar, int8)",
        "hashinetextended(inet, int8)",
        "interval_hash_extended(interval, int8)",
        "uuid_hash_extended(uuid, int8)",
        "jsonb_hash_extended(jsonb, int8)",
        "hashoidvectorextended(oidvector, int8)"
    })
    public static long ofObject(CallTypes types, Object value, long seed) {
        return of(types.argument(0), value, seed);
    }

    @Builtin({
        "hashbool(bool)",
        "hashchar(char)",
        "hashoid(oid)",
        "hashdate(date)",
        "hashenum(anyenum)",
        "time_hash(time)",
        "timetz_hash(timetz)",
        "timestamp_hash(timestamp)",
        "timestamptz_hash(timestamptz)",
        "pg_lsn_hash(pg_lsn)",
        "hashtid(tid)",
        "hashxid(xid)",
        "hashxid8(xid8)",
        "hashcid(cid)",
        "hashmacaddr(macaddr)",
        "hashmacaddr8(macaddr8)"
    })
    public static int ofScalar(CallTypes types, long value) {
        return (int) ofScalar(types, value, 0);
    }

    @Builtin({
        "hashboolextended(bool, int8)",
        "hashcharextended(char, int8)",
        "hashoidextended(oid, int8)",
        "hashdateextended(date, int8)",
        "hashenumextended(anyenum, int8)",
        "time_hash_extended(time, int8)",
        "timetz_hash_extended(timetz, int8)",
        "timestamp_hash_extended(timestamp, int8)",
        "timestamptz_hash_extended(timestamptz, int8)",
        "pg_lsn_hash_extended(pg_lsn, int8)",
        "hashtidextended(tid, int8)",
        "hashxidextended(xid, int8)",
        "hashxid8extended(xid8, int8)",
        "hashcidextended(cid, int8)",
        "hashmacaddrextended(macaddr, int8)",
        "hashmacaddr8extended(macaddr8, int8)"
    })
    public static long ofScalar(CallTypes types, long value, long seed) {
        return of(types.argument(0), value, seed);
    }

    @Builtin({"hashfloat4(float4)", "hashfloat8"})
    public static int ofFloat(double value) {
        return (int) ofFloat(value, 0);
    }

    @Builtin({"hashfloat4extended(float4, int8)", "hashfloat8extended"})
    public static long ofFloat(double value, long seed) {
        return ofLong(Types.FLOAT8, Double.doubleToLongBits(value), seed);
    }
}
