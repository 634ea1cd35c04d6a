package gajah.sql.usage;

/** What is counted: for a table, an index or a database. */
public enum Counter {
    /** Of a table, by reading it through; of an index, by searching it. */
    TABLE_SCANS,
    TABLE_ROWS,
    INDEX_SCANS,
    INDEX_ROWS,
    INSERTS,
    UPDATES,
    /** The updates that no index had to follow. */
    HEAP_ONLY_UPDATES,
    DELETES,
    /** The relation's pages that scans and index writers found in the buffer pool, and those that they brought in. */
    PAGE_HITS,
    PAGE_READS,
    COMMITS,
    ROLLBACKS,
    DEADLOCKS,
    SESSIONS,
    TEMPORARY_FILES,
    TEMPORARY_BYTES
}
