package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.TypeName;
import java.util.List;

/** The entry points of the parser. */
public final class Parser {
    private Parser() {}

    /** Parses statements separated by semicolons, leaving out empty ones. */
    public static List<ParsedStatement> parseScript(String text) {
        throw new UnsupportedOperationException();
    }

    public static Expression parseExpression(String text) {
        throw new UnsupportedOperationException();
    }

    public static TypeName parseTypeName(String text) {
        throw new UnsupportedOperationException();
    }
}
