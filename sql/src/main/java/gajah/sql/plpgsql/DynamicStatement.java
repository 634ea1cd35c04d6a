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

    /** The last script that was one statement with parameters. The next is often the same. */
    private @Nullable Kept kept;

    private record Kept(String text, List<Type> types, Prepared prepared) {}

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
        return new Script(call.context.conforming(script), values, types, this);
    }

    private @Nullable Cursor open(Activation call, Script script) {
        boolean readOnly = call.routine.readOnly;
        boolean isReusable =
                call.trigger == null || call.trigger.transitionTables().isEmpty();
        if (isReusable && kept != null && kept.text.equals(script.text) && kept.types.equals(script.types)) {
            return kept.prepared.open(script.values, readOnly);
        }
        Cursor last = isReusable && parameters.isEmpty() && !forCursor
                ? call.context.openShared(script.text, readOnly)
                : null;
        if (last != null) {
            return last;
        }
        Variables variables = new Arguments(script.types, isReusable ? null : call);
        List<ParsedStatement> statements = Parser.parseScript(script.text);
        for (ParsedStatement parsed : statements) {
            if (last != null) {
                try (Cursor earlier = last) {
                    earlier.drain();
                }
            }
            EmbeddedStatement.checkAllowed(parsed.statement());
            Prepared prepared = forCursor
                    ? call.context.prepareCursor(parsed.statement(), script.text, variables)
                    : call.context.prepare(parsed.statement(), script.text, variables);
            if (isReusable && statements.size() == 1 && parsed.statement().isPlannable()) {
                kept = new Kept(script.text, script.types, prepared);
            }
            last = prepared.open(script.values, readOnly);
        }
        return last;
    }

    private record Script(String text, Values values, List<Type> types, DynamicStatement origin) implements Ready {
        @Override
        public @Nullable Cursor open(Activation call) {
            return origin.open(call, this);
        }

        @Override
        public List<String> parameters(Activation call) {
            List<String> shown = new ArrayList<>();
            for (int i = 0; i < types.size(); i++) {
                shown.add(EmbeddedStatement.show(call, "$" + (i + 1), types.get(i), values, i));
            }
            return shown;
        }
    }

    /** The caller is given if it has transition tables. */
    private record Arguments(List<Type> types, @Nullable Activation caller) implements Variables {
        @Override
        public @Nullable Expr numbered(int number) {
            return number < 1 || number > types.size()
                    ? null
                    : new Expr.Parameter(number - 1, types.get(number - 1), Type.NO_TYPMOD);
        }

        @Override
        public @Nullable Routine table(String name) {
            return caller == null ? null : TransitionRows.find(caller, name);
        }
    }
}
