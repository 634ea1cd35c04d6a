package gajah.sql.analyze;

/** How freely a value may change its type; each allows what those before it do. */
public enum Conversion {
    IMPLICIT,
    ASSIGNMENT,
    /** PL/pgSQL's assignment: an assignment cast if there is one, or else through text. */
    VARIABLE,
    EXPLICIT
}
