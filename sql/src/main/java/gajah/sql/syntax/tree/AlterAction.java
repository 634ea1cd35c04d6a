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
}
