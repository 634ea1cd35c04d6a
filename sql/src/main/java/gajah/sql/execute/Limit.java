package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.query.Expr;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** OFFSET and LIMIT. It asks its input for no row that it does not need, since that row might be locked or fail. */
final class Limit extends Operator {
    private final Frame frame;
    private final Operator input;
    /** The offset and the count. */
    private final Computed bounds;

    private final @Nullable Computed tieKeys;
    private final ByteSink lastKey = new ByteSink();
    private final ByteSink key = new ByteSink();
    private long toSkip;
    private long toReturn;
    private boolean opened;

    private Limit(Frame frame, Operator input, Computed bounds, @Nullable Computed tieKeys) {
        this.frame = frame;
        this.input = input;
        this.bounds = bounds;
        this.tieKeys = tieKeys;
    }

    static Blueprint compile(Compiler compiler, Node.Limit node, ColumnSet needed) {
        Blueprint input = compiler.input(node, needed);
        Expr none = new Expr.Constant(Types.INT8, Type.NO_TYPMOD, null);
        Computed bounds = compiler.compute(List.of(
                Objects.requireNonNullElse(node.offset(), none), Objects.requireNonNullElse(node.count(), none)));
        Computed tieKeys = node.tieKeys() == null ? null : compiler.compute(node.tieKeys());
        return run -> new Limit(run.frame, input.build(run), bounds, tieKeys);
    }

    @Override
    void open() {
        bounds.run(frame);
        toSkip = bound(0, 0, SqlState.INVALID_ROW_COUNT_IN_RESULT_OFFSET_CLAUSE, "OFFSET");
        toReturn = bound(1, Long.MAX_VALUE, SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE, "LIMIT");
        opened = toReturn > 0;
        if (opened) {
            long wanted = toSkip + toReturn;
            input.limit(wanted < 0 || tieKeys != null ? Long.MAX_VALUE : wanted);
            input.open();
        }
    }

    private long bound(int number, long ifNull, SqlState ifNegative, String clause) {
        int slot = bounds.slots[number];
        long value = frame.nulls[slot] ? ifNull : frame.longs[slot];
        if (value < 0) {
            throw new DatabaseException(ifNegative, clause + " must not be negative");
        }
        return value;
    }

    @Override
    boolean next() {
        if (toReturn == 0) {
            return opened && tieKeys != null && nextTie(tieKeys);
        }
        for (; toSkip > 0; toSkip--) {
            if (!input.skip()) {
                return false;
            }
        }
        if (!input.next()) {
            return false;
        }
        if (--toReturn == 0 && tieKeys != null) {
            tieKeys.groupKey(frame, lastKey);
        }
        return true;
    }

    private boolean nextTie(Computed keys) {
        if (!input.next()) {
            return false;
        }
        keys.groupKey(frame, key);
        return Computed.sameKey(key, lastKey);
    }
}
