package gajah.sql.catalog;

import java.util.List;

/** A B+tree over some of a table's columns. */
public record Index(int oid, String name, long fileId, List<Key> keys, boolean unique, Purpose purpose) {
    /** The column is a position in {@link Table#columns}, from 0. */
    public record Key(int column, boolean descending, boolean nullsFirst) {}

    public enum Purpose {
        INDEX,
        UNIQUE_CONSTRAINT,
        PRIMARY_KEY
    }
}
