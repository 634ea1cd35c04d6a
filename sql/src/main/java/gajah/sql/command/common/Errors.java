package gajah.sql.command.common;

import gajah.sql.catalog.Relation;
import gajah.sql.catalog.TableIndex;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.Option;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The errors and notices that several commands share. */
public final class Errors {
    private Errors() {}

    public static String quote(Object name) {
        return "\"" + name + "\"";
    }

    /** Throws the error, unless the statement said IF EXISTS or IF NOT EXISTS; then the client is only told. */
    public static void failOrSkip(Context context, boolean skip, DatabaseException error) {
        if (!skip) {
            throw error;
        }
        // PostgreSQL's notices keep the code of a duplicate, but not that of something missing.
        String code =
                error.getMessage().endsWith("already exists") ? error.code() : SqlState.SUCCESSFUL_COMPLETION.code();
        context.notice(Context.Severity.NOTICE, new DatabaseException(code, error.getMessage() + ", skipping", null));
    }

    public static DatabaseException notice(String message) {
        return new DatabaseException(SqlState.SUCCESSFUL_COMPLETION, message);
    }

    public static DatabaseException missing(SqlState state, String kind, Object name) {
        return new DatabaseException(state, kind + " " + quote(name) + " does not exist");
    }

    public static DatabaseException duplicate(SqlState state, String kind, String name) {
        return new DatabaseException(state, kind + " " + quote(name) + " already exists");
    }

    public static DatabaseException missingSchema(String name) {
        return missing(SqlState.INVALID_SCHEMA_NAME, "schema", name);
    }

    public static DatabaseException missingColumn(Relation relation, String column) {
        return aboutColumn(SqlState.UNDEFINED_COLUMN, relation.name(), column, "does not exist");
    }

    public static DatabaseException duplicateColumn(String relation, String column) {
        return aboutColumn(SqlState.DUPLICATE_COLUMN, relation, column, "already exists");
    }

    public static DatabaseException aboutColumn(SqlState state, String relation, String column, String problem) {
        return new DatabaseException(
                state, "column " + quote(column) + " of relation " + quote(relation) + " " + problem);
    }

    /** For a command that this kind of relation does not take. */
    public static DatabaseException notFor(String message, Relation relation) {
        String kinds = ObjectDescriptions.kindOf(relation) + (relation instanceof TableIndex ? "es" : "s");
        return new DatabaseException(SqlState.WRONG_OBJECT_TYPE, message)
                .detail("This operation is not supported for " + kinds + ".");
    }

    public static DatabaseException repeatedColumn(String column) {
        return new DatabaseException(
                SqlState.DUPLICATE_COLUMN, "column " + quote(column) + " specified more than once");
    }

    /** The kind comes with its article. */
    public static DatabaseException isNot(String name, String kind) {
        return new DatabaseException(SqlState.WRONG_OBJECT_TYPE, quote(name) + " is not " + kind);
    }

    public static DatabaseException invalidTable(String message) {
        return new DatabaseException(SqlState.INVALID_TABLE_DEFINITION, message);
    }

    public static DatabaseException invalidFunction(String message) {
        return new DatabaseException(SqlState.INVALID_FUNCTION_DEFINITION, message);
    }

    public static DatabaseException invalidObject(String message) {
        return new DatabaseException(SqlState.INVALID_OBJECT_DEFINITION, message);
    }

    /** For a built-in object, described with its kind. */
    public static DatabaseException requiredBySystem(String verb, String object) {
        return new DatabaseException(
                SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                "cannot " + verb + " " + object + " because it is required by the database system");
    }

    public static void refuseIf(boolean asked, String feature) {
        if (asked) {
            throw DatabaseException.unsupported(feature);
        }
    }

    /** For what PostgreSQL refuses too, in its own words. */
    public static void refuseWithMessageIf(boolean asked, String message) {
        if (asked) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, message);
        }
    }

    /** The options by name, in the order given; each may be given only once. */
    public static Map<String, Option> distinct(List<Option> options) {
        Map<String, Option> byName = new LinkedHashMap<>();
        for (Option option : options) {
            if (byName.put(option.name(), option) != null) {
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "conflicting or redundant options")
                        .at(option.position());
            }
        }
        return byName;
    }

    public static String withArticle(String kind) {
        return (kind.equals("index") ? "an " : "a ") + kind;
    }
}
