package gajah.sql.catalog;

import java.util.List;

/**
 * A B+tree over some of a table's columns.
 *
 * @param options the storage parameters, each as {@code name=value}
 */
public record Index(
        int oid, String name, long fileId, List<Key> keys, boolean unique, Purpose purpose, List<String> options) {
    /** The column is a position in {@link Table#columns}, from 0. */
    public record Key(int column, boolean descending, boolean nullsFirst) {}

    public enum Purpose {
        INDEX,
        UNIQUE_CONSTRAINT,
        PRIMARY_KEY
    }

    public Index(int oid, String name, long fileId, List<Key> keys, boolean unique, Purpose purpose) {
        this(oid, name, fileId, keys, unique, purpose, List.of());
    }

    public boolean covers(int column) {
        for (Key key : keys) {
            if (key.column() == column) {
                return true;
            }
        }
        return false;
    }

    public Index withName(String newName) {
        return new Index(oid, newName, fileId, keys, unique, purpose, options);
    }

    public Index withOptions(List<String> newOptions) {
        return new Index(oid, name, fileId, keys, unique, purpose, newOptions);
    }

    public Index withFile(long newFileId) {
        return new Index(oid, name, newFileId, keys, unique, purpose, options);
    }
}
