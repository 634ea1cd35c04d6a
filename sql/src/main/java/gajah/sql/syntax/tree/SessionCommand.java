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

    /** No names means ALL. */
    record SetConstraints(List<QualifiedName> names, boolean deferred) implements SessionCommand {}

    /** Scroll is null when neither SCROLL nor NO SCROLL is given. */
    record DeclareCursor(
            String name, boolean binary, @Nullable Boolean scroll, boolean hold, Query query)
            implements SessionCommand {}

    /** FETCH, or MOVE. */
    record Fetch(String cursor, Direction direction, long count, boolean move) implements SessionCommand {
        public static final long ALL = Long.MAX_VALUE;

        public enum Direction {
            FORWARD,
            BACKWARD,
            ABSOLUTE,
            RELATIVE;

            /** What the word after FETCH or MOVE means, in lower case; forward if it names no direction. */
            public static Direction of(String word) {
                return switch (word) {
                    case "prior", "backward" -> BACKWARD;
                    case "first", "last", "absolute" -> ABSOLUTE;
                    case "relative" -> RELATIVE;
                    default -> FORWARD;
                };
            }
        }
    }

    /** A null name means ALL. */
    record CloseCursor(@Nullable String name) implements SessionCommand {}

    record Listen(String channel) implements SessionCommand {}

    /** A null channel means all. */
    record Unlisten(@Nullable String channel) implements SessionCommand {}

    record Notify(String channel, String payload) implements SessionCommand {}
}
