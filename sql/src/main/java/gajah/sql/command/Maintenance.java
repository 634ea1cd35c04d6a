package gajah.sql.command;

import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.table.Cleaner;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** TRUNCATE, LOCK, VACUUM and ANALYZE. */
final class Maintenance {
    private final Context context;
    private final Names names;

    Maintenance(Context context) {
        this.context = context;
        names = new Names(context);
    }

    void truncate(Utility.Truncate truncate) {
        Set<Integer> oids = new LinkedHashSet<>();
        for (QualifiedName name : truncate.tables()) {
            oids.add(names.lockTable(name, LockMode.ACCESS_EXCLUSIVE).oid());
        }
        List<Integer> logged = new ArrayList<>();
        for (int oid : oids) {
            Table table = Objects.requireNonNull(context.catalog().table(oid));
            names.requireNotInUse(table, "TRUNCATE");
            TableFiles.empty(context, table);
            if (truncate.restartIdentity()) {
                Sequences sequences = new Sequences(context);
                sequences.lockOwnedBy(table).forEach(sequences::restart);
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

    void lock(Utility.LockTables lock) {
        if (!context.inTransactionBlock()) {
            throw new DatabaseException(
                    SqlState.NO_ACTIVE_SQL_TRANSACTION, "LOCK TABLE can only be used in transaction blocks");
        }
        for (QualifiedName name : lock.tables()) {
            if (lock.nowait() && names.find(name) instanceof Table table && !tryLock(table, lock.mode())) {
                throw new DatabaseException(
                        SqlState.LOCK_NOT_AVAILABLE, "could not obtain lock on relation " + Errors.quote(name));
            }
            names.lockTable(name, lock.mode());
        }
    }

    private boolean tryLock(Table table, LockMode mode) {
        return context.transaction().tryLock(LockSpace.RELATION, table.oid(), mode);
    }

    /** VACUUM does each table in a transaction of its own, so that it holds one lock at a time. */
    void vacuum(Utility.Vacuum command) {
        Set<String> switches = switches(command);
        boolean analyze = !command.vacuum() || switches.contains("analyze");
        boolean full = switches.contains("full");
        if (command.vacuum()) {
            context.requireOwnTransaction("VACUUM");
        }
        LockMode mode = full ? LockMode.ACCESS_EXCLUSIVE : LockMode.SHARE_UPDATE_EXCLUSIVE;
        for (Map.Entry<Integer, List<Identifier>> target :
                targets(command, analyze).entrySet()) {
            Table table = lockUnlessSkipped(target.getKey(), mode, switches.contains("skip_locked"), command.vacuum());
            if (table == null) {
                continue;
            }
            List<Integer> columns = columns(table, target.getValue());
            if (full) {
                TableFiles.dropAtCommit(context, table);
                table = TableFiles.copy(context, table);
                context.sessionCatalog().put(table);
            } else if (command.vacuum()) {
                Cleaner.vacuum(
                        context.instance().storage(),
                        table,
                        context.transaction().waiter());
            }
            if (analyze) {
                new TableSample(context, table, columns).analyze();
            }
            if (command.vacuum()) {
                context.commitAndBegin();
            }
        }
    }

    private @Nullable Table lockUnlessSkipped(int oid, LockMode mode, boolean skipLocked, boolean vacuum) {
        Table table = context.catalog().table(oid);
        if (table != null && skipLocked && !tryLock(table, mode)) {
            String message = "skipping " + (vacuum ? "vacuum" : "analyze") + " of " + Errors.quote(table.name())
                    + " --- lock not available";
            context.notice(Context.Severity.WARNING, new DatabaseException(SqlState.LOCK_NOT_AVAILABLE, message));
            return null;
        }
        return names.lock(oid, mode) ? context.catalog().table(oid) : null;
    }

    /** The options that are on. Those not acted on ask for what always happens, or for more or less effort. */
    private static Set<String> switches(Utility.Vacuum command) {
        List<String> known = command.vacuum()
                ? List.of(
                        "analyze",
                        "full",
                        "skip_locked",
                        "verbose",
                        "freeze",
                        "disable_page_skipping",
                        "truncate",
                        "process_toast",
                        "skip_database_stats")
                : List.of("skip_locked", "verbose");
        List<String> tuning = command.vacuum()
                ? List.of("index_cleanup", "parallel", "buffer_usage_limit")
                : List.of("buffer_usage_limit");
        Set<String> on = new HashSet<>();
        for (Option option : command.options()) {
            Errors.refuseIf(
                    List.of("process_main", "only_database_stats").contains(option.name()),
                    "the option " + Errors.quote(option.name()));
            if (known.contains(option.name())) {
                if (option.asBoolean()) {
                    on.add(option.name());
                }
            } else if (!tuning.contains(option.name())) {
                String message = "unrecognized " + (command.vacuum() ? "VACUUM" : "ANALYZE") + " option "
                        + Errors.quote(option.name());
                throw new DatabaseException(SqlState.SYNTAX_ERROR, message).at(option.position());
            }
        }
        return on;
    }

    /** The columns named for each table, by its OID. */
    private Map<Integer, List<Identifier>> targets(Utility.Vacuum command, boolean analyze) {
        Map<Integer, List<Identifier>> targets = new LinkedHashMap<>();
        if (command.targets().isEmpty()) {
            for (Table table : context.catalog().all(Table.class)) {
                if (!Temporaries.belongsToOther(context, table.schemaOid())) {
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
            if (relation instanceof Table) {
                targets.put(relation.oid(), target.columns());
            } else {
                String message = "skipping " + Errors.quote(relation.name()) + " --- cannot "
                        + (command.vacuum() ? "vacuum" : "analyze") + " non-tables or special system tables";
                context.notice(Context.Severity.WARNING, new DatabaseException(SqlState.WARNING, message));
            }
        }
        return targets;
    }

    /** The positions of the named columns; with no names, of all that are not dropped. */
    static List<Integer> columns(Table table, List<Identifier> named) {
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
