package gajah.sql.catalog;

import org.jspecify.annotations.Nullable;

/** What one session sees: the latest committed catalog, and its own transaction's differences. */
public interface SessionCatalog {
    /** A load or two when nothing has changed. */
    Catalog current();

    /** The differences to put in the commit record; null if there are none. */
    byte @Nullable [] attachment();

    /** After a commit or an abort. */
    void endTransaction();
}
