package gajah.sql.session;

import gajah.sql.analyze.AnalyzedStatement;
import gajah.sql.analyze.AnalyzedStatement.SharedLiteral;
import gajah.sql.syntax.StatementShape;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** For each literal of a statement's shape: the parameters that it feeds, or else the text that it must have. */
final class LiteralMap {
    private final SharedLiteral[] parameters;
    private final int[] literalOfParameter;
    private final @Nullable String[] pinned;

    LiteralMap(AnalyzedStatement analyzed, StatementShape shape) {
        parameters = analyzed.literals().toArray(new SharedLiteral[0]);
        literalOfParameter = new int[parameters.length];
        pinned = new String[shape.literalCount()];
        Map<Integer, Integer> byPosition = new HashMap<>();
        for (int i = 0; i < pinned.length; i++) {
            byPosition.put(shape.position(i), i);
            pinned[i] = shape.text(i);
        }
        for (int i = 0; i < parameters.length; i++) {
            literalOfParameter[i] = Objects.requireNonNull(byPosition.get(parameters[i].position()));
            pinned[literalOfParameter[i]] = null;
        }
    }

    /** False if the shape has kept a parameter's literal in its key, as it does one whose type depends on its sign. */
    static boolean covers(AnalyzedStatement analyzed, StatementShape shape) {
        BitSet positions = new BitSet();
        for (int i = 0; i < shape.literalCount(); i++) {
            positions.set(shape.position(i));
        }
        for (SharedLiteral literal : analyzed.literals()) {
            if (!positions.get(literal.position())) {
                return false;
            }
        }
        return true;
    }

    /** Whether another statement of the same shape has the same pinned literals. */
    boolean fits(StatementShape shape) {
        for (int i = 0; i < pinned.length; i++) {
            String text = pinned[i];
            if (text != null && !text.equals(shape.text(i))) {
                return false;
            }
        }
        return true;
    }

    Values parameters(StatementShape shape, Environment environment) {
        Values values = new Values(parameters.length);
        for (int i = 0; i < parameters.length; i++) {
            SharedLiteral parameter = parameters[i];
            int literal = literalOfParameter[i];
            Type type = parameter.type();
            if ((type == Types.INT4 || type == Types.INT8) && shape.kind(literal) == Expression.Literal.Kind.INTEGER) {
                values.setLong(i, parameter.negated() ? -shape.integer(literal) : shape.integer(literal));
                continue;
            }
            byte[] text = Utf8.encode(parameter.negated() ? "-" + shape.text(literal) : shape.text(literal));
            try {
                type.parse(text, 0, text.length, parameter.typmod(), environment, values, i);
            } catch (DatabaseException e) {
                throw e.at(shape.position(literal));
            }
        }
        return values;
    }
}
