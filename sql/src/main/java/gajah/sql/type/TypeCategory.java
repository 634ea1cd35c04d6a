package gajah.sql.type;

/**
 * The letters of PostgreSQL's {@code typcategory}. Not an enum, because a user's base type may have any other letter.
 */
public final class TypeCategory {
    public static final char ARRAY = 'A';
    public static final char BOOLEAN = 'B';
    public static final char COMPOSITE = 'C';
    public static final char DATE_TIME = 'D';
    public static final char ENUM = 'E';
    public static final char GEOMETRIC = 'G';
    public static final char NETWORK = 'I';
    public static final char NUMERIC = 'N';
    public static final char PSEUDO = 'P';
    public static final char RANGE = 'R';
    public static final char STRING = 'S';
    public static final char TIMESPAN = 'T';
    public static final char USER = 'U';
    public static final char BIT_STRING = 'V';
    public static final char UNKNOWN = 'X';
    public static final char INTERNAL = 'Z';

    private TypeCategory() {}
}
