package gajah.sql.routine;

import gajah.sql.type.Type;
import java.util.List;

/** What the polymorphic parameters and result of one call resolved to. */
public record CallTypes(List<Type> arguments, Type result) {
    public Type argument(int index) {
        return arguments.get(index);
    }
}
