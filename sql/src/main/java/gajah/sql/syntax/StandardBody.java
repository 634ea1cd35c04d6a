package gajah.sql.syntax;

import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.SelectItem;
import gajah.sql.syntax.tree.Statement;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.List;

/** A routine's body in the standard's syntax: RETURN, or BEGIN ATOMIC. A RETURN arrives as a query with one column. */
public record StandardBody(boolean atomic, List<ParsedStatement> statements) {
    static StandardBody read(TokenStream in) {
        if (in.at("return")) {
            return new StandardBody(false, List.of(statement(in)));
        }
        in.expect("begin", "atomic");
        int outer = in.enter();
        List<ParsedStatement> statements = new ArrayList<>();
        while (!in.accept("end")) {
            if (!in.at(";")) {
                statements.add(statement(in));
            }
            in.expect(";");
        }
        in.leave(outer);
        return new StandardBody(true, List.copyOf(statements));
    }

    private static ParsedStatement statement(TokenStream in) {
        Token first = in.peek();
        Statement statement = in.accept("return")
                ? Query.of(Query.Select.of(
                        List.of(new SelectItem(ExpressionParser.expression(in), null, in.position())), List.of()))
                : StatementParser.statement(in);
        if (!statement.isPlannable()) {
            throw DatabaseException.unsupported("a utility statement in an unquoted SQL function body");
        }
        return new ParsedStatement(statement, in.textFrom(first), first.position() - 1, 0, List.of());
    }

    /** Whether the text of a body in SQL has this form. No other starts with these words. */
    public static boolean isIn(String body) {
        return body.regionMatches(true, 0, "return", 0, "return".length()) || body.startsWith("BEGIN ATOMIC");
    }
}
