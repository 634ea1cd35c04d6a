package gajah.sql.function.aggregate;

import gajah.sql.type.Values;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** An aggregate that folds objects with an operator, beginning with the first. */
final class Reduction<T> extends UnaryAccumulator {
    private final Class<T> valueClass;
    private final BinaryOperator<T> operator;
    private @Nullable T state;

    Reduction(Class<T> valueClass, BinaryOperator<T> operator) {
        this.valueClass = valueClass;
        this.operator = operator;
    }

    @Override
    void addValue(Values values, int slot) {
        T value = valueClass.cast(values.object(slot));
        state = state == null ? value : operator.apply(state, value);
    }

    @Override
    public void result(Values out, int slot) {
        out.setObject(slot, state);
    }
}
