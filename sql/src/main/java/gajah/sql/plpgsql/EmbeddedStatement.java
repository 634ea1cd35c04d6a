package gajah.sql.plpgsql;

import gajah.sql.context.Cursor;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.Utility;
import gajah.storage.error.DatabaseException;
import org.jspecify.annotations.Nullable;

/** SQL that a body runs. */
sealed interface EmbeddedStatement permits StaticStatement, DynamicStatement {
    /** A statement with its parameters computed, about to start. */
    interface Ready {
        /** Null if there turns out to be no statement at all. */
        @Nullable
        Cursor open(Activation call);

        String text();
    }

    static EmbeddedStatement of(Instruction.Sql sql, boolean forCursor) {
        return switch (sql) {
            case Instruction.StaticSql fixed -> new StaticStatement(fixed.statement(), forCursor);
            case Instruction.DynamicSql dynamic -> new DynamicStatement(dynamic, forCursor);
        };
    }

    Ready ready(Activation call);

    static void checkAllowed(Statement statement) {
        if (statement instanceof Utility.Copy copy && copy.file() == null) {
            throw DatabaseException.unsupported("COPY to or from the client in a routine");
        }
    }
}
