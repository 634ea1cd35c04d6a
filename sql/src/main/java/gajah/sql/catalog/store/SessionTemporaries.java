package gajah.sql.catalog.store;

import java.util.LinkedHashMap;
import java.util.Map;

/** What a session remembers of its temporary objects, beside their entries in the catalog. */
public final class SessionTemporaries {
    public enum AtCommit {
        DELETE_ROWS,
        DROP
    }

    private final Map<Integer, AtCommit> actions = new LinkedHashMap<>();
    private boolean used;

    /** Whether the session has ever made its temporary schema. */
    public boolean isUsed() {
        return used;
    }

    public void markUsed() {
        used = true;
    }

    /** By the table's OID. May list tables that are gone. */
    public Map<Integer, AtCommit> actions() {
        return actions;
    }
}
