package gajah.sql.execute;

/** A compiled plan node, shared by all sessions. */
interface Blueprint {
    Operator build(Run run);
}
