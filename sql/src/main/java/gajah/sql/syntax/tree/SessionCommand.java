package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Statements about the session's own state. */
public sealed interface SessionCommand extends Statement {
    /**
     * SET. Special forms arrive under their settings' names: timezone, search_path, client_encoding, role,
     * session_authorization and xmloption. No values means DEFAULT. A value is a number, or a string for any word.
     */
    record SetVariable(String name, List<Expression.Literal> values, boolean local) implements SessionCommand {}

    /** {@code SET name FROM CURRENT}. */
    record SetFromCurrent(String name, boolean local) implements SessionCommand {}

    /** A null name means ALL. */
    record Reset(@Nullable String name) implements SessionCommand {}

    /** A null name means ALL. */
    record Show(@Nullable String name) implements SessionCommand {}

    record Discard(Target target) implements SessionCommand {
        public enum Target {
            ALL,
            PLANS,
            SEQUENCES,
            TEMP
        }
    }

    record Prepare(String name, List<TypeName> parameterTypes, Statement statement) implements SessionCommand {}

    record Execute(String name, List<Expression> arguments) implements SessionCommand {}

    /** A null name means ALL. */
    record Deallocate(@Nullable String name) implements SessionCommand {}
}
