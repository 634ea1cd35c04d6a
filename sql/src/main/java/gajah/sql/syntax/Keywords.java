package gajah.sql.syntax;

/** Quotes names and strings so that they read back as themselves. */
public final class Keywords {
    private Keywords() {}

    /** Quotes a name only if it needs it, as quote_ident does. */
    public static String quoteIdentifier(String name) {
        throw new UnsupportedOperationException();
    }
}
