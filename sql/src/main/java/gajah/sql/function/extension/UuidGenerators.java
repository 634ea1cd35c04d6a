package gajah.sql.function.extension;

import static gajah.sql.routine.Volatility.VOLATILE;

import gajah.sql.function.text.DigestFunctions;
import gajah.sql.function.time.TimestampFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.InExtension;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.time.Calendar;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.UUID;

/** The UUIDs of RFC 9562. Version 1 never shows the machine's address: its node is random, and marked as multicast. */
@InExtension("uuid-ossp")
public final class UuidGenerators {
    private static final long NAMESPACE_HIGH = 0x6BA7B810_9DAD_11D1L;
    private static final long NAMESPACE_LOW = 0x80B4_00C04FD430C8L;
    private static final long MULTICAST = 1L << 40;

    private UuidGenerators() {}

    @Builtin("uuid_nil")
    public static UUID nil() {
        return new UUID(0, 0);
    }

    private static UUID namespace(long number) {
        return new UUID(NAMESPACE_HIGH + (number << Integer.SIZE), NAMESPACE_LOW);
    }

    @Builtin("uuid_ns_dns")
    public static UUID domainNames() {
        return namespace(0);
    }

    @Builtin("uuid_ns_url")
    public static UUID urls() {
        return namespace(1);
    }

    @Builtin("uuid_ns_oid")
    public static UUID objectIdentifiers() {
        return namespace(2);
    }

    @Builtin("uuid_ns_x500")
    public static UUID distinguishedNames() {
        return namespace(4);
    }

    @Builtin(
            value = {"uuid_generate_v1", "uuid_generate_v1mc"},
            volatility = VOLATILE)
    public static UUID timeBased() {
        long ticks = (TimestampFunctions.clock() - Calendar.timestamp(Calendar.days(1582, 10, 15), 0)) * 10;
        long high = ticks << 32 | (ticks >>> 16 & 0xFFFF_0000L) | ticks >>> 48;
        return marked(high, random().getLeastSignificantBits() | MULTICAST, 1);
    }

    @Builtin("uuid_generate_v3(namespace uuid, name text)")
    public static UUID byMd5(UUID namespace, byte[] name) {
        return hashed("MD5", namespace, name, 3);
    }

    @Builtin(value = "uuid_generate_v4", volatility = VOLATILE)
    public static UUID random() {
        return UUID.randomUUID();
    }

    @Builtin("uuid_generate_v5(namespace uuid, name text)")
    public static UUID bySha1(UUID namespace, byte[] name) {
        return hashed("SHA-1", namespace, name, 5);
    }

    private static UUID hashed(String algorithm, UUID namespace, byte[] name, int version) {
        ByteSink input = new ByteSink();
        Types.UUID.send(Values.ofBoxed(namespace), 0, input);
        byte[] hash =
                DigestFunctions.algorithm(algorithm).digest(input.put(name).toByteArray());
        return marked(Bytes.getLongBigEndian(hash, 0), Bytes.getLongBigEndian(hash, Long.BYTES), version);
    }

    private static UUID marked(long high, long low, long version) {
        return new UUID((high & ~0xF000L) | version << 12, (low << 2 >>> 2) | Long.MIN_VALUE);
    }
}
