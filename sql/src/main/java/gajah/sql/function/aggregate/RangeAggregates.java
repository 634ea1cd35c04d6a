package gajah.sql.function.aggregate;

import gajah.sql.routine.Accumulator;
import gajah.sql.routine.Builtin;
import gajah.sql.type.Ranges;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.List;

/** The union and the intersection of many ranges. */
public final class RangeAggregates {
    private RangeAggregates() {}

    @Builtin({"range_intersect_agg(anyrange) -> anyrange", "range_intersect_agg(anymultirange) -> anymultirange"})
    public static Accumulator intersectAll() {
        return new Reduction<>(Ranges.class, Ranges::intersect);
    }

    @Builtin({"range_agg(anyrange) -> anymultirange", "range_agg(anymultirange) -> anymultirange"})
    public static Accumulator uniteAll() {
        return new UnaryAccumulator() {
            private static final int BYTES_PER_SPAN = 400;

            private final List<Ranges.Span> spans = new ArrayList<>();
            private boolean empty = true;

            @Override
            void addValue(Values values, int slot) {
                spans.addAll(((Ranges) values.object(slot)).spans());
                empty = false;
            }

            @Override
            public void result(Values out, int slot) {
                out.setObject(slot, empty ? null : Ranges.union(spans));
            }

            @Override
            public int sizeBytes() {
                return Math.clamp((spans.size() + 1L) * BYTES_PER_SPAN, 0, Integer.MAX_VALUE);
            }
        };
    }
}
