package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.RuleCommand;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.TypeName;
import gajah.storage.background.EngineThread;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The entry points of the parser. */
public final class Parser {
    private Parser() {}

    /** Parses statements separated by semicolons, leaving out empty ones. */
    public static List<ParsedStatement> parseScript(String text) {
        return parse(text, Parser::script);
    }

    public static StandardBody parseStandardBody(String text) {
        return parse(text, StandardBody::read);
    }

    public static RuleCommand.Body parseRuleBody(String text) {
        return parse(text, RuleParser::body);
    }

    public static Expression parseExpression(String text) {
        return parse(text, ExpressionParser::expression);
    }

    public static TypeName parseTypeName(String text) {
        return parse(text, TypeParser::typeName);
    }

    /** Parses what follows the word SELECT, which is the form that PL/pgSQL's expressions take. */
    public static Query parseSelectTail(String text) {
        return parse(text, QueryParser::selectTail);
    }

    /**
     * The index just past the next semicolon outside parentheses and BEGIN ATOMIC, or the script's length. Never fails,
     * whatever the text.
     *
     * @param conformingStrings the value of standard_conforming_strings
     */
    public static int statementEnd(String script, int from, boolean conformingStrings) {
        return ScriptSplitter.statementEnd(script, from, conformingStrings);
    }

    /** The index of the next character that is neither blank nor in a comment, or the script's length. Never fails. */
    public static int statementStart(String script, int from) {
        return ScriptSplitter.statementStart(script, from);
    }

    /** Reads a type, or a column's name with %TYPE, for a language that embeds SQL. */
    public static TypeName readVariableType(TokenStream in) {
        return TypeParser.parameterType(in);
    }

    private static <T> T parse(String text, Function<TokenStream, T> rule) {
        TokenStream in = new TokenStream(text);
        if (EngineThread.isCurrent()) {
            return parse(in, rule);
        }
        in.limitToCallersStack();
        try {
            return parse(in, rule);
        } catch (DatabaseException error) {
            if (!error.is(SqlState.STATEMENT_TOO_COMPLEX)) {
                throw error;
            }
            return EngineThread.call(() -> parse(text, rule), work -> new EngineThread(work, "gajah-parser").start());
        }
    }

    private static <T> T parse(TokenStream in, Function<TokenStream, T> rule) {
        try {
            T result = rule.apply(in);
            if (!in.atEnd()) {
                throw in.syntaxError();
            }
            return result;
        } catch (StackOverflowError smallStack) {
            // The parser shares nothing and holds no lock, so a caller's small stack does no harm.
            throw TokenStream.tooDeep();
        }
    }

    private static List<ParsedStatement> script(TokenStream in) {
        List<ParsedStatement> statements = new ArrayList<>(1);
        while (!in.atEnd()) {
            if (!in.accept(";")) {
                Token first = in.peek();
                Statement statement = StatementParser.statement(in);
                if (!in.atStatementEnd()) {
                    throw in.syntaxError();
                }
                statements.add(in.finish(statement, first));
            }
        }
        return statements;
    }
}
