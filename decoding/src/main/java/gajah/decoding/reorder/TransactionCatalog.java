package gajah.decoding.reorder;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.format.CatalogFormat;
import java.util.ArrayList;
import java.util.List;

/** The catalog as one transaction saw it, moving forward with its changes. */
final class TransactionCatalog {
    /** The state before one of the transaction's own differences. */
    private record Undo(long lsn, CatalogVersion version, Catalog catalog) {}

    private final List<Undo> undo = new ArrayList<>();
    private CatalogVersion version;
    private Catalog catalog;

    TransactionCatalog(CatalogVersion start) {
        version = start;
        catalog = start.catalog;
    }

    void reset(CatalogVersion start) {
        undo.clear();
        version = start;
        catalog = start.catalog;
    }

    /** Positions never go back, except after {@link #cut}. */
    Catalog at(long lsn) {
        for (CatalogVersion later = version.next; later != null && later.lsn <= lsn; later = later.next) {
            version = later;
            catalog = undo.isEmpty() ? later.catalog : catalog.apply(CatalogFormat.differences(later.differences));
        }
        return catalog;
    }

    /** Records from here on may need a later catalog, for the sake of another transaction's commit. */
    long nextChangeLsn() {
        return version.next == null ? Long.MAX_VALUE : version.next.lsn;
    }

    void apply(long lsn, Difference difference) {
        Catalog before = at(lsn);
        undo.add(new Undo(lsn, version, before));
        catalog = before.apply(difference);
    }

    /** Undoes the differences from this position on, which a streamed block had already applied. */
    void cut(long lsn) {
        while (!undo.isEmpty() && undo.getLast().lsn() >= lsn) {
            Undo last = undo.removeLast();
            version = last.version();
            catalog = last.catalog();
        }
    }
}
