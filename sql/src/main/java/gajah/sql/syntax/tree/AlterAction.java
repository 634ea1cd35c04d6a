package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One action of ALTER TABLE. The renames and SET SCHEMA always come alone. */
public sealed interface AlterAction {
    record AddColumn(ColumnDefinition column, boolean ifNotExists) implements AlterAction {}

    record DropColumn(String column, boolean ifExists, boolean cascade) implements AlterAction {}

    record RenameColumn(String column, String newName) implements AlterAction {}

    /** DROP DEFAULT when the value is null. */
    record SetDefault(String column, @Nullable SourceExpression value) implements AlterAction {}

    /** SET NOT NULL or DROP NOT NULL. */
    record SetNotNull(String column, boolean notNull) implements AlterAction {}

    record SetType(
            String column,
            TypeName type,
            @Nullable QualifiedName collation,
            @Nullable SourceExpression using) implements AlterAction {}

    record SetStorage(String column, String storage) implements AlterAction {}

    record AddConstraint(ConstraintDefinition constraint) implements AlterAction {}

    record DropConstraint(String name, boolean ifExists, boolean cascade) implements AlterAction {}

    record RenameConstraint(String name, String newName) implements AlterAction {}

    record SetReplicaIdentity(Kind kind, @Nullable String index) implements AlterAction {
        public enum Kind {
            DEFAULT,
            FULL,
            NOTHING,
            INDEX
        }
    }

    /** SET or RESET of storage parameters. */
    record SetParameters(List<Option> parameters, boolean reset) implements AlterAction {}

    record Rename(String newName) implements AlterAction {}

    record SetSchema(String schema) implements AlterAction {}

    record ValidateConstraint(String name) implements AlterAction {}

    /** Each property is null unless it is given; deferrable and initiallyDeferred are given together. */
    record AlterConstraint(
            String name,
            @Nullable Boolean deferrable,
            @Nullable Boolean initiallyDeferred,
            @Nullable Boolean enforced,
            @Nullable Boolean noInherit)
            implements AlterAction {}

    /** ENABLE or DISABLE TRIGGER. A null name means ALL, or USER when it is for the user's triggers only. */
    record SetFiring(@Nullable String trigger, boolean userOnly, Firing firing) implements AlterAction {
        public enum Firing {
            ORIGIN,
            REPLICA,
            ALWAYS,
            DISABLED
        }
    }

    record AddIdentity(String column, ConstraintDefinition.Identity identity) implements AlterAction {}

    /** Always is null unless SET GENERATED is given. The options are those of a sequence. */
    record SetIdentity(String column, @Nullable Boolean always, List<Option> options) implements AlterAction {}

    record DropIdentity(String column, boolean ifExists) implements AlterAction {}

    record SetExpression(String column, SourceExpression value) implements AlterAction {}

    record DropExpression(String column, boolean ifExists) implements AlterAction {}

    /** DEFAULT is -1. */
    record SetStatistics(String column, int target) implements AlterAction {}

    record SetColumnParameters(String column, List<Option> parameters, boolean reset) implements AlterAction {}

    /** For a column of an index, counted from 1. */
    record SetKeyStatistics(int number, int target) implements AlterAction {}

    /** NOT OF when the type is null. */
    record SetOfType(@Nullable TypeName type) implements AlterAction {}

    record SetCompression(String column, String method) implements AlterAction {}

    /** ENABLE or DISABLE ROW LEVEL SECURITY; or else FORCE or NO FORCE. */
    record SetRowSecurity(boolean force, boolean on) implements AlterAction {}

    record SetLogged(boolean logged) implements AlterAction {}

    record SetOwner(RoleName role) implements AlterAction {}

    /** SET WITHOUT CLUSTER when the index is null. */
    record ClusterOn(@Nullable String index) implements AlterAction {}

    /** INHERIT, or NO INHERIT. */
    record SetParent(QualifiedName parent, boolean inherit) implements AlterAction {}

    /** The values are null for an index. */
    record AttachPartition(QualifiedName name, @Nullable PartitionValues values) implements AlterAction {}

    record DetachPartition(QualifiedName name, Mode mode) implements AlterAction {
        public enum Mode {
            AT_ONCE,
            CONCURRENTLY,
            FINALIZE
        }
    }
}
