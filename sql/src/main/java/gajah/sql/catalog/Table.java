package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table with its indexes. Any change makes a new object, so a plan is current while it holds the same one.
 *
 * @param largeValueFileId the heap for out-of-line values; 0 if no column can have one
 * @param identityIndexOid for {@link ReplicaIdentity#INDEX}
 * @param options the storage parameters, each as {@code name=value}
 */
public record Table(
        int oid,
        int schemaOid,
        String name,
        long fileId,
        long largeValueFileId,
        boolean logged,
        List<Column> columns,
        List<Index> indexes,
        List<Check> checks,
        ReplicaIdentity replicaIdentity,
        int identityIndexOid,
        List<String> options)
        implements CatalogObject, Relation {
    /** A CHECK constraint. A table keeps them in order of name, which is the order that they are tested in. */
    public record Check(String name, StoredExpression condition) {
        /** The condition as SQL with qualified names. */
        public String sql() {
            return condition.sql();
        }
    }

    public enum ReplicaIdentity {
        DEFAULT,
        NOTHING,
        FULL,
        INDEX
    }

    public Table {
        columns = List.copyOf(columns);
        indexes = List.copyOf(indexes);
        checks = List.copyOf(checks);
    }

    /** A table with no files, columns or constraints yet. */
    public static Table empty(int oid, int schemaOid, String name, boolean logged) {
        return new Table(
                oid,
                schemaOid,
                name,
                0,
                0,
                logged,
                List.of(),
                List.of(),
                List.of(),
                ReplicaIdentity.DEFAULT,
                0,
                List.of());
    }

    /** The position of the column with that name, from 0; -1 if there is none. */
    public int columnPosition(String columnName) {
        for (int position = 0; position < columns.size(); position++) {
            Column column = columns.get(position);
            if (!column.dropped() && column.name().equals(columnName)) {
                return position;
            }
        }
        return -1;
    }

    public @Nullable Index index(int indexOid) {
        for (Index index : indexes) {
            if (index.oid() == indexOid) {
                return index;
            }
        }
        return null;
    }

    public @Nullable Index primaryKey() {
        for (Index index : indexes) {
            if (index.purpose() == Index.Purpose.PRIMARY_KEY) {
                return index;
            }
        }
        return null;
    }

    /** The index whose columns identify a row to logical decoding, if the replica identity is one. */
    public @Nullable Index identityIndex() {
        return replicaIdentity == ReplicaIdentity.DEFAULT ? primaryKey() : index(identityIndexOid);
    }

    /** The files of the rows, the large values and the indexes. */
    public List<Long> fileIds() {
        List<Long> files = new ArrayList<>(List.of(fileId));
        if (largeValueFileId != 0) {
            files.add(largeValueFileId);
        }
        for (Index index : indexes) {
            files.add(index.fileId());
        }
        return files;
    }

    @Override
    public List<Integer> references() {
        List<Integer> references = new ArrayList<>(List.of(schemaOid));
        for (Column column : columns) {
            if (column.defaultValue() != null) {
                references.addAll(column.defaultValue().references());
            }
        }
        for (Check check : checks) {
            references.addAll(check.condition().references());
        }
        return references;
    }

    public Table withName(int newSchemaOid, String newName) {
        return new Table(
                oid,
                newSchemaOid,
                newName,
                fileId,
                largeValueFileId,
                logged,
                columns,
                indexes,
                checks,
                replicaIdentity,
                identityIndexOid,
                options);
    }

    public Table withFiles(long rows, long largeValues) {
        return new Table(
                oid,
                schemaOid,
                name,
                rows,
                largeValues,
                logged,
                columns,
                indexes,
                checks,
                replicaIdentity,
                identityIndexOid,
                options);
    }

    public Table withReplicaIdentity(ReplicaIdentity identity, int indexOid) {
        return new Table(
                oid,
                schemaOid,
                name,
                fileId,
                largeValueFileId,
                logged,
                columns,
                indexes,
                checks,
                identity,
                indexOid,
                options);
    }

    public Table withOptions(List<String> newOptions) {
        return new Table(
                oid,
                schemaOid,
                name,
                fileId,
                largeValueFileId,
                logged,
                columns,
                indexes,
                checks,
                replicaIdentity,
                identityIndexOid,
                newOptions);
    }

    public Table withColumns(List<Column> newColumns) {
        return withParts(newColumns, indexes, checks);
    }

    /** Replaces the column at the position, or adds one after the last. */
    public Table withColumn(int position, Column column) {
        List<Column> changed = new ArrayList<>(columns);
        if (position == changed.size()) {
            changed.add(column);
        } else {
            changed.set(position, column);
        }
        return withColumns(changed);
    }

    public Table withIndexes(List<Index> newIndexes) {
        return withParts(columns, newIndexes, checks);
    }

    /** Adds the index, or replaces the one with its OID. */
    public Table withIndex(Index index) {
        List<Index> changed = new ArrayList<>(withoutIndex(index.oid()).indexes);
        changed.add(index);
        changed.sort(Comparator.comparingInt(Index::oid));
        return withIndexes(changed);
    }

    public Table withoutIndex(int indexOid) {
        List<Index> changed = new ArrayList<>(indexes);
        changed.removeIf(index -> index.oid() == indexOid);
        return withIndexes(changed);
    }

    /** Adds the check, or replaces the one with its name. */
    public Table withCheck(Check check) {
        List<Check> changed = new ArrayList<>(withoutCheck(check.name()).checks);
        changed.add(check);
        changed.sort(Comparator.comparing(Check::name));
        return withParts(columns, indexes, changed);
    }

    public Table withoutCheck(String checkName) {
        List<Check> changed = new ArrayList<>(checks);
        changed.removeIf(check -> check.name().equals(checkName));
        return withParts(columns, indexes, changed);
    }

    private Table withParts(List<Column> newColumns, List<Index> newIndexes, List<Check> newChecks) {
        return new Table(
                oid,
                schemaOid,
                name,
                fileId,
                largeValueFileId,
                logged,
                newColumns,
                newIndexes,
                newChecks,
                replicaIdentity,
                identityIndexOid,
                options);
    }
}
