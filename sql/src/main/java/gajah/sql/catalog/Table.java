package gajah.sql.catalog;

import gajah.sql.type.CompositeType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table or a materialized view, with its indexes. Any change makes a new object, so a plan is current while it holds
 * the same one.
 *
 * @param largeValueFileId the heap for out-of-line values; 0 if no column can have one
 * @param foreignKeys in order of OID
 * @param inboundKeys the foreign keys that point to this table, its own too, in order of OID; the catalog fills it in
 * @param referrals a partition's shares of the keys that point to the tables above it
 * @param ofTypeOid the composite type that a typed table takes its columns from, or 0
 * @param identityIndexOid for {@link ReplicaIdentity#INDEX}
 * @param clusterIndexOid the index that CLUSTER uses, or 0
 * @param query a materialized view's
 * @param childOids the tables that inherit from it directly, in order of OID; the catalog fills it in
 * @param populated false for a materialized view WITH NO DATA, which cannot be read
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
        List<ForeignKey> foreignKeys,
        List<ForeignKey> inboundKeys,
        List<Referral> referrals,
        int ofTypeOid,
        List<Trigger> triggers,
        ReplicaIdentity replicaIdentity,
        int identityIndexOid,
        int clusterIndexOid,
        List<String> options,
        @Nullable StoredQuery query,
        boolean populated,
        Lineage lineage,
        Partitioning partitioning,
        List<Integer> childOids,
        CompositeType rowType)
        implements Tabular {
    /**
     * A CHECK constraint. A table keeps them in order of name, which is the order that they are tested in.
     *
     * @param validated false if older rows may break it
     * @param enforced false if it is never tested
     */
    public record Check(
            int oid, String name, StoredExpression condition, boolean validated, boolean enforced, boolean noInherit) {
        /** The condition as SQL with qualified names. */
        public String sql() {
            return condition.sql();
        }

        public Check withName(String newName) {
            return new Check(oid, newName, condition, validated, enforced, noInherit);
        }

        public Check withCondition(StoredExpression newCondition) {
            return new Check(oid, name, newCondition, validated, enforced, noInherit);
        }

        /** Not validated yet. */
        public Check asEnforced() {
            return new Check(oid, name, condition, false, true, noInherit);
        }

        public Check asValidated() {
            return new Check(oid, name, condition, true, enforced, noInherit);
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
        foreignKeys = List.copyOf(foreignKeys);
        inboundKeys = List.copyOf(inboundKeys);
        triggers = List.copyOf(triggers);
        rowType = Parts.rowType(oid, name, columns, rowType);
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
                List.of(),
                List.of(),
                List.of(),
                0,
                List.of(),
                ReplicaIdentity.DEFAULT,
                0,
                0,
                List.of(),
                null,
                true,
                Lineage.NONE,
                Partitioning.NONE,
                List.of(),
                Parts.rowType(oid, name, List.of(), null));
    }

    /** Null unless it is partitioned. */
    public @Nullable PartitionKey partitionKey() {
        return partitioning.key();
    }

    /** Null unless it is a partition. */
    public @Nullable PartitionBound partitionBound() {
        return partitioning.bound();
    }

    /** The column's NOT NULL constraint, if it has one that children inherit. */
    public Column.@Nullable NotNull sharedNotNull(String column) {
        int position = columnPosition(column);
        Column.NotNull constraint = position < 0 ? null : columns.get(position).notNullConstraint();
        return constraint == null || lineage.unsharedNotNulls().contains(constraint.oid()) ? null : constraint;
    }

    public boolean isMaterializedView() {
        return query != null;
    }

    public @Nullable Index index(int indexOid) {
        for (Index index : indexes) {
            if (index.oid() == indexOid) {
                return index;
            }
        }
        return null;
    }

    public @Nullable ForeignKey foreignKey(int keyOid) {
        for (ForeignKey key : foreignKeys) {
            if (key.oid() == keyOid) {
                return key;
            }
        }
        return null;
    }

    /** The indexes that can refuse a row. */
    public List<Index> arbiters() {
        return indexes.stream()
                .filter(index -> index.unique() || index.exclusion() != null)
                .toList();
    }

    /** Where this table has the columns that another of its family has at these positions. */
    public List<Integer> positionsOf(Table other, List<Integer> positions) {
        return positions.stream()
                .map(position -> columnPosition(other.columns.get(position).name()))
                .toList();
    }

    public Table withReferrals(List<Referral> newReferrals) {
        return with(draft -> draft.referrals = List.copyOf(newReferrals));
    }

    public Table withOfType(int typeOid) {
        return with(draft -> draft.ofTypeOid = typeOid);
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
        if (replicaIdentity != ReplicaIdentity.DEFAULT) {
            return index(identityIndexOid);
        }
        Index key = primaryKey();
        return key == null || key.deferral().isDeferrable() ? null : key;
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
        List<Integer> references = Parts.references(this);
        references.addAll(lineage.parentOids());
        if (partitioning.key() != null) {
            partitioning.key().classOids().stream().filter(used -> used != 0).forEach(references::add);
        }
        if (ofTypeOid != 0) {
            references.add(ofTypeOid);
        }
        for (Index.Key key : partitioning.key() == null
                ? List.<Index.Key>of()
                : partitioning.key().keys()) {
            references.addAll(
                    key.expression() == null ? List.of() : key.expression().references());
            UserType.addReference(key.type(this), references);
        }
        for (Check check : checks) {
            references.addAll(check.condition().references());
        }
        for (Index index : indexes) {
            for (StoredExpression expression : index.expressions()) {
                references.addAll(expression.references());
            }
            for (Index.Key key : index.keys()) {
                UserType.addReference(Objects.requireNonNullElse(key.expressionType(), key.type(this)), references);
                if (key.classOid() != 0) {
                    references.add(key.classOid());
                }
            }
        }
        for (ForeignKey key : foreignKeys) {
            references.add(key.referencedTableOid());
        }
        return references;
    }

    @Override
    public Table withName(int newSchemaOid, String newName) {
        return with(draft -> {
            draft.schemaOid = newSchemaOid;
            draft.name = newName;
        });
    }

    public Table withFiles(long rows, long largeValues) {
        return with(draft -> {
            draft.fileId = rows;
            draft.largeValueFileId = largeValues;
        });
    }

    public Table withLogged(boolean isLogged) {
        return with(draft -> draft.logged = isLogged);
    }

    public Table withReplicaIdentity(ReplicaIdentity identity, int indexOid) {
        return with(draft -> {
            draft.replicaIdentity = identity;
            draft.identityIndexOid = indexOid;
        });
    }

    public Table withClusterIndex(int indexOid) {
        return with(draft -> draft.clusterIndexOid = indexOid);
    }

    public Table withOptions(List<String> newOptions) {
        return with(draft -> draft.options = newOptions);
    }

    @Override
    public Table withQuery(StoredQuery newQuery) {
        return with(draft -> draft.query = newQuery);
    }

    public Table withPopulated(boolean isPopulated) {
        return with(draft -> draft.populated = isPopulated);
    }

    @Override
    public Table withColumns(List<Column> newColumns) {
        return with(draft -> draft.columns = newColumns);
    }

    @Override
    public Table withColumn(int position, Column column) {
        return withColumns(Parts.set(columns, position, column));
    }

    @Override
    public Table withTriggers(List<Trigger> newTriggers) {
        return with(draft -> draft.triggers = newTriggers);
    }

    public Table withIndexes(List<Index> newIndexes) {
        return with(draft -> draft.indexes = newIndexes);
    }

    /** Adds the index, or replaces the one with its OID. */
    public Table withIndex(Index index) {
        return withIndexes(Parts.put(indexes, index, Index::oid, Comparator.comparingInt(Index::oid)));
    }

    public Table withoutIndex(int indexOid) {
        return withIndexes(Parts.without(indexes, indexOid, Index::oid));
    }

    /** Adds the check, or replaces the one with its OID. */
    public Table withCheck(Check check) {
        return withChecks(Parts.put(checks, check, Check::oid, Comparator.comparing(Check::name)));
    }

    public Table withoutCheck(int checkOid) {
        return withChecks(Parts.without(checks, checkOid, Check::oid));
    }

    public Table withChecks(List<Check> newChecks) {
        return with(draft -> draft.checks = newChecks);
    }

    /** Adds the key, or replaces the one with its OID. */
    public Table withForeignKey(ForeignKey key) {
        return withForeignKeys(Parts.put(foreignKeys, key, ForeignKey::oid, Comparator.comparingInt(ForeignKey::oid)));
    }

    public Table withoutForeignKey(int keyOid) {
        return withForeignKeys(Parts.without(foreignKeys, keyOid, ForeignKey::oid));
    }

    Table withForeignKeys(List<ForeignKey> keys) {
        return with(draft -> draft.foreignKeys = keys);
    }

    public Table withPartitioning(Partitioning newPartitioning) {
        return with(draft -> draft.partitioning = newPartitioning);
    }

    public Table withLineage(Lineage newLineage) {
        return with(draft -> draft.lineage = newLineage);
    }

    Table withReferrers(List<ForeignKey> keys, List<Integer> children) {
        return with(draft -> {
            draft.childOids = List.copyOf(children);
            draft.inboundKeys = keys;
        });
    }

    Table withRowType(CompositeType type) {
        return with(draft -> draft.rowType = type);
    }

    /** A copy with the changes. */
    public Table with(Consumer<Draft> changes) {
        Draft draft = new Draft(this);
        changes.accept(draft);
        return draft.build();
    }

    /** The components of a copy, while they change. */
    public static final class Draft {
        public int oid;
        public int schemaOid;
        public String name;
        public long fileId;
        public long largeValueFileId;
        public boolean logged;
        public List<Column> columns;
        public List<Index> indexes;
        public List<Check> checks;
        public List<ForeignKey> foreignKeys;
        public List<ForeignKey> inboundKeys;
        public List<Referral> referrals;
        public int ofTypeOid;
        public List<Trigger> triggers;
        public ReplicaIdentity replicaIdentity;
        public int identityIndexOid;
        public int clusterIndexOid;
        public List<String> options;
        public @Nullable StoredQuery query;
        public boolean populated;
        public Lineage lineage;
        public Partitioning partitioning;
        public List<Integer> childOids;
        public CompositeType rowType;

        private Draft(Table original) {
            oid = original.oid;
            schemaOid = original.schemaOid;
            name = original.name;
            fileId = original.fileId;
            largeValueFileId = original.largeValueFileId;
            logged = original.logged;
            columns = original.columns;
            indexes = original.indexes;
            checks = original.checks;
            foreignKeys = original.foreignKeys;
            inboundKeys = original.inboundKeys;
            referrals = original.referrals;
            ofTypeOid = original.ofTypeOid;
            triggers = original.triggers;
            replicaIdentity = original.replicaIdentity;
            identityIndexOid = original.identityIndexOid;
            clusterIndexOid = original.clusterIndexOid;
            options = original.options;
            query = original.query;
            populated = original.populated;
            lineage = original.lineage;
            partitioning = original.partitioning;
            childOids = original.childOids;
            rowType = original.rowType;
        }

        private Table build() {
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
                    foreignKeys,
                    inboundKeys,
                    referrals,
                    ofTypeOid,
                    triggers,
                    replicaIdentity,
                    identityIndexOid,
                    clusterIndexOid,
                    options,
                    query,
                    populated,
                    lineage,
                    partitioning,
                    childOids,
                    rowType);
        }
    }
}
