package gajah.sql.command;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.sql.integrity.ReferencedKeys;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.table.IndexBuilder;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/** Gives each partition its own copy of a partitioned table's indexes, foreign keys and row triggers. */
final class PartitionCopies {
    private final Context context;
    private final Names names;

    PartitionCopies(Context context) {
        this.context = context;
        names = new Names(context);
    }

    private Table table(int oid) {
        return Objects.requireNonNull(context.catalog().table(oid));
    }

    /** Passes on what has been added to a table, or changed in it, since it was as given. */
    @SuppressWarnings("ReferenceEquality")
    void spread(Tabular before) {
        if (!(before instanceof Table old) || old.partitionKey() == null) {
            return;
        }
        Table now = table(old.oid());
        Set<Integer> changed = new HashSet<>();
        now.indexes().stream()
                .filter(index -> old.index(index.oid()) == null)
                .forEach(index -> changed.add(index.oid()));
        now.foreignKeys().stream()
                .filter(key -> !old.foreignKeys().contains(key))
                .forEach(key -> changed.add(key.oid()));
        now.triggers().stream()
                .filter(trigger -> !old.triggers().contains(trigger))
                .forEach(trigger -> changed.add(trigger.oid()));
        for (int oid : changed.isEmpty() ? List.<Integer>of() : now.childOids()) {
            names.lock(oid, LockMode.SHARE_ROW_EXCLUSIVE);
            supply(now.oid(), oid, changed::contains);
        }
    }

    /** The predicate chooses among the parent's parts, by OID. */
    void supply(int parentOid, int partitionOid, IntPredicate wanted) {
        Table parent = table(parentOid);
        Table before = table(partitionOid);
        names.requireNotInUse(before, "ALTER TABLE");
        parent.indexes().stream()
                .filter(index -> wanted.test(index.oid()))
                .forEach(index -> supply(parent, table(partitionOid), index));
        parent.foreignKeys().stream()
                .filter(key -> wanted.test(key.oid()))
                .forEach(key -> supply(parent, table(partitionOid), key));
        parent.triggers().stream()
                .filter(trigger -> trigger.forEachRow() && wanted.test(trigger.oid()))
                .forEach(trigger -> supply(parent, table(partitionOid), trigger));
        spread(before);
    }

    private void put(Table partition, int copyOid, int originOid) {
        context.sessionCatalog()
                .put(partition.withPartitioning(partition.partitioning().withOrigin(copyOid, originOid)));
    }

    private static boolean isCopy(Table partition, int oid) {
        return partition.partitioning().origins().containsKey(oid);
    }

    private void supply(Table parent, Table partition, Index index) {
        for (Index own : partition.indexes()) {
            if (!isCopy(partition, own.oid()) && matches(parent, index, partition, own)) {
                put(partition, own.oid(), index.oid());
                return;
            }
        }
        Index copy = new Indexes(context).copy(parent, index, partition);
        IndexBuilder.build(context, partition, copy);
        put(partition.withIndex(copy), copy.oid(), index.oid());
    }

    /** Whether a partition's index can serve as its copy of the parent's. */
    private static boolean matches(Table parent, Index index, Table partition, Index own) {
        return (index.purpose() == Index.Purpose.INDEX
                        || (index.purpose() == own.purpose() && index.deferral() == own.deferral()))
                && shape(parent, index).equals(shape(partition, own));
    }

    private static List<Object> shape(Table table, Index index) {
        List<Object> shape = new ArrayList<>(List.of(
                index.unique(), index.nullsNotDistinct(), index.method(), Optional.ofNullable(index.exclusion())));
        shape.add(index.predicate() == null ? "" : index.predicate().sql());
        shape.add(columnNames(table, index.included()));
        for (Index.Key key : index.keys()) {
            String value = key.expression() == null
                    ? table.columns().get(key.column()).name()
                    : key.expression().sql();
            shape.add(List.of(value, key.expression() == null, key.descending(), key.nullsFirst()));
        }
        return shape;
    }

    private static List<String> columnNames(Table table, List<Integer> positions) {
        return positions.stream()
                .map(position -> table.columns().get(position).name())
                .toList();
    }

    private static List<Integer> moved(Table parent, List<Integer> positions, Table partition) {
        return columnNames(parent, positions).stream()
                .map(partition::columnPosition)
                .toList();
    }

    /** ALTER INDEX ... ATTACH PARTITION. */
    void attach(TableIndex parent, QualifiedName name) {
        if (parent.table().partitionKey() == null) {
            throw Errors.isNot(parent.name(), "a partitioned index");
        }
        if (!(names.lockRelation(name, LockMode.ACCESS_EXCLUSIVE) instanceof TableIndex(Table partition, Index own))) {
            throw new DatabaseException(
                    SqlState.INVALID_OBJECT_DEFINITION, Errors.quote(name.name()) + " is not an index");
        }
        int existing = partition.partitioning().copyOf(parent.oid());
        if (existing == own.oid()) {
            return;
        }
        boolean free = existing == 0
                && !isCopy(partition, own.oid())
                && parent.table().childOids().contains(partition.oid());
        if (!free || !matches(parent.table(), parent.index(), partition, own)) {
            throw new DatabaseException(
                            free ? SqlState.INVALID_OBJECT_DEFINITION : SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "cannot attach index " + Errors.quote(own.name()) + " as a partition of index "
                                    + Errors.quote(parent.name()))
                    .detail(
                            free
                                    ? "The index definitions do not match."
                                    : "It is not a free index of a partition that lacks one.");
        }
        put(partition, own.oid(), parent.oid());
    }

    private void supply(Table parent, Table partition, ForeignKey key) {
        int copyOid = partition.partitioning().copyOf(key.oid());
        ForeignKey own = null;
        for (ForeignKey other : partition.foreignKeys()) {
            boolean alike = !isCopy(partition, other.oid())
                    && copy(parent, key, partition, other.oid(), other.name())
                            .withState(key.deferral(), other.validated(), key.enforced())
                            .equals(other);
            if (other.oid() == copyOid || (copyOid == 0 && own == null && alike)) {
                own = other;
            }
        }
        names.lock(key.referencedTableOid(), LockMode.SHARE_ROW_EXCLUSIVE);
        String name = own != null
                ? own.name()
                : new TableEditor(context, partition)
                        .constraintName(
                                Constraints.of(partition).containsKey(key.name()) ? null : key.name(),
                                columnNames(parent, key.columns()),
                                "fkey");
        ForeignKey copy = copy(parent, key, partition, own == null ? names.newOid() : own.oid(), name);
        put(partition.withForeignKey(copy), copy.oid(), key.oid());
        if (copy.validated() && (own == null || !own.validated())) {
            ReferencedKeys.validate(context, copy);
        }
    }

    private static ForeignKey copy(Table parent, ForeignKey key, Table partition, int oid, String name) {
        return new ForeignKey(
                oid,
                name,
                partition.oid(),
                moved(parent, key.columns(), partition),
                key.referencedTableOid(),
                key.referencedColumns(),
                key.indexOid(),
                key.matchFull(),
                key.onUpdate(),
                key.onDelete(),
                moved(parent, key.onDeleteColumns(), partition),
                key.deferral(),
                key.validated(),
                key.enforced(),
                key.checkFiring(),
                key.actionFiring());
    }

    private void supply(Table parent, Table partition, Trigger trigger) {
        int known = partition.partitioning().copyOf(trigger.oid());
        if (partition.trigger(trigger.name()) instanceof Trigger other && other.oid() != known) {
            throw Errors.duplicate(
                    SqlState.DUPLICATE_OBJECT,
                    "trigger " + Errors.quote(trigger.name()) + " for relation",
                    partition.name());
        }
        StoredExpression when = trigger.when() == null
                ? null
                : new StoredExpressions(context)
                        .storeTriggerCondition(
                                Analyzer.triggerCondition(context, StoredExpressions.parse(trigger.when()), partition),
                                partition);
        Trigger copy = new Trigger(
                known == 0 ? names.newOid() : known,
                trigger.name(),
                trigger.timing(),
                trigger.events(),
                true,
                moved(parent, trigger.updateColumns(), partition),
                when,
                trigger.routineOid(),
                trigger.arguments(),
                null,
                null,
                trigger.firing(),
                trigger.constraint(),
                trigger.deferral(),
                trigger.fromTableOid());
        put((Table) partition.withTrigger(copy), copy.oid(), trigger.oid());
    }

    /** A copy goes and changes only with its original. */
    static void requireOwn(Tabular holder, int oid, SqlState state, String attempt) {
        if (holder instanceof Table table && isCopy(table, oid)) {
            throw new DatabaseException(
                    state,
                    "cannot " + attempt + " of partition " + Errors.quote(table.name())
                            + " because the partitioned table requires it");
        }
    }
}
