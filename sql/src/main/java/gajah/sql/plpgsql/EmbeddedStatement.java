package gajah.sql.plpgsql;

import gajah.sql.context.Cursor;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL that a body runs. */
sealed interface EmbeddedStatement permits StaticStatement, DynamicStatement {
    /** A statement with its parameters computed, about to start. */
    interface Ready {
        /** Null if there turns out to be no statement at all. */
        @Nullable
        Cursor open(Activation call);

        String text();

        /** The names and values of what it was given, once it has been opened. */
        List<String> parameters(Activation call);
    }

    static EmbeddedStatement of(Instruction.Sql sql, boolean forCursor) {
        return switch (sql) {
            case Instruction.StaticSql fixed -> new StaticStatement(fixed.statement(), forCursor);
            case Instruction.DynamicSql dynamic -> new DynamicStatement(dynamic, forCursor);
        };
    }

    Ready ready(Activation call);

    static String show(Activation call, String name, Type type, Values values, int slot) {
        Object value = values.boxed(slot, type);
        return name + " = "
                + (value == null
                        ? "NULL"
                        : "'" + type.formatBoxed(value, call.context).replace("'", "''") + "'");
    }

    static void checkAllowed(Statement statement) {
        if (statement instanceof Utility.Copy copy && copy.file() == null) {
            throw DatabaseException.unsupported("COPY to or from the client in a routine");
        }
    }
}
