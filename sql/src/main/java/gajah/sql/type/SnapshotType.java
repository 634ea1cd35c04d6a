package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** pg_snapshot and txid_snapshot, written {@code xmin:xmax:running,running}. They have no order. */
final class SnapshotType extends ObjectType<SnapshotValue> {
    SnapshotType(TypeIdentity identity) {
        super(SnapshotValue.class, identity, TypeCategory.USER, -1);
    }

    @Override
    SnapshotValue parse(String text, int typmod, Environment environment) {
        String[] parts = text.split(":", -1);
        SnapshotValue value = null;
        try {
            if (parts.length == 3) {
                List<Long> running = new ArrayList<>();
                for (String id : parts[2].isEmpty() ? new String[0] : parts[2].split(",", -1)) {
                    running.add(Long.parseUnsignedLong(id));
                }
                value = validOrNull(Long.parseUnsignedLong(parts[0]), Long.parseUnsignedLong(parts[1]), running);
            }
        } catch (NumberFormatException e) {
            throw DataErrors.invalidText("pg_snapshot", text);
        }
        if (value == null) {
            throw DataErrors.invalidText("pg_snapshot", text);
        }
        return value;
    }

    /** PostgreSQL takes an id whose low half is zero for no id at all. */
    private static @Nullable SnapshotValue validOrNull(long xmin, long xmax, List<Long> running) {
        if ((int) xmin == 0 || (int) xmax == 0 || Long.compareUnsigned(xmin, xmax) > 0) {
            return null;
        }
        long least = xmin;
        for (long id : running) {
            if (Long.compareUnsigned(id, least) < 0 || Long.compareUnsigned(id, xmax) >= 0) {
                return null;
            }
            least = id;
        }
        return new SnapshotValue(xmin, xmax, List.copyOf(new LinkedHashSet<>(running)));
    }

    @Override
    void format(SnapshotValue value, Environment environment, ByteSink out) {
        StringJoiner text = new StringJoiner(
                ",", Long.toUnsignedString(value.xmin()) + ":" + Long.toUnsignedString(value.xmax()) + ":", "");
        value.running().forEach(id -> text.add(Long.toUnsignedString(id)));
        out.putUtf8(text.toString());
    }

    @Override
    SnapshotValue receive(ByteReader in, int typmod) {
        int count = in.nextInt();
        long xmin = in.nextLong();
        long xmax = in.nextLong();
        List<Long> running = new ArrayList<>();
        while (running.size() < count) {
            running.add(in.nextLong());
        }
        SnapshotValue value = count < 0 ? null : validOrNull(xmin, xmax, running);
        if (value == null) {
            throw DataErrors.invalidBinary("invalid external pg_snapshot data");
        }
        return value;
    }

    @Override
    void send(SnapshotValue value, ByteSink out) {
        out.putIntBigEndian(value.running().size())
                .putLongBigEndian(value.xmin())
                .putLongBigEndian(value.xmax());
        value.running().forEach(out::putLongBigEndian);
    }

    @Override
    public boolean isOrdered() {
        return false;
    }

    @Override
    int compare(SnapshotValue left, SnapshotValue right) {
        throw unordered();
    }

    @Override
    void appendKey(SnapshotValue value, ByteSink out) {
        throw unordered();
    }
}
