package gajah.sql.plpgsql;

import gajah.sql.context.Cursor;
import gajah.sql.context.Prepared;
import gajah.sql.query.Expr;
import gajah.sql.query.Variables;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.ParsedStatement;
import gajah.sql.syntax.Parser;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** EXECUTE: a string of statements, of which the last gives the result. */
final class DynamicStatement implements EmbeddedStatement {
    private final Computation text;
    private final boolean forCursor;
    private final List<Computation> parameters = new ArrayList<>();

    DynamicStatement(Instruction.DynamicSql sql, boolean forCursor) {
        this.forCursor = forCursor;
        text = new Computation(sql.text());
        for (Fragment parameter : sql.parameters()) {
            parameters.add(new Computation(parameter));
        }
    }

    @Override
    public Ready ready(Activation call) {
        String script = text.text(call);
        if (script == null) {
            throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "query string argument of EXECUTE is null");
        }
        Values values = new Values(parameters.size());
        List<Type> types = new ArrayList<>();
        for (Computation parameter : parameters) {
            int slot = parameter.evaluate(call);
            values.copy(types.size(), call.frame, slot);
            types.add(call.valueType);
        }
        return new Script(call.context.conforming(script), values, types, call, forCursor);
    }

    private record Script(String text, Values values, List<Type> types, Activation caller, boolean forCursor)
            implements Ready, Variables {
        @Override
        public @Nullable Cursor open(Activation call) {
            Cursor last = null;
            for (ParsedStatement parsed : Parser.parseScript(text)) {
                if (last != null) {
                    try (Cursor earlier = last) {
                        earlier.drain();
                    }
                }
                EmbeddedStatement.checkAllowed(parsed.statement());
                Prepared prepared = forCursor
                        ? call.context.prepareCursor(parsed.statement(), text, this)
                        : call.context.prepare(parsed.statement(), text, this);
                last = prepared.open(values, call.routine.readOnly);
            }
            return last;
        }

        @Override
        public List<String> parameters(Activation call) {
            List<String> shown = new ArrayList<>();
            for (int i = 0; i < types.size(); i++) {
                shown.add(EmbeddedStatement.show(call, "$" + (i + 1), types.get(i), values, i));
            }
            return shown;
        }

        @Override
        public @Nullable Expr numbered(int number) {
            return number < 1 || number > types.size()
                    ? null
                    : new Expr.Parameter(number - 1, types.get(number - 1), Type.NO_TYPMOD);
        }

        @Override
        public @Nullable Routine table(String name) {
            return TransitionRows.find(caller, name);
        }
    }
}
