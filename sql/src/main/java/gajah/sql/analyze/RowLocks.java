package gajah.sql.analyze;

import gajah.sql.query.Source;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.RowLockMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One level's FOR UPDATE clauses, and the tables that they turn out to lock. */
final class RowLocks {
    private final Scope scope;
    private final List<Query.Locking> clauses;
    private final List<Source.RowLock> locks = new ArrayList<>();
    private final Set<String> lockableNames = new HashSet<>();

    RowLocks(Scope scope, List<Query.Locking> written, List<Query.Locking> inherited) {
        this.scope = scope;
        clauses = new ArrayList<>(written);
        clauses.addAll(inherited);
    }

    /** The clauses that apply to a table or subquery, as clauses that name no table. */
    List<Query.Locking> applyingTo(@Nullable String name) {
        List<Query.Locking> applying = new ArrayList<>();
        for (Query.Locking clause : clauses) {
            boolean applies = clause.tables().isEmpty();
            for (QualifiedName table : clause.tables()) {
                if (table.name().equals(name)) {
                    applies = true;
                    lockableNames.add(table.name());
                }
            }
            if (applies) {
                applying.add(new Query.Locking(clause.mode(), List.of(), clause.waitPolicy()));
            }
        }
        return applying;
    }

    /** The strongest mode and the most impatient policy win. */
    void lock(Source.Stored table, List<Query.Locking> applying) {
        RowLockMode mode = RowLockMode.KEY_SHARE;
        Source.RowLock.Wait wait = Source.RowLock.Wait.WAIT;
        for (Query.Locking clause : applying) {
            mode = Collections.max(List.of(mode, clause.mode()));
            wait = Collections.max(List.of(wait, waitOf(clause)));
        }
        locks.add(new Source.RowLock(table.id(), mode, wait));
        if (scope.analysis.writeCommand == null) {
            scope.analysis.writeCommand = "SELECT " + label(mode);
        }
    }

    private static Source.RowLock.Wait waitOf(Query.Locking clause) {
        return switch (clause.waitPolicy()) {
            case WAIT -> Source.RowLock.Wait.WAIT;
            case NOWAIT -> Source.RowLock.Wait.NOWAIT;
            case SKIP_LOCKED -> Source.RowLock.Wait.SKIP_LOCKED;
        };
    }

    void refuseIf(boolean present, String feature) {
        if (present && !clauses.isEmpty()) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    label(clauses.getFirst().mode()) + " is not allowed with " + feature);
        }
    }

    static void refuseOnValues(List<Query.Locking> written) {
        if (!written.isEmpty()) {
            throw cannotApply(written.getFirst().mode(), "VALUES");
        }
    }

    List<Source.RowLock> finish() {
        for (Query.Locking clause : clauses) {
            for (QualifiedName table : clause.tables()) {
                checkName(table, clause.mode());
            }
        }
        for (Source.RowLock lock : locks) {
            if (scope.nullableSources.get(lock.source())) {
                throw cannotApply(lock.mode(), "the nullable side of an outer join");
            }
        }
        return List.copyOf(locks);
    }

    private void checkName(QualifiedName table, RowLockMode mode) {
        if (table.schema() != null) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, label(mode) + " must specify unqualified relation names")
                    .at(table.position());
        }
        if (lockableNames.contains(table.name())) {
            return;
        }
        for (Range range : scope.ranges) {
            if (table.name().equals(range.name())) {
                throw cannotApply(mode, range.source() == Range.NO_SOURCE ? "a join" : "a function or a WITH query")
                        .at(table.position());
            }
        }
        throw new DatabaseException(
                        SqlState.UNDEFINED_TABLE,
                        "relation \"" + table.name() + "\" in " + label(mode) + " clause not found in FROM clause")
                .at(table.position());
    }

    private static DatabaseException cannotApply(RowLockMode mode, String what) {
        return new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, label(mode) + " cannot be applied to " + what);
    }

    private static String label(RowLockMode mode) {
        return "FOR " + mode.name().replace('_', ' ');
    }
}
