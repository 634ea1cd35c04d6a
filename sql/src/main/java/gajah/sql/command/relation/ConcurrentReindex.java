package gajah.sql.command.relation;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.context.Context;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** REINDEX CONCURRENTLY of tables and of partitioned ones, each in transactions of its own. */
final class ConcurrentReindex {
    private final Context context;
    private final Names names;

    ConcurrentReindex(Context context) {
        this.context = context;
        this.names = new Names(context);
    }

    /** The caller holds SHARE UPDATE EXCLUSIVE on the table. A valid index may take the place of one that is not. */
    void index(Table table, Index index) {
        if (table.partitionKey() != null) {
            for (int oid : table.childOids()) {
                if (lock(oid) instanceof Table partition
                        && partition.index(partition.partitioning().copyOf(index.oid())) instanceof Index copy) {
                    index(partition, copy);
                    context.commitAndBegin();
                }
            }
        } else if (index.exclusion() != null) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "concurrent index creation for exclusion constraints is not supported");
        } else {
            new ConcurrentIndexes(context, table).rebuild(List.of(index));
        }
    }

    /** The same. Returns whether there was anything to rebuild. */
    boolean table(Table table) {
        if (table.partitionKey() != null) {
            for (int oid : table.childOids()) {
                if (lock(oid) instanceof Table partition) {
                    table(partition);
                    context.commitAndBegin();
                }
            }
            return true;
        }
        List<Index> indexes = table.indexes().stream().filter(suitsIn(table)).toList();
        if (!indexes.isEmpty()) {
            new ConcurrentIndexes(context, table).rebuild(indexes);
        }
        // PostgreSQL would have rebuilt its index of large values.
        return !indexes.isEmpty() || table.largeValueFileId() != 0;
    }

    private Predicate<Index> suitsIn(Table table) {
        return index -> {
            String name = Errors.quote(context.catalog().schemaName(table.schemaOid()) + "." + index.name());
            if (!index.isValid()) {
                warn(new DatabaseException(
                                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "skipping reindex of invalid index " + name)
                        .hint("Use DROP INDEX or REINDEX INDEX."));
            } else if (index.exclusion() != null) {
                warn(new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "cannot reindex exclusion constraint index " + name + " concurrently, skipping"));
            }
            return index.isValid() && index.exclusion() == null;
        };
    }

    private void warn(DatabaseException warning) {
        context.notice(Context.Severity.WARNING, warning);
    }

    private @Nullable Table lock(int oid) {
        return names.lock(oid, LockMode.SHARE_UPDATE_EXCLUSIVE)
                ? context.catalog().table(oid)
                : null;
    }
}
