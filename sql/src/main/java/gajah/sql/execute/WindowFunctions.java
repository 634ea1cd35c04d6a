package gajah.sql.execute;

import gajah.sql.routine.Builtin;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** The functions that only a window can call. */
public final class WindowFunctions {
    private WindowFunctions() {}

    @Builtin("row_number() -> int8 #3100")
    public static WindowFunction rowNumber() {
        return (partition, out, slot) -> out.setLong(slot, partition.currentRow() + 1);
    }

    @Builtin("rank() -> int8 #3101")
    public static WindowFunction rank() {
        return (partition, out, slot) -> out.setLong(slot, partition.peersStart() + 1);
    }

    @Builtin("dense_rank() -> int8 #3102")
    public static WindowFunction denseRank() {
        return (partition, out, slot) -> out.setLong(slot, partition.peerGroup() + 1);
    }

    @Builtin("percent_rank() -> float8 #3103")
    public static WindowFunction percentRank() {
        return (partition, out, slot) ->
                out.setLong(slot, ratio(partition.peersStart(), Math.max(1, partition.size() - 1)));
    }

    @Builtin("cume_dist() -> float8 #3104")
    public static WindowFunction cumulativeDistribution() {
        return (partition, out, slot) -> out.setLong(slot, ratio(partition.peersEnd(), partition.size()));
    }

    private static long ratio(long part, long whole) {
        return Double.doubleToRawLongBits((double) part / whole);
    }

    @Builtin("ntile(int4) -> int4 #3105")
    public static WindowFunction tile() {
        return new Tiles();
    }

    @Builtin({
        "lag(anyelement) -> anyelement #3106",
        "lag(anyelement, int4) -> anyelement #3107",
        "lag(anycompatible, int4, anycompatible) -> anycompatible #3108"
    })
    public static WindowFunction lag() {
        return (partition, out, slot) -> neighbor(partition, -1, out, slot);
    }

    @Builtin({
        "lead(anyelement) -> anyelement #3109",
        "lead(anyelement, int4) -> anyelement #3110",
        "lead(anycompatible, int4, anycompatible) -> anycompatible #3111"
    })
    public static WindowFunction lead() {
        return (partition, out, slot) -> neighbor(partition, 1, out, slot);
    }

    private static void neighbor(WindowFunction.Partition partition, int direction, Values out, int slot) {
        Values arguments = partition.currentArguments();
        if (arguments.size() > 1 && arguments.nulls[1]) {
            out.setNull(slot);
            return;
        }
        long row = partition.currentRow() + direction * (arguments.size() > 1 ? arguments.longs[1] : 1);
        boolean exists = partition.has(row);
        if (!exists && arguments.size() > 2) {
            out.copy(slot, arguments, 2);
        } else {
            valueAt(partition, exists ? row : -1, out, slot);
        }
    }

    @Builtin("first_value(anyelement) -> anyelement #3112")
    public static WindowFunction firstValue() {
        return (partition, out, slot) -> valueAt(partition, partition.frameRow(0), out, slot);
    }

    @Builtin("last_value(anyelement) -> anyelement #3113")
    public static WindowFunction lastValue() {
        return (partition, out, slot) -> valueAt(partition, partition.lastFrameRow(), out, slot);
    }

    @Builtin("nth_value(anyelement, int4) -> anyelement #3114")
    public static WindowFunction nthValue() {
        return (partition, out, slot) -> {
            Values arguments = partition.currentArguments();
            if (!arguments.nulls[1] && arguments.longs[1] <= 0) {
                throw new DatabaseException(
                        SqlState.INVALID_ARGUMENT_FOR_NTH_VALUE, "argument of nth_value must be greater than zero");
            }
            valueAt(partition, arguments.nulls[1] ? -1 : partition.frameRow(arguments.longs[1] - 1), out, slot);
        };
    }

    private static void valueAt(WindowFunction.Partition partition, long row, Values out, int slot) {
        if (row < 0) {
            out.setNull(slot);
        } else {
            out.copy(slot, partition.arguments(row), 0);
        }
    }

    /** The first row with a number of tiles decides it for the partition. The first tiles take the remainder. */
    private static final class Tiles implements WindowFunction {
        private long count;
        private long firstRow;

        @Override
        public void compute(Partition partition, Values out, int slot) {
            if (partition.currentRow() == 0 || count == 0) {
                Values arguments = partition.currentArguments();
                count = arguments.nulls[0] ? 0 : arguments.longs[0];
                firstRow = partition.currentRow();
                if (arguments.nulls[0]) {
                    out.setNull(slot);
                    return;
                }
                if (count <= 0) {
                    throw new DatabaseException(
                            SqlState.INVALID_ARGUMENT_FOR_NTILE, "argument of ntile must be greater than zero");
                }
            }
            long row = partition.currentRow() - firstRow;
            long small = partition.size() / count;
            long largeTiles = partition.size() % count;
            long inLarge = largeTiles * (small + 1);
            out.setLong(slot, 1 + (row < inLarge ? row / (small + 1) : largeTiles + (row - inLarge) / small));
        }
    }
}
