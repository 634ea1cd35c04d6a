package gajah.sql.analyze;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Relation;
import gajah.sql.context.Context;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.Type;
import gajah.storage.lock.LockMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is ready to be planned.
 *
 * @param parameterTypes those of $1 and so on; empty for a routine's statement
 * @param literals the literals that became parameters; the first has the index {@code parameterTypes.size()}
 * @param locks to take before each run, and before asking {@link #isCurrent}
 * @param rewritten if rules apply, what is run in the place of the query
 * @param writeCommand what a read-only transaction refuses it as, such as SELECT FOR UPDATE; null if it only reads
 * @param isDeep whether walking it needs the stack of an engine thread
 */
public record AnalyzedStatement(
        QueryTree query,
        List<Type> parameterTypes,
        List<SharedLiteral> literals,
        List<TableLock> locks,
        @Nullable String writeCommand,
        Lookups lookups,
        @Nullable Rewritten rewritten,
        boolean isDeep) {
    /** Its value is the type's input of the literal's text, with a minus in front if it is negated. */
    public record SharedLiteral(int position, Type type, int typmod, boolean negated) {}

    public record TableLock(int tableOid, LockMode mode, boolean temporary) {}

    /** Whether a read-only transaction refuses it: such a one may still change temporary tables. */
    public boolean changesSharedTables() {
        for (TableLock lock : locks) {
            if (lock.mode() != LockMode.ACCESS_SHARE && !lock.temporary()) {
                return true;
            }
        }
        return false;
    }

    /** A read-only transaction may run such a statement. */
    public boolean changesOnlyTemporaries(Catalog catalog) {
        return locks.stream()
                .allMatch(lock -> lock.mode() == LockMode.ACCESS_SHARE
                        || (catalog.relation(lock.tableOid()) instanceof Relation changed
                                && catalog.isTemporary(changed.schemaOid())));
    }

    public List<ResultColumn> columns() {
        return query.columns();
    }

    /** A select returns rows even when it has no columns. */
    public boolean returnsRows() {
        return query instanceof QueryTree.Select || !query.targets().isEmpty();
    }

    public boolean isCurrent(Context context) {
        return lookups.isCurrent(context);
    }

    public AnalyzedStatement withQuery(QueryTree other) {
        return new AnalyzedStatement(other, parameterTypes, literals, locks, writeCommand, lookups, null, isDeep);
    }
}
