package gajah.sql.catalog.format;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Difference;
import java.util.List;

/** Whole catalogs and their differences, to and from bytes. */
public final class CatalogFormat {
    private CatalogFormat() {}

    public static byte[] encode(Catalog catalog) {
        return new CatalogWriter().catalog(catalog).toByteArray();
    }

    public static Catalog catalog(byte[] bytes, int offset, int length) {
        return new CatalogReader(bytes, offset, length).catalog();
    }

    public static byte[] encode(Difference difference) {
        CatalogWriter out = new CatalogWriter();
        out.difference(difference);
        return out.toByteArray();
    }

    /** Reads a logged difference, or a commit's attachment, which is several of those in a row. */
    public static List<Difference> differences(byte[] bytes, int offset, int length) {
        return new CatalogReader(bytes, offset, length).differences();
    }

    public static List<Difference> differences(byte[] bytes) {
        return differences(bytes, 0, bytes.length);
    }
}
