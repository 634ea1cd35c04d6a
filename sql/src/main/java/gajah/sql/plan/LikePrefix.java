package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.CollatedRoutine;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The text that every match of a LIKE pattern starts with. */
final class LikePrefix {
    /** A plan made for a pattern with a prefix is slow for one without, and the reverse. */
    record Presence(int parameter, boolean expected) implements Predicate<Values> {
        @Override
        public boolean test(Values parameters) {
            return parameters.nulls[parameter] || (of((byte[]) parameters.object(parameter)).length > 0) == expected;
        }
    }

    private LikePrefix() {}

    static byte[] of(byte[] pattern) {
        ByteSink prefix = new ByteSink();
        for (int at = 0; at < pattern.length && pattern[at] != '%' && pattern[at] != '_'; at++) {
            if (pattern[at] == '\\' && ++at == pattern.length) {
                break;
            }
            prefix.put(pattern[at]);
        }
        return prefix.toByteArray();
    }

    /** The operands of a LIKE on text whose order is that of its bytes; null for any other condition. */
    static @Nullable List<Expr> operands(Expr condition) {
        return condition instanceof Expr.Call call
                        && call.routine() instanceof BuiltinRoutine builtin
                        && !(builtin instanceof CollatedRoutine)
                        && (builtin.name().equals("textlike") || builtin.name().equals("namelike"))
                ? call.arguments()
                : null;
    }

    static int likelyLength(Planning planning, Expr pattern) {
        return planning.likelyValue(pattern) instanceof byte[] text ? of(text).length : 0;
    }
}
