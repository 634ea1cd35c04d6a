package gajah.sql.command.relation;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Constraints;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionTrees;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.command.common.DefaultNames;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Referrals;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.integrity.ReferencedKeys;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.table.IndexBuilder;
import gajah.sql.table.PartitionMap;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/** Gives each partition its own copy of a partitioned table's indexes, foreign keys and row triggers. */
public final class PartitionCopies {
    private final Context context;
    private final Names names;

    /** Whether a partition's own trigger gives way to one of the same name, as for CREATE OR REPLACE. */
    private final boolean replacesTriggers;

    PartitionCopies(Context context) {
        this(context, false);
    }

    PartitionCopies(Context context, boolean replacesTriggers) {
        this.context = context;
        this.replacesTriggers = replacesTriggers;
        names = new Names(context);
    }

    /** Passes on what has been added to a table, or changed in it, since it was as given. */
    @SuppressWarnings("ReferenceEquality")
    void spread(Tabular before) {
        if (!(before instanceof Table old) || old.partitionKey() == null) {
            return;
        }
        Table now = context.table(old.oid());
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
        for (Table partition :
                changed.isEmpty() ? List.<Table>of() : PartitionMap.inBoundOrder(context.catalog(), now)) {
            names.lock(partition.oid(), LockMode.SHARE_ROW_EXCLUSIVE);
            supply(now.oid(), partition.oid(), changed::contains, true);
        }
    }

    /** The predicate chooses among the parent's parts, by OID. */
    void supply(int parentOid, int partitionOid, IntPredicate wanted) {
        supply(parentOid, partitionOid, wanted, false);
    }

    /** A new index of the parent takes over a partition's even if that still lacks some of its own copies. */
    private void supply(int parentOid, int partitionOid, IntPredicate wanted, boolean takesIncomplete) {
        Table parent = context.table(parentOid);
        Table before = context.table(partitionOid);
        names.requireNotInUse(before, "ALTER TABLE");

        parent.indexes().stream()
                .filter(index -> wanted.test(index.oid()))
                .forEach(index -> supply(parent, context.table(partitionOid), index, takesIncomplete));
        // A key may point to this very table, through these indexes.
        spread(before);
        Table indexed = context.table(partitionOid);
        parent.foreignKeys().stream()
                .filter(key -> wanted.test(key.oid()))
                .forEach(key -> supply(parent, context.table(partitionOid), key));
        parent.triggers().stream()
                .filter(trigger -> trigger.forEachRow() && wanted.test(trigger.oid()))
                .forEach(trigger -> supply(parent, context.table(partitionOid), trigger));
        spread(indexed);
    }

    private void put(Table partition, int copyOid, int originOid) {
        context.sessionCatalog()
                .put(partition.withPartitioning(partition.partitioning().withOrigin(copyOid, originOid)));
    }

    private static boolean isCopy(Table partition, int oid) {
        return partition.partitioning().origins().containsKey(oid);
    }

    private void supply(Table parent, Table partition, Index index, boolean takesIncomplete) {
        for (Index own : partition.indexes()) {
            if (own.isValid()
                    && !isCopy(partition, own.oid())
                    && matches(parent, index, partition, own)
                    && (index.purpose() == Index.Purpose.INDEX || index.purpose() == own.purpose())
                    && (takesIncomplete || PartitionTrees.isIndexComplete(context.catalog(), partition, own.oid()))) {
                put(partition, own.oid(), index.oid());
                return;
            }
        }
        Errors.refuseIf(
                index.expressions().stream()
                        .anyMatch(expression ->
                                expression.sql().contains(Keywords.quoteIdentifier(parent.name()) + ".*")),
                "a whole row in an index of a partitioned table");
        Index copy = new Indexes(context).copy(parent, index, partition);
        IndexBuilder.build(context, partition, copy);
        put(partition.withIndex(copy), copy.oid(), index.oid());
    }

    /** Whether a partition's index can serve as its copy of the parent's. */
    private static boolean matches(Table parent, Index index, Table partition, Index own) {
        return (index.purpose() == Index.Purpose.INDEX
                        || (own.purpose() != Index.Purpose.INDEX && index.deferral() == own.deferral()))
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
            shape.add(Arrays.asList(
                    value,
                    key.expression() == null,
                    key.operatorClass(),
                    key.type(table).collation()));
            // A foreign key looks in all partitions with the same bytes.
            shape.add(index.unique() ? List.of(key.descending(), key.nullsFirst()) : List.of());
        }
        return shape;
    }

    private static List<String> columnNames(Table table, List<Integer> positions) {
        return positions.stream()
                .map(position -> table.columns().get(position).name())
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
                            .withState(key.deferral(), other.validated(), other.enforced())
                            .withFiring(other.checkFiring(), other.actionFiring())
                            .equals(other);
            if (alike && copyOid == 0 && other.enforced() != key.enforced()) {
                throw new DatabaseException(
                        SqlState.INVALID_OBJECT_DEFINITION,
                        "constraint " + Errors.quote(key.name()) + " enforceability conflicts with constraint "
                                + Errors.quote(other.name()) + " on relation " + Errors.quote(partition.name()));
            }
            if (other.oid() == copyOid || (copyOid == 0 && own == null && alike)) {
                own = other;
            }
        }
        names.lock(key.referencedTableOid(), LockMode.SHARE_ROW_EXCLUSIVE);
        Family.lockDescendants(context, context.table(key.referencedTableOid()), LockMode.SHARE_ROW_EXCLUSIVE);
        ForeignKey copy = own == null
                ? copy(parent, key, partition, names.newOids(ForeignKey.OIDS), freeName(partition, key.name()))
                : copy(parent, key, partition, own.oid(), own.name())
                        .withState(
                                key.deferral(), key.enforced() && (key.validated() || own.validated()), key.enforced());
        put(partition.withForeignKey(copy), copy.oid(), key.oid());
        if (own != null && copyOid == 0) {
            names.requireNotInUse(context.table(key.referencedTableOid()), "ALTER TABLE");
            new Referrals(context).spread(key.referencedTableOid());
        }
        if (copy.validated() && (own == null || !own.validated())) {
            ReferencedKeys.validate(context, copy);
        }
    }

    private static ForeignKey copy(Table parent, ForeignKey key, Table partition, int oid, String name) {
        return key.movedTo(partition, parent).with(draft -> {
            draft.oid = oid;
            draft.name = name;
        });
    }

    private String freeName(Table partition, String wanted) {
        String name = wanted;
        if (Constraints.of(partition).containsKey(wanted)) {
            for (int number = 1; context.catalog().hasConstraint(partition.schemaOid(), name); number++) {
                name = DefaultNames.numbered(wanted, number);
            }
        }
        return name;
    }

    private void supply(Table parent, Table partition, Trigger trigger) {
        int known = partition.partitioning().copyOf(trigger.oid());
        if (known == 0
                && replacesTriggers
                && partition.trigger(trigger.name()) instanceof Trigger own
                && !own.constraint()) {
            known = own.oid();
        }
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
                partition.positionsOf(parent, trigger.updateColumns()),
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
    public static void requireOwn(Tabular holder, int oid, SqlState state, String attempt) {
        if (holder instanceof Table table && isCopy(table, oid)) {
            throw new DatabaseException(
                    state,
                    "cannot " + attempt + " of partition " + Errors.quote(table.name())
                            + " because the partitioned table requires it");
        }
    }
}
