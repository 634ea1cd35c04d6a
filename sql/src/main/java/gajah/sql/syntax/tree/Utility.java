package gajah.sql.syntax.tree;

import gajah.storage.lock.LockMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commands that define nothing. */
public sealed interface Utility extends Statement {
    record Explain(List<Option> options, Statement statement) implements Utility {}

    record Do(String language, String body) implements Utility {}

    record Call(Expression.FunctionCall call) implements Utility {}

    /** Has either a table or a query. A null file means STDIN or STDOUT. */
    record Copy(
            @Nullable QualifiedName table,
            List<Identifier> columns,
            @Nullable Statement query,
            boolean from,
            @Nullable String file,
            List<Option> options,
            @Nullable Expression where)
            implements Utility {}

    record Truncate(List<FromItem.Relation> tables, boolean restartIdentity, boolean cascade) implements Utility {}

    /** VACUUM, or ANALYZE alone when vacuum is false. No targets means every table. */
    record Vacuum(boolean vacuum, List<Option> options, List<Target> targets) implements Utility {
        public record Target(QualifiedName table, boolean only, List<Identifier> columns) {}
    }

    record Checkpoint() implements Utility {}

    record LockTables(List<FromItem.Relation> tables, LockMode mode, boolean nowait) implements Utility {}

    /** The name is null for the current database. CONCURRENTLY arrives as an option. */
    record Reindex(Scope scope, @Nullable QualifiedName name, List<Option> options) implements Utility {
        public enum Scope {
            INDEX,
            TABLE,
            SCHEMA,
            DATABASE,
            SYSTEM
        }
    }

    /** CLUSTER. A null table means every table that has been clustered. */
    record ClusterTable(
            @Nullable QualifiedName table, @Nullable String index, List<Option> options) implements Utility {}

    record RefreshView(QualifiedName view, boolean concurrently, boolean withData) implements Utility {}
}
