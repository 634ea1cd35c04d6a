package gajah.sql.routine;

/** What a routine's result may depend on. */
public enum Volatility {
    IMMUTABLE,
    STABLE,
    VOLATILE
}
