package gajah.sql.table.term;

import gajah.sql.type.Point;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.function.Consumer;

/** One term for a point's x, which finds the points to the left or right of another. */
final class PointTerms extends TermScheme {
    private final ScalarTerms coordinates;

    PointTerms(int keyNumber) {
        super(keyNumber);
        coordinates = new ScalarTerms(keyNumber, Types.FLOAT8, true);
    }

    @Override
    public boolean answers(Search search) {
        return search == Search.AT_LEAST || search == Search.AT_MOST;
    }

    @Override
    public TermQuery query(Search search, Values values, int slot) {
        return coordinates.query(search, x(values, slot), 0);
    }

    @Override
    public void forEachTerm(Values values, int slot, Consumer<ByteSink> action) {
        coordinates.forEachTerm(x(values, slot), 0, action);
    }

    private static Values x(Values values, int slot) {
        Values x = new Values(1);
        x.setDouble(0, ((Point) values.object(slot)).x());
        return x;
    }
}
