package gajah.sql.routine;

import java.util.Set;

/**
 * The rows of a system relation that can be narrowed before the first is read, as an index would narrow a table's. More
 * rows than match may still come, so the caller tests its conditions anyway.
 */
public interface SearchableRows extends RowSource {
    /** The relations that grow with the schema, and are cheap enough to open once for each row of a join. */
    Set<String> JOINABLE = Set.of(
            "pg_attrdef",
            "pg_attribute",
            "pg_class",
            "pg_constraint",
            "pg_depend",
            "pg_description",
            "pg_index",
            "pg_proc",
            "pg_trigger",
            "pg_type");

    /** For a column that holds an OID the key is an Integer, and for a name a String. */
    void requireEqual(int column, Object key);

    void requirePrefix(int column, String prefix);
}
