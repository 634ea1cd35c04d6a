package gajah.sql.syntax.tree;

/** One SQL statement. Each family of statements is a sealed interface of its own. */
public sealed interface Statement permits Query, Modification, TransactionControl, SessionCommand, Definition, Utility {

    /** Whether it is a query or a change of rows, which is analyzed and planned. The others are commands. */
    default boolean isPlannable() {
        return this instanceof Query || this instanceof Modification;
    }
}
