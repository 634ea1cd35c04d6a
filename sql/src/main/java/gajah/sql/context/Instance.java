package gajah.sql.context;

import gajah.storage.Storage;

/** What all sessions of one open data directory share. */
public interface Instance {
    Storage storage();

    /** A shared service, such as the catalog store, the statistics or an extension's state. */
    <T> T service(Class<T> kind);
}
