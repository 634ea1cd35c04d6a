package gajah.storage.lock;

/** PostgreSQL's row lock strengths, weakest first. */
public enum RowLockMode {
    KEY_SHARE,
    SHARE,
    NO_KEY_UPDATE,
    UPDATE
}
