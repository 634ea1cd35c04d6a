package gajah.sql.analyze;

/** How SQL is printed. */
enum SqlStyle {
    /** For the catalog: names are qualified, and values do not depend on settings. */
    PORTABLE,
    /** For people, with every operation in parentheses. */
    PLAIN,
    PRETTY;

    static SqlStyle display(boolean pretty) {
        return pretty ? PRETTY : PLAIN;
    }
}
