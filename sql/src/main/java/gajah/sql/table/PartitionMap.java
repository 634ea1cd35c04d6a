package gajah.sql.table;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionBound;
import gajah.sql.catalog.PartitionKey;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Tells which of a table's partitions holds a key. Partitions are numbered as they were given. Keys are the bytes of an
 * ascending index's, in which MINVALUE and MAXVALUE take the places of NULLs that sort first and last.
 */
public final class PartitionMap {
    public static final int NONE = -1;

    private final Table parent;
    private final PartitionKey key;
    private final List<Table> children;
    /** A list's values, or the starts of ranges. */
    private final NavigableMap<byte[], Integer> starts = new TreeMap<>(Arrays::compareUnsigned);

    private final byte[][] ends;
    private final Map<Integer, Map<Integer, Integer>> remaindersByModulus = new TreeMap<>();
    private int fallback = NONE;

    // Scratch space, only while the map is made.
    private final ByteSink encoded = new ByteSink();
    private final Values value = new Values(1);

    /** Fails with 42P17 if a bound is empty or conflicts with an earlier one. */
    public PartitionMap(Table parent, List<Table> children) {
        this.parent = parent;
        this.children = List.copyOf(children);
        key = Objects.requireNonNull(parent.partitionKey());
        ends = new byte[children.size()][];
        for (int number = 0; number < ends.length; number++) {
            switch (Objects.requireNonNull(children.get(number).partitionBound())) {
                case PartitionBound.Default bound -> addDefault(number);
                case PartitionBound.InList bound -> addList(number, bound);
                case PartitionBound.InRange bound -> addRange(number, encode(bound.from()), encode(bound.to()));
                case PartitionBound.Hashed bound -> addHashed(number, bound);
            }
        }
    }

    /** Fails as the constructor does, and blames the newest. The others may include it. */
    public static void requireDisjoint(Table parent, List<Table> others, Table newest) {
        PartitionMap alone = new PartitionMap(parent, List.of(newest));
        List<Table> suspects = new ArrayList<>();
        for (Table other : others) {
            if (other.oid() != newest.oid() && alone.mayConflict(Objects.requireNonNull(other.partitionBound()))) {
                suspects.add(other);
            }
        }
        suspects.add(newest);
        PartitionMap unused = new PartitionMap(parent, suspects);
    }

    /** For a map of one partition. */
    private boolean mayConflict(PartitionBound bound) {
        return switch (bound) {
            case PartitionBound.InRange range ->
                ends[0] != null
                        && Arrays.compareUnsigned(starts.firstKey(), encode(range.to())) < 0
                        && Arrays.compareUnsigned(encode(range.from()), ends[0]) < 0;
            case PartitionBound.InList list -> {
                for (PartitionBound.Datum datum : list.values()) {
                    if (starts.containsKey(encode(List.of(datum)))) {
                        yield true;
                    }
                }
                yield false;
            }
            default -> true;
        };
    }

    private void addDefault(int number) {
        if (fallback != NONE) {
            throw invalid("partition " + name(number) + " conflicts with existing default partition " + name(fallback));
        }
        fallback = number;
    }

    private void addList(int number, PartitionBound.InList bound) {
        for (PartitionBound.Datum datum : bound.values()) {
            Integer other = starts.put(encode(List.of(datum)), number);
            if (other != null && other != number) {
                throw overlap(number, other);
            }
        }
    }

    private void addRange(int number, byte[] from, byte[] to) {
        if (Arrays.compareUnsigned(from, to) >= 0) {
            throw invalid("empty range bound specified for partition " + name(number));
        }
        Map.Entry<byte[], Integer> before = starts.floorEntry(from);
        if (before != null && Arrays.compareUnsigned(from, ends[before.getValue()]) < 0) {
            throw overlap(number, before.getValue());
        }
        Map.Entry<byte[], Integer> after = starts.higherEntry(from);
        if (after != null && Arrays.compareUnsigned(after.getKey(), to) < 0) {
            throw overlap(number, after.getValue());
        }
        starts.put(from, number);
        ends[number] = to;
    }

    private void addHashed(int number, PartitionBound.Hashed bound) {
        for (int modulus : remaindersByModulus.keySet()) {
            if (Math.max(modulus, bound.modulus()) % Math.min(modulus, bound.modulus()) != 0) {
                throw invalid("every hash partition modulus must be a factor of the next larger modulus");
            }
        }
        remaindersByModulus.forEach((modulus, remainders) -> {
            if (modulus <= bound.modulus()) {
                if (remainders.get(bound.remainder() % modulus) instanceof Integer other) {
                    throw overlap(number, other);
                }
                return;
            }
            remainders.forEach((remainder, other) -> {
                if (remainder % bound.modulus() == bound.remainder()) {
                    throw overlap(number, other);
                }
            });
        });
        remaindersByModulus
                .computeIfAbsent(bound.modulus(), modulus -> new TreeMap<>())
                .put(bound.remainder(), number);
    }

    private byte[] encode(List<PartitionBound.Datum> datums) {
        ByteSink bytes = encoded;
        bytes.clear();
        for (int i = 0; i < datums.size(); i++) {
            PartitionBound.Datum datum = datums.get(i);
            Type type = key.keys().get(i).type(parent);
            value.setNull(0);
            if (datum.kind() == PartitionBound.Datum.Kind.VALUE) {
                type.load(datum.stored(), 0, datum.stored().length, value, 0);
            }
            IndexKeys.append(type, false, datum.kind() == PartitionBound.Datum.Kind.MINVALUE, value, 0, bytes);
        }
        return bytes.toByteArray();
    }

    private String name(int number) {
        return "\"" + children.get(number).name() + "\"";
    }

    private DatabaseException overlap(int number, int other) {
        return invalid("partition " + name(number) + " would overlap partition " + name(other));
    }

    private static DatabaseException invalid(String message) {
        return new DatabaseException(SqlState.INVALID_OBJECT_DEFINITION, message);
    }

    public Table parent() {
        return parent;
    }

    /** The partition key, ordered as this map's bytes are. */
    public List<Index.Key> keys() {
        return key.keys().stream()
                .map(part -> new Index.Key(part.column(), false, false, part.expression(), part.expressionType(), null))
                .toList();
    }

    public PartitionKey.Strategy strategy() {
        return key.strategy();
    }

    public int size() {
        return children.size();
    }

    public List<Table> inBoundOrder() {
        return numbersInBoundOrder().stream().map(children::get).toList();
    }

    /** None for a table that is not partitioned. */
    public static List<Table> inBoundOrder(Catalog catalog, Table table) {
        return table.partitionKey() == null
                ? List.of()
                : new PartitionMap(table, catalog.partitions(table)).inBoundOrder();
    }

    /** With the default partition last. */
    public Set<Integer> numbersInBoundOrder() {
        Set<Integer> numbers = new LinkedHashSet<>(starts.values());
        remaindersByModulus.values().forEach(remainders -> numbers.addAll(remainders.values()));
        if (fallback != NONE) {
            numbers.add(fallback);
        }
        return numbers;
    }

    /** The partition that takes the key in these slots, or {@link #NONE}. */
    public int route(Context context, Values values, int[] slots, ByteSink scratch) {
        if (key.strategy() == PartitionKey.Strategy.HASH) {
            return routeByHash(context, values, slots);
        }
        boolean hasNull = false;
        scratch.clear();
        for (int n = 0; n < slots.length; n++) {
            hasNull |= values.nulls[slots[n]];
            IndexKeys.append(key.keys().get(n).type(parent), false, false, values, slots[n], scratch);
        }
        return route(scratch, hasNull);
    }

    /** The same for the bytes of a list's or a range's key. */
    public int route(ByteSink bytes, boolean hasNull) {
        byte[] wanted = bytes.toByteArray();
        if (key.strategy() == PartitionKey.Strategy.LIST) {
            return starts.getOrDefault(wanted, fallback);
        }
        Map.Entry<byte[], Integer> range = hasNull ? null : starts.floorEntry(wanted);
        return range != null && Arrays.compareUnsigned(wanted, ends[range.getValue()]) < 0
                ? range.getValue()
                : fallback;
    }

    public int routeByHash(Context context, Values values, int[] slots) {
        long hash = PartitionHash.of(context, parent, values, slots);
        for (Map.Entry<Integer, Map<Integer, Integer>> level : remaindersByModulus.entrySet()) {
            Integer number = level.getValue().get((int) Long.remainderUnsigned(hash, level.getKey()));
            if (number != null) {
                return number;
            }
        }
        return NONE;
    }

    /**
     * Sets the partitions that may hold a key between the bounds, each of which is compared with as many bytes as it
     * has.
     */
    public void includeOverlapping(
            ByteSink from, boolean fromInclusive, ByteSink upper, boolean upperInclusive, BitSet wanted) {
        byte[] lower = from.toByteArray();
        byte[] first = starts.floorKey(lower);
        // Whether the partitions so far hold every key from the lower bound up to here.
        byte[] covered =
                key.strategy() == PartitionKey.Strategy.RANGE && key.keys().size() == 1 ? lower : null;
        for (Map.Entry<byte[], Integer> start : (first == null ? starts : starts.tailMap(first)).entrySet()) {
            if (!isWithinUpper(start.getKey(), upper, upperInclusive)) {
                break;
            }
            byte[] end = ends[start.getValue()];
            if (end == null
                    ? comparePrefix(start.getKey(), from) >= (fromInclusive ? 0 : 1)
                    : Arrays.compareUnsigned(end, lower) > 0) {
                wanted.set(start.getValue());
                covered = covered != null && Arrays.compareUnsigned(start.getKey(), covered) <= 0 ? end : null;
            }
        }
        if (covered == null || lower.length == 0 || isWithinUpper(covered, upper, upperInclusive)) {
            include(fallback, wanted);
        }
    }

    private static boolean isWithinUpper(byte[] bytes, ByteSink upper, boolean inclusive) {
        return comparePrefix(bytes, upper) < (inclusive ? 1 : 0);
    }

    private static int comparePrefix(byte[] bytes, ByteSink bound) {
        return Arrays.compareUnsigned(
                bytes, 0, Math.min(bytes.length, bound.length()), bound.array(), 0, bound.length());
    }

    public static void include(int number, BitSet wanted) {
        if (number != NONE) {
            wanted.set(number);
        }
    }
}
