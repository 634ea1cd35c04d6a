package gajah.sql.routine;

import gajah.sql.type.Type;
import java.util.List;
import java.util.Objects;

/** What the polymorphic parameters and result of one call resolved to. */
public record CallTypes(List<Type> arguments, Type result) {
    /** For a call that returns an array. */
    public Type resultElement() {
        return Objects.requireNonNull(result.elementType());
    }

    public Type argument(int index) {
        return arguments.get(index);
    }
}
