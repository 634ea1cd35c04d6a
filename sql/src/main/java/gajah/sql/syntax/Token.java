package gajah.sql.syntax;

/**
 * A token of SQL text.
 *
 * @param value a folded name, a decoded string, a decimal number, or a symbol's own text
 * @param symbol the value of an unquoted word, an operator or punctuation, and otherwise empty; the grammar matches
 *     this
 * @param start the index of its first char in the text
 * @param end the index after its last char
 * @param position where errors point, in characters from 1
 */
public record Token(Kind kind, String value, String symbol, int start, int end, int position) {
    public enum Kind {
        WORD,
        QUOTED_NAME,
        UNICODE_NAME,
        STRING,
        UNICODE_STRING,
        NATIONAL_STRING,
        BIT_STRING,
        INTEGER,
        BIGINT,
        NUMERIC,
        PARAMETER,
        OPERATOR,
        PUNCTUATION,
        END
    }

    public boolean is(String expected) {
        return symbol.equals(expected);
    }

    public boolean isNumber() {
        return kind == Kind.INTEGER || kind == Kind.BIGINT || kind == Kind.NUMERIC;
    }

    public boolean isString() {
        return kind == Kind.STRING;
    }

    /** Whether this is any word, even a reserved one, or a quoted name. */
    public boolean isLabel() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    /** Whether this may name a column, a table or most other objects. */
    public boolean isName() {
        return isUnreservedOr(Keywords.Category.COLUMN_NAME);
    }

    boolean isTypeOrFunctionName() {
        return isUnreservedOr(Keywords.Category.TYPE_OR_FUNCTION_NAME);
    }

    boolean isNonReservedWord() {
        return isLabel() && Keywords.category(symbol) != Keywords.Category.RESERVED;
    }

    private boolean isUnreservedOr(Keywords.Category allowed) {
        if (!isLabel()) {
            return false;
        }
        Keywords.Category category = Keywords.category(symbol);
        return category == Keywords.Category.UNRESERVED || category == allowed;
    }
}
