package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement on one rule of a table or view. */
public record RuleCommand(String name, QualifiedName table, Action action) {
    public sealed interface Action {}

    /** The event is a keyword in capitals, and the body is the text of a {@link Body}. */
    public record Create(boolean orReplace, String event, String body) implements Action {}

    public record Rename(String newName) implements Action {}

    public record Drop(boolean ifExists) implements Action {}

    public record Describe(@Nullable String comment) implements Action {}

    /** What a rule does. A NOTIFY among the actions arrives as a query. */
    public record Body(@Nullable Expression condition, boolean instead, List<Statement> actions) {}

    public String tag() {
        return switch (action) {
            case Create create -> "CREATE RULE";
            case Rename rename -> "ALTER RULE";
            case Drop drop -> "DROP RULE";
            case Describe describe -> "COMMENT";
        };
    }
}
