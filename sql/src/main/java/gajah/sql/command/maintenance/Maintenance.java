package gajah.sql.command.maintenance;

import gajah.sql.catalog.Difference;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.View;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.command.common.Attachments;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.TableFiles;
import gajah.sql.command.relation.Family;
import gajah.sql.command.relation.Parentage;
import gajah.sql.command.relation.Partitions;
import gajah.sql.command.relation.Sequences;
import gajah.sql.context.Context;
import gajah.sql.integrity.StatementEvents;
import gajah.sql.setting.Setting;
import gajah.sql.setting.ValueParser;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.table.Cleaner;
import gajah.sql.type.Privilege;
import gajah.sql.usage.Usage;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** TRUNCATE, LOCK, VACUUM and ANALYZE. */
public final class Maintenance {
    private final Context context;
    private final Names names;

    /** The tables that VACUUM or ANALYZE was given by name. Only these are missed aloud. */
    private final Map<Integer, String> named = new HashMap<>();

    public Maintenance(Context context) {
        this.context = context;
        names = new Names(context);
    }

    public void truncate(Utility.Truncate truncate) {
        Set<Integer> oids = new LinkedHashSet<>();
        for (FromItem.Relation written : truncate.tables()) {
            Table table = names.lockTable(written.name(), LockMode.ACCESS_EXCLUSIVE);
            if (written.only() && table.partitionKey() != null) {
                throw Partitions.wrongKind("cannot truncate only a partitioned table");
            }
            oids.add(table.oid());
            for (int oid : written.only()
                    ? List.<Integer>of()
                    : Family.lockDescendants(context, table, LockMode.ACCESS_EXCLUSIVE)) {
                if (!context.isOthersTemporary(context.table(oid).schemaOid())) {
                    oids.add(oid);
                }
            }
        }
        addReferrers(oids, truncate.cascade());
        List<Table> tables = oids.stream().map(context::table).toList();
        tables.forEach(table -> names.requireNotInUse(table, "TRUNCATE"));
        StatementEvents.aroundTruncate(context, tables, () -> empty(oids, truncate));
    }

    private void empty(Set<Integer> oids, Utility.Truncate truncate) {
        List<Integer> logged = new ArrayList<>();
        for (int oid : oids) {
            // A trigger may have changed or dropped it.
            Table table = context.catalog().table(oid);
            if (table == null) {
                continue;
            }
            TableFiles.empty(context, table);
            if (truncate.restartIdentity()) {
                Sequences sequences = new Sequences(context);
                Attachments.lockSequencesOf(context, table).forEach(context.access()::requireOwner);
                Attachments.lockSequencesOf(context, table).forEach(sequences::restart);
            }
            if (table.logged()) {
                logged.add(oid);
            }
        }
        if (!logged.isEmpty()) {
            context.sessionCatalog()
                    .change(new Difference.Truncate(
                            context.databaseOid(), logged, truncate.cascade(), truncate.restartIdentity()));
        }
    }

    /** Also those that point to the tables above a partition. */
    private List<ForeignKey> keysInto(Table table) {
        List<ForeignKey> keys = new ArrayList<>(table.inboundKeys());
        if (!table.referrals().isEmpty()) {
            keys.addAll(keysInto(Parentage.parentsOf(context, table).getFirst()));
        }
        return keys;
    }

    /** A table's rows may go only with those that refer to them. */
    private void addReferrers(Set<Integer> oids, boolean cascade) {
        List<Integer> queue = new ArrayList<>(oids);
        for (int next = 0; next < queue.size(); next++) {
            Table table = context.table(queue.get(next));
            for (ForeignKey key : keysInto(table)) {
                if (oids.contains(key.tableOid())
                        || !names.lock(key.tableOid(), cascade ? LockMode.ACCESS_EXCLUSIVE : LockMode.ACCESS_SHARE)) {
                    continue;
                }
                String referrer = Errors.quote(context.table(key.tableOid()).name());
                if (!cascade) {
                    throw new DatabaseException(
                                    SqlState.FEATURE_NOT_SUPPORTED,
                                    "cannot truncate a table referenced in a foreign key constraint")
                            .detail("Table " + referrer + " references " + Errors.quote(table.name()) + ".")
                            .hint("Truncate table " + referrer + " at the same time, or use TRUNCATE ... CASCADE.");
                }
                context.notice(Context.Severity.NOTICE, Errors.notice("truncate cascades to table " + referrer));
                context.access().require(context.table(key.tableOid()), Privilege.TRUNCATE);
                oids.add(key.tableOid());
                queue.add(key.tableOid());
            }
        }
    }

    public void lock(Utility.LockTables lock) {
        if (!context.inTransactionBlock()) {
            throw new DatabaseException(
                    SqlState.NO_ACTIVE_SQL_TRANSACTION, "LOCK TABLE can only be used in transaction blocks");
        }
        for (FromItem.Relation written : lock.tables()) {
            QualifiedName name = written.name();
            if (names.find(name) instanceof Tabular found) {
                requireAvailable(found, lock);
            }
            Relation relation = names.lockRelation(name, lock.mode());
            if (!isLockable(relation)) {
                throw Errors.notFor("cannot lock relation " + Errors.quote(relation.name()), relation);
            }
            if (!written.only() || relation instanceof View) {
                lockBeneath(relation, lock, new HashSet<>());
            }
        }
    }

    private static boolean isLockable(@Nullable Relation relation) {
        return relation instanceof View || (relation instanceof Table table && !table.isMaterializedView());
    }

    /** What a view reads, or a table's descendants. */
    private void lockBeneath(@Nullable Relation relation, Utility.LockTables lock, Set<Integer> seen) {
        for (int oid : relation instanceof View view
                ? view.query().references()
                : relation instanceof Table table ? table.childOids() : List.<Integer>of()) {
            if (context.catalog().relation(oid) instanceof Tabular read && isLockable(read) && seen.add(oid)) {
                requireAvailable(read, lock);
                names.lock(oid, lock.mode());
                lockBeneath(context.catalog().relation(oid), lock, seen);
            }
        }
    }

    private void requireAvailable(Tabular relation, Utility.LockTables lock) {
        if (lock.nowait() && !tryLock(relation, lock.mode())) {
            throw new DatabaseException(
                    SqlState.LOCK_NOT_AVAILABLE, "could not obtain lock on relation " + Errors.quote(relation.name()));
        }
    }

    private boolean tryLock(Tabular table, LockMode mode) {
        return context.transaction().tryLock(LockSpace.RELATION, table.oid(), mode);
    }

    /** VACUUM does each table in a transaction of its own, so that it holds one lock at a time. */
    public void vacuum(Utility.Vacuum command) {
        VacuumOptions options = new VacuumOptions(command);
        boolean analyze = options.has("analyze");
        boolean cleans = command.vacuum() && options.has("process_main");
        boolean full = cleans && options.has("full");
        if (command.vacuum()) {
            context.requireOwnTransaction("VACUUM");
        }
        if (options.has("only_database_stats")) {
            return;
        }
        LockMode mode = full ? LockMode.ACCESS_EXCLUSIVE : LockMode.SHARE_UPDATE_EXCLUSIVE;
        for (Map.Entry<Integer, List<Identifier>> target :
                targets(command, analyze).entrySet()) {
            Table table = lockUnlessSkipped(target.getKey(), mode, options.has("skip_locked"), command.vacuum());
            if (table == null) {
                continue;
            }
            List<Integer> columns = sampledColumns(table, target.getValue());
            if (full) {
                TableFiles.dropAtCommit(context, table);
                table = TableFiles.copy(context, table);
                context.sessionCatalog().put(table);
            } else if (cleans) {
                Cleaner.vacuum(
                        context.instance().storage(),
                        table,
                        context.transaction(),
                        options.has("truncate")
                                && !Boolean.FALSE.equals(ValueParser.parseSwitch(
                                        Objects.requireNonNullElse(table.option("vacuum_truncate"), "on"))));
            }
            Usage usage = context.instance().service(CatalogStore.class).usage();
            if (cleans && !full) {
                usage.note(context.databaseOid(), table.oid(), Usage.Upkeep.VACUUM);
            }
            if (analyze) {
                Family.lockDescendants(context, table, LockMode.ACCESS_SHARE);
                usage.note(context.databaseOid(), table.oid(), Usage.Upkeep.ANALYZE);
                int detail = context.settings().integer(Setting.DEFAULT_STATISTICS_TARGET);
                new TableSample(context.instance().storage(), context.transaction(), table, columns, detail)
                        .analyze(context.instance().service(CatalogStore.class).statistics());
            }
            if (command.vacuum()) {
                context.commitAndBegin();
            }
        }
    }

    private @Nullable Table lockUnlessSkipped(int oid, LockMode mode, boolean skipLocked, boolean vacuum) {
        Table table = context.catalog().table(oid);
        if (table != null && !context.access().rights().mayMaintain(table)) {
            String message = "permission denied to " + (vacuum ? "vacuum " : "analyze ") + Errors.quote(table.name())
                    + ", skipping it";
            context.notice(Context.Severity.WARNING, new DatabaseException(SqlState.WARNING, message));
            return null;
        }
        if (table != null && skipLocked && !tryLock(table, mode)) {
            reportSkipped(oid, vacuum, SqlState.LOCK_NOT_AVAILABLE, "lock not available");
            return null;
        }
        if (!names.lock(oid, mode)) {
            reportSkipped(oid, vacuum, SqlState.UNDEFINED_TABLE, "relation no longer exists");
        }
        return context.catalog().table(oid);
    }

    private void reportSkipped(int oid, boolean vacuum, SqlState state, String reason) {
        if (named.get(oid) instanceof String name) {
            String message =
                    "skipping " + (vacuum ? "vacuum" : "analyze") + " of " + Errors.quote(name) + " --- " + reason;
            context.notice(Context.Severity.WARNING, new DatabaseException(state, message));
        }
    }

    /** The columns named for each table, by its OID. */
    private Map<Integer, List<Identifier>> targets(Utility.Vacuum command, boolean analyze) {
        Map<Integer, List<Identifier>> targets = new LinkedHashMap<>();
        if (command.targets().isEmpty()) {
            for (Table table : context.catalog().all(Table.class)) {
                if (!context.isOthersTemporary(table.schemaOid())) {
                    targets.put(table.oid(), List.of());
                }
            }
        }
        for (Utility.Vacuum.Target target : command.targets()) {
            if (!analyze && !target.columns().isEmpty()) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "ANALYZE option must be specified when a column list is provided");
            }
            if (names.systemView(target.table()) != null) {
                continue;
            }
            Relation relation = names.find(target.table());
            if (relation == null) {
                throw names.missingRelation(target.table());
            }
            if (relation instanceof Table table) {
                targets.put(table.oid(), target.columns());
                named.put(table.oid(), table.name());
                if (!target.only()) {
                    addDescendants(table, target.columns(), targets);
                } else if (command.vacuum() && table.partitionKey() != null) {
                    String message =
                            "VACUUM ONLY of partitioned table " + Errors.quote(table.name()) + " has no effect";
                    context.notice(Context.Severity.WARNING, new DatabaseException(SqlState.WARNING, message));
                }
            } else {
                String message = "skipping " + Errors.quote(relation.name()) + " --- cannot "
                        + (command.vacuum() ? "vacuum" : "analyze") + " non-tables or special system tables";
                context.notice(Context.Severity.WARNING, new DatabaseException(SqlState.WARNING, message));
            }
        }
        return targets;
    }

    /** Takes no lock, so that SKIP_LOCKED can pass over each. */
    private void addDescendants(Table table, List<Identifier> columns, Map<Integer, List<Identifier>> targets) {
        for (int oid : table.childOids()) {
            if (context.catalog().table(oid) instanceof Table child && targets.put(oid, columns) == null) {
                addDescendants(child, columns, targets);
            }
        }
    }

    static List<Integer> sampledColumns(Table table, List<Identifier> named) {
        List<Integer> positions = columns(table, named);
        positions.removeIf(position -> table.columns().get(position).isVirtual());
        return positions;
    }

    /** The positions of the named columns; with no names, of all that are not dropped. */
    public static List<Integer> columns(Table table, List<Identifier> named) {
        List<Integer> positions = new ArrayList<>();
        for (Identifier column : named) {
            int position = table.columnPosition(column.name());
            if (position < 0) {
                throw Errors.missingColumn(table, column.name());
            }
            if (positions.contains(position)) {
                throw Errors.repeatedColumn(column.name());
            }
            positions.add(position);
        }
        for (int position = 0; named.isEmpty() && position < table.columns().size(); position++) {
            if (!table.columns().get(position).dropped()) {
                positions.add(position);
            }
        }
        return positions;
    }
}
