package gajah.sql.syntax;

import gajah.sql.syntax.tree.Statement;
import gajah.storage.error.DatabaseException;
import java.util.List;

/**
 * A statement of a script. Positions in the tree count from the start of the script.
 *
 * @param text the statement without its semicolon
 * @param offset how many characters of the script precede the text
 * @param highestParameter the largest n of any $n in it, or 0
 * @param notices what to tell the client about the text, such as that a name was truncated
 */
public record ParsedStatement(
        Statement statement, String text, int offset, int highestParameter, List<DatabaseException> notices) {}
