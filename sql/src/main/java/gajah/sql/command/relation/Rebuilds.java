package gajah.sql.command.relation;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionTrees;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.TableFiles;
import gajah.sql.command.common.TypeUses;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Placement;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.table.IndexBuilder;
import gajah.sql.type.Privilege;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** REINDEX and CLUSTER. */
public final class Rebuilds {
    private final Context context;
    private final Names names;
    private LockMode mode = LockMode.ACCESS_EXCLUSIVE;
    private boolean verbose;

    public Rebuilds(Context context) {
        this.context = context;
        names = new Names(context);
    }

    public void reindex(Utility.Reindex reindex) {
        QualifiedName name = reindex.name();
        Set<String> switches = switches(reindex.options(), List.of("concurrently", "verbose"), "REINDEX");
        verbose = switches.contains("verbose");
        if (switches.contains("concurrently")) {
            context.requireOwnTransaction("REINDEX CONCURRENTLY");
            if (reindex.scope() == Utility.Reindex.Scope.SYSTEM || (name != null && names.systemView(name) != null)) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED, "cannot reindex system catalogs concurrently");
            }
            mode = LockMode.SHARE_UPDATE_EXCLUSIVE;
        }
        // A system relation is computed, and has no index to rebuild.
        if (reindex.scope() == Utility.Reindex.Scope.TABLE && name != null && names.systemView(name) != null) {
            return;
        }
        switch (reindex.scope()) {
            case INDEX -> reindexOne(Objects.requireNonNull(name));
            case TABLE -> reindexTable(Objects.requireNonNull(name));
            case SCHEMA -> reindexSchema(Objects.requireNonNull(name), switches.contains("concurrently"));
            case DATABASE, SYSTEM -> {
                Errors.refuseIf(
                        name != null && !name.name().equals(context.databaseName()), "reindexing another database");
                // The system catalogs have no indexes.
                boolean all = reindex.scope() == Utility.Reindex.Scope.DATABASE;
                forEachTable(
                        "REINDEX " + reindex.scope(), table -> all && table.partitionKey() == null, this::rebuildAll);
            }
        }
    }

    private void reindexSchema(QualifiedName name, boolean concurrently) {
        Schema schema = context.schema(name.name());
        if (schema == null) {
            throw Errors.missingSchema(name.name());
        }
        if (schema.oid() == Schema.PG_CATALOG_OID && concurrently) {
            context.notice(
                    Context.Severity.WARNING,
                    new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "cannot reindex system catalogs concurrently, skipping all"));
        }
        forEachTable(
                "REINDEX SCHEMA",
                table -> table.partitionKey() == null && table.schemaOid() == schema.oid(),
                this::rebuildAll);
    }

    private void reindexTable(QualifiedName name) {
        Table table = lockStored(name);
        requireOwnTransactionFor(table, "REINDEX TABLE");
        if (isConcurrent(table)) {
            if (!new ConcurrentReindex(context).table(table)) {
                context.notice(
                        Context.Severity.NOTICE,
                        Errors.notice("table " + Errors.quote(table.name())
                                + " has no indexes that can be reindexed concurrently"));
            }
            return;
        }
        if (table.indexes().isEmpty() && table.partitionKey() == null) {
            context.notice(
                    Context.Severity.NOTICE,
                    Errors.notice("table " + Errors.quote(table.name()) + " has no indexes to reindex"));
        }
        Family.lockDescendants(context, table, LockMode.ACCESS_SHARE);
        for (Table each : PartitionTrees.family(context.catalog(), table)) {
            if (each.partitionKey() == null && names.lock(each.oid(), LockMode.ACCESS_EXCLUSIVE)) {
                Table locked = context.table(each.oid());
                rebuild(locked, locked.indexes());
            }
        }
    }

    private void reindexOne(QualifiedName name) {
        if (!(names.lockRelation(name, mode) instanceof TableIndex(Table table, Index index))) {
            throw Errors.isNot(name.name(), "an index");
        }
        requireOwnTransactionFor(table, "REINDEX INDEX");
        if (isConcurrent(table)) {
            new ConcurrentReindex(context).index(table, index);
        } else {
            rebuild(table, List.of(index));
        }
    }

    private boolean isConcurrent(Table table) {
        return mode == LockMode.SHARE_UPDATE_EXCLUSIVE && ConcurrentIndexes.suits(context, table);
    }

    private void rebuildAll(Table table) {
        if (isConcurrent(table)) {
            new ConcurrentReindex(context).table(table);
        } else {
            rebuild(table, table.indexes());
        }
    }

    private void requireOwnTransactionFor(Table table, String command) {
        if (table.partitionKey() != null) {
            context.requireOwnTransaction(command);
        }
    }

    /** Rebuilds the indexes that may have values of a row type in their keys. */
    public void reindexHolders(Type row) {
        for (TypeUses.Use use : TypeUses.columnsHolding(context.catalog(), row)) {
            boolean indexed = use.table().indexes().stream().anyMatch(index -> index.covers(use.position()));
            if (indexed && names.lock(use.table().oid(), LockMode.ACCESS_EXCLUSIVE)) {
                Table table = context.table(use.table().oid());
                rebuild(
                        table,
                        table.indexes().stream()
                                .filter(index -> index.covers(use.position()))
                                .toList());
            }
        }
    }

    private void rebuild(Table table, List<Index> indexes) {
        names.requireNotInUse(table, "REINDEX");
        Table rebuilt = table;
        for (Index old : indexes) {
            Index index =
                    old.withFile(TableFiles.createIndexFile(context, table)).withState(Index.State.VALID);
            IndexBuilder.build(context, table, index);
            context.instance().storage().dropAtCommit(context.transaction(), old.fileId());
            rebuilt = rebuilt.withIndex(index);
            if (verbose && table.partitionKey() == null) {
                context.notice(
                        Context.Severity.INFO, Errors.notice("index " + Errors.quote(index.name()) + " was reindexed"));
            }
        }
        context.sessionCatalog().put(rebuilt);
        for (Table partition : lockPartitions(table)) {
            rebuild(
                    partition,
                    indexes.stream()
                            .flatMap(index -> copyIn(partition, index).stream())
                            .toList());
        }
    }

    private List<Table> lockPartitions(Table table) {
        context.catalog()
                .partitions(table)
                .forEach(partition -> names.lock(partition.oid(), LockMode.ACCESS_EXCLUSIVE));
        return context.catalog().partitions(table);
    }

    private static Optional<Index> copyIn(Table partition, Index index) {
        return Optional.ofNullable(partition.index(partition.partitioning().copyOf(index.oid())));
    }

    public void cluster(Utility.ClusterTable cluster) {
        switches(cluster.options(), List.of("verbose"), "CLUSTER");
        if (cluster.table() != null
                && names.systemView(cluster.table()) instanceof Routine system
                && Builtins.isCatalogTable(system)) {
            // Its rows are computed, so there are none to move.
            return;
        }
        if (cluster.table() == null) {
            forEachTable(
                    "CLUSTER",
                    table -> table.index(table.clusterIndexOid()) != null
                            && context.access().hasAny(table, Privilege.MAINTAIN.bit()),
                    table -> cluster(table, Objects.requireNonNull(table.index(table.clusterIndexOid()))));
            return;
        }
        // A system relation is computed, and has no rows to put in order.
        if (names.systemView(cluster.table()) != null) {
            return;
        }
        Table table = lockStored(cluster.table());
        Index index = cluster.index() == null
                ? table.index(table.clusterIndexOid())
                : clusterIndex(context, table, cluster.index());
        if (index == null) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_OBJECT,
                    "there is no previously clustered index for table " + Errors.quote(table.name()));
        }
        requireOwnTransactionFor(table, "CLUSTER");
        cluster(table, index);
    }

    static Index clusterIndex(Context context, Table table, String name) {
        Index index = new Names(context).indexOf(table, name);
        Errors.refuseIf(!index.isValid(), "clustering on an invalid index");
        Errors.refuseIf(
                index.isInverted() || index.predicate() != null,
                "clustering on a partial index, or one that is not a btree,");
        return index;
    }

    private void cluster(Table table, Index index) {
        names.requireNotInUse(table, "CLUSTER");
        if (table.partitionKey() != null) {
            for (Table listed : context.catalog().partitions(table)) {
                if (listed.partitionKey() == null && !context.access().hasAny(listed, Privilege.MAINTAIN.bit())) {
                    String message = "permission denied to cluster " + Errors.quote(listed.name()) + ", skipping it";
                    context.notice(Context.Severity.WARNING, new DatabaseException(SqlState.WARNING, message));
                } else if (names.lock(listed.oid(), LockMode.ACCESS_EXCLUSIVE)
                        && context.catalog().table(listed.oid()) instanceof Table partition) {
                    copyIn(partition, index).ifPresent(copy -> cluster(partition, copy));
                }
            }
            return;
        }
        TableFiles.dropAtCommit(context, table);
        context.sessionCatalog().put(TableFiles.copy(context, table, index).withClusterIndex(index.oid()));
    }

    private Table lockStored(QualifiedName name) {
        if (names.lockRelation(name, mode) instanceof Table table) {
            return table;
        }
        throw Errors.isNot(name.name(), "a table or materialized view");
    }

    /** Each in a transaction of its own, so that one lock is held at a time. */
    private void forEachTable(String command, Predicate<Table> wanted, Consumer<Table> work) {
        context.requireOwnTransaction(command);
        for (Table listed : context.catalog().all(Table.class)) {
            if (wanted.test(listed) && !context.isOthersTemporary(listed.schemaOid())) {
                names.lock(listed.oid(), mode);
                if (context.catalog().table(listed.oid()) instanceof Table table && wanted.test(table)) {
                    work.accept(table);
                }
                context.commitAndBegin();
            }
        }
    }

    private static Set<String> switches(List<Option> options, List<String> known, String command) {
        Set<String> on = new HashSet<>();
        for (Option option : options) {
            if (option.name().equals("tablespace") && command.equals("REINDEX")) {
                Placement.requireTablespace(option.asString());
                continue;
            }
            if (!known.contains(option.name())) {
                throw new DatabaseException(
                                SqlState.SYNTAX_ERROR,
                                "unrecognized " + command + " option " + Errors.quote(option.name()))
                        .at(option.position());
            }
            if (option.asBoolean()) {
                on.add(option.name());
            }
        }
        return on;
    }
}
