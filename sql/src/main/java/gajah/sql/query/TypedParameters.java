package gajah.sql.query;

import gajah.sql.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parameters of known types, which go by their numbers, or by their names with or without a qualifier.
 *
 * @param names empty if they have none
 */
public record TypedParameters(List<Type> types, List<String> names, String qualifier) implements Variables {
    @Override
    public @Nullable Expr named(List<String> name) {
        return name.size() == 1 || (name.size() == 2 && name.getFirst().equals(qualifier))
                ? numbered(names.indexOf(name.getLast()) + 1)
                : null;
    }

    @Override
    public @Nullable Expr numbered(int number) {
        return number < 1 || number > types.size()
                ? null
                : new Expr.Parameter(number - 1, types.get(number - 1), Type.NO_TYPMOD);
    }
}
