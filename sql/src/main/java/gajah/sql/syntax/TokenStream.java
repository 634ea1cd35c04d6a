package gajah.sql.syntax;

import gajah.sql.syntax.Token.Kind;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.type.NameType;
import gajah.sql.type.codec.Ascii;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A cursor over tokens with unlimited lookahead, and the small rules that every grammar here shares. */
public final class TokenStream {
    static final int MAX_NAME_BYTES = NameType.MAX_BYTES;
    public static final int MAX_DEPTH = 10_000;

    /** Work on a tree that is deeper than this moves to an {@link EngineThread}. */
    public static final int MAX_DEPTH_ON_CALLERS_STACK = 100;

    private final String text;
    private final Lexer lexer = new Lexer();
    private final List<Token> tokens = new ArrayList<>();
    private final List<DatabaseException> notices = new ArrayList<>();
    private int lexed;
    private int index;
    private Token current;
    private int previousEnd;
    private int highestParameter;
    private int depth;
    private int deepest;
    private int maxRecursion = MAX_DEPTH;

    public TokenStream(String text) {
        // A long literal is copied into its token, and the statement's text into its tree.
        HeapRoom.require(2L * text.length());
        this.text = text;
        lexer.reset(text);
        current = peek(0);
    }

    public Token peek() {
        return current;
    }

    public Token peek(int ahead) {
        while (index + ahead >= tokens.size()) {
            read();
        }
        return tokens.get(index + ahead);
    }

    public Token next() {
        Token taken = current;
        if (taken.kind() == Kind.PARAMETER) {
            highestParameter = Math.max(highestParameter, Integer.parseInt(taken.value()));
        }
        previousEnd = taken.end();
        index++;
        current = peek(0);
        return taken;
    }

    public int position() {
        return current.position();
    }

    public boolean at(String symbol) {
        return current.is(symbol);
    }

    public boolean at(String first, String second) {
        return current.is(first) && peek(1).is(second);
    }

    public boolean atEnd() {
        return current.kind() == Kind.END;
    }

    public boolean atStatementEnd() {
        return atEnd() || at(";");
    }

    public boolean accept(String symbol) {
        if (!current.is(symbol)) {
            return false;
        }
        next();
        return true;
    }

    /** Takes both symbols or neither. */
    public boolean accept(String first, String second) {
        if (!at(first, second)) {
            return false;
        }
        next();
        next();
        return true;
    }

    /** Takes a phrase that its first word commits to. */
    public boolean acceptPhrase(String first, String... rest) {
        if (!accept(first)) {
            return false;
        }
        for (String symbol : rest) {
            expect(symbol);
        }
        return true;
    }

    public void expect(String symbol) {
        if (!accept(symbol)) {
            throw syntaxError();
        }
    }

    public void expect(String first, String second) {
        expect(first);
        expect(second);
    }

    /** Takes one of the symbols, and returns it. */
    public String expectOneOf(String... symbols) {
        for (String symbol : symbols) {
            if (accept(symbol)) {
                return symbol;
            }
        }
        throw syntaxError();
    }

    /** Takes the current token if the condition on it holds, and returns its value. */
    String take(boolean condition) {
        if (!condition) {
            throw syntaxError();
        }
        return next().value();
    }

    public String name() {
        return take(current.isName());
    }

    public String label() {
        return take(current.isLabel());
    }

    public String string() {
        return take(current.isString());
    }

    String wordOrString() {
        return take(current.isNonReservedWord() || current.isString());
    }

    public int integer() {
        return Integer.parseInt(take(current.kind() == Kind.INTEGER));
    }

    Identifier identifier() {
        int position = position();
        return new Identifier(name(), position);
    }

    List<String> dottedName() {
        List<String> parts = new ArrayList<>(2);
        parts.add(name());
        while (accept(".")) {
            parts.add(label());
        }
        return parts;
    }

    public QualifiedName qualifiedName() {
        int position = position();
        return qualify(dottedName(), position);
    }

    static QualifiedName qualify(List<String> parts, int position) {
        int count = parts.size();
        if (count > 3) {
            throw invalid("improper qualified name (too many dotted names): " + String.join(".", parts), position);
        }
        return new QualifiedName(
                count == 3 ? parts.get(0) : null, count > 1 ? parts.get(count - 2) : null, parts.getLast(), position);
    }

    /** One or more items with commas between them. */
    <T> List<T> list(Function<TokenStream, T> item) {
        List<T> items = new ArrayList<>(4);
        do {
            items.add(item.apply(this));
        } while (accept(","));
        return List.copyOf(items);
    }

    <T> List<T> parenthesized(Function<TokenStream, T> item) {
        expect("(");
        List<T> items = list(item);
        expect(")");
        return items;
    }

    /** A list in parentheses that may be empty. */
    <T> List<T> parenthesizedOrEmpty(Function<TokenStream, T> item) {
        return accept("(", ")") ? List.of() : parenthesized(item);
    }

    /** A list of names in parentheses, if there is one. */
    List<String> optionalNames() {
        return at("(") ? parenthesized(TokenStream::name) : List.of();
    }

    List<Identifier> optionalIdentifiers() {
        return at("(") ? parenthesized(TokenStream::identifier) : List.of();
    }

    boolean ifExists() {
        return accept("if", "exists");
    }

    boolean ifNotExists() {
        return accept("if", "not") && expected("exists");
    }

    /** Reads CASCADE or RESTRICT, if there is either. */
    boolean cascade() {
        return !accept("restrict") && accept("cascade");
    }

    private boolean expected(String symbol) {
        expect(symbol);
        return true;
    }

    /** The text from a token through the one last taken. */
    public String textFrom(Token first) {
        return text.substring(first.start(), Math.max(first.start(), previousEnd));
    }

    /** Wraps the statement just read, and lets go of its tokens. */
    ParsedStatement finish(Statement statement, Token first) {
        ParsedStatement parsed = new ParsedStatement(
                statement, textFrom(first), first.position() - 1, highestParameter, List.copyOf(notices));
        notices.clear();
        highestParameter = 0;
        tokens.subList(0, index).clear();
        index = 0;
        return parsed;
    }

    void limitToCallersStack() {
        maxRecursion = MAX_DEPTH_ON_CALLERS_STACK;
    }

    /** Starts a subtree. The result goes to {@link #leave}. */
    public int enter() {
        int outer = deepest;
        if (depth == maxRecursion) {
            throw tooDeep();
        }
        deepest = depth++;
        wrap();
        return outer;
    }

    /** Notes that the subtree so far becomes the child of a new node, as in a chain of left-associative operators. */
    void wrap() {
        if (++deepest > MAX_DEPTH) {
            throw tooDeep();
        }
    }

    public void leave(int outer) {
        depth--;
        deepest = Math.max(deepest, outer);
    }

    public static DatabaseException tooDeep() {
        return new DatabaseException(SqlState.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded")
                .detail("A statement may nest at most " + MAX_DEPTH + " levels deep.");
    }

    public DatabaseException syntaxError() {
        return errorNear("syntax error", current);
    }

    public DatabaseException errorNear(String problem, Token token) {
        String place = token.kind() == Kind.END
                ? " at end of input"
                : " at or near \"" + text.substring(token.start(), token.end()) + '"';
        DatabaseException error = invalid(problem + place, token.position());
        for (char character : token.kind() == Kind.WORD ? token.value().toCharArray() : new char[0]) {
            if (Character.isSpaceChar(character) || Character.getType(character) == Character.FORMAT) {
                return error.hint("The word holds the invisible character U+%04X, as text copied from a document may."
                        .formatted((int) character));
            }
        }
        return error;
    }

    public static DatabaseException invalid(String message, int position) {
        return new DatabaseException(SqlState.SYNTAX_ERROR, message).at(position);
    }

    public DatabaseException unsupported(String feature) {
        return DatabaseException.unsupported(feature).at(position());
    }

    /** Refuses a clause of PostgreSQL's that starts with this word. */
    void refuse(String word, String feature) {
        if (at(word)) {
            throw unsupported(feature);
        }
    }

    private void read() {
        Token token = lex();
        while (token.kind() == Kind.UNICODE_STRING || token.kind() == Kind.UNICODE_NAME) {
            Token following = lex();
            if (following.is("uescape")) {
                Token escape = lex();
                tokens.add(decodeUnicode(token, escapeCharacter(escape), escape.end()));
                return;
            }
            tokens.add(decodeUnicode(token, '\\', token.end()));
            token = following;
        }
        tokens.add(token);
    }

    private Token lex() {
        HeapRoom.requireForItem(lexed++);
        Kind kind = lexer.advance();
        String value = kind == Kind.WORD || kind == Kind.QUOTED_NAME ? truncate(lexer.value()) : lexer.value();
        String symbol = kind == Kind.WORD || kind == Kind.OPERATOR || kind == Kind.PUNCTUATION ? value : "";
        return new Token(kind, value, symbol, lexer.start(), lexer.end(), lexer.position());
    }

    private char escapeCharacter(Token token) {
        if (!token.isString()) {
            throw errorNear("UESCAPE must be followed by a simple string literal", token);
        }
        char c = token.value().length() == 1 ? token.value().charAt(0) : ' ';
        if (c >= 0x80 || Escapes.digit(c, 16) >= 0 || c == '+' || c == '\'' || c == '"' || Ascii.isSpace(c)) {
            throw errorNear("invalid Unicode escape character", token);
        }
        return c;
    }

    private Token decodeUnicode(Token token, char escape, int end) {
        String value = Escapes.decodeUnicode(token.value(), escape, token.position());
        return token.kind() == Kind.UNICODE_NAME
                ? new Token(Kind.QUOTED_NAME, truncate(value), "", token.start(), end, token.position())
                : new Token(Kind.STRING, value, "", token.start(), end, token.position());
    }

    private String truncate(String name) {
        if (name.length() * 3L <= MAX_NAME_BYTES) {
            return name;
        }
        int bytes = 0;
        int i = 0;
        while (i < name.length()) {
            int c = name.codePointAt(i);
            bytes += c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
            if (bytes > MAX_NAME_BYTES) {
                String kept = name.substring(0, i);
                notices.add(new DatabaseException(
                        SqlState.NAME_TOO_LONG, "identifier \"" + name + "\" will be truncated to \"" + kept + '"'));
                return kept;
            }
            i += Character.charCount(c);
        }
        return name;
    }
}
