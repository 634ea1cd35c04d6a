package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;

/** What statements that differ only in literals have in common. One instance serves a session, scan after scan. */
public final class StatementShape {
    /** Returns false when the text has no shape, and must simply be parsed. */
    public boolean scan(String text) {
        throw new UnsupportedOperationException();
    }

    /** The text with each literal replaced by a mark for its kind. */
    public String key() {
        throw new UnsupportedOperationException();
    }

    public int literalCount() {
        throw new UnsupportedOperationException();
    }

    public Expression.Literal.Kind kind(int literal) {
        throw new UnsupportedOperationException();
    }

    /** The position that the literal's node has in the tree. */
    public int position(int literal) {
        throw new UnsupportedOperationException();
    }

    /** The value of an INTEGER or BIGINT, without any minus before it. */
    public long integer(int literal) {
        throw new UnsupportedOperationException();
    }

    /** The text that the literal's node has in the tree, without any minus before it. */
    public String text(int literal) {
        throw new UnsupportedOperationException();
    }
}
