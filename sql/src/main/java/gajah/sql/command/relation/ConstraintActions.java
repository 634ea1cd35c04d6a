package gajah.sql.command.relation;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Constraints;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionTrees;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.command.common.Comments;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Part;
import gajah.sql.command.common.Referrals;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.table.IndexBuilder;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The actions of ALTER TABLE on constraints. */
final class ConstraintActions {
    private final Context context;
    private final TableEditor editor;
    private final TableRows rows;

    ConstraintActions(Context context, TableEditor editor) {
        this.context = context;
        this.editor = editor;
        rows = new TableRows(context);
    }

    private Table table() {
        return editor.table();
    }

    void setNotNull(int position, boolean notNull) {
        Column column = editor.column(position);
        if (notNull) {
            if (!column.notNull()) {
                editor.constraints().setNotNull(position, null, false);
            }
            validateNotNull(position);
            if (table().sharedNotNull(column.name()) != null) {
                editor.constraints().declareNotNull(position);
            }
            return;
        }
        if (column.isIdentity()) {
            throw Errors.aboutColumn(SqlState.SYNTAX_ERROR, table().name(), column.name(), "is an identity column");
        }
        for (Index index : table().indexes()) {
            boolean primary = index.purpose() == Index.Purpose.PRIMARY_KEY;
            if (index.covers(position) && (primary || index.oid() == table().identityIndexOid())) {
                throw new DatabaseException(
                        SqlState.INVALID_TABLE_DEFINITION,
                        "column " + Errors.quote(column.name()) + " is in "
                                + (primary ? "a primary key" : "index used as replica identity"));
            }
        }
        editor.setColumn(position, column.withNotNull(null));
        editor.inCatalog(() -> Comments.removeOrphans(context, table().oid()));
    }

    /** The column has a NOT NULL constraint. */
    void validateNotNull(int position) {
        Column column = editor.column(position);
        Column.NotNull constraint = Objects.requireNonNull(column.notNullConstraint());
        if (!constraint.validated()) {
            rows.requireNoNulls(table(), position);
            editor.setColumn(position, column.withNotNull(new Column.NotNull(constraint.oid(), constraint.name())));
        }
    }

    /** Adds it, and tests the rows against whatever came with it. */
    void add(ConstraintDefinition constraint) {
        Table before = table();
        editor.constraints().add(constraint);
        for (Index index : table().indexes()) {
            if (before.index(index.oid()) == null) {
                IndexBuilder.build(context, table(), index);
            }
        }
        for (int position = 0; position < before.columns().size(); position++) {
            if (editor.column(position).hasNoNulls()
                    && !before.columns().get(position).notNull()) {
                rows.requireNoNulls(table(), position);
            }
        }
        for (Table.Check check : table().checks()) {
            if (check.validated() && !before.checks().contains(check)) {
                rows.requireSatisfied(table(), check);
            }
        }
    }

    private void requireNoShare(String name, SqlState state, String verb) {
        if (find(name) == null && new Referrals(context).isShare(table(), name)) {
            throw new DatabaseException(
                    state,
                    "cannot " + verb + " inherited constraint " + Errors.quote(name) + " of relation "
                            + Errors.quote(table().name()));
        }
    }

    void drop(AlterAction.DropConstraint drop) {
        requireNoShare(drop.name(), SqlState.INVALID_TABLE_DEFINITION, "drop");
        int oid = find(drop.name()) instanceof Index key
                ? key.oid()
                : Constraints.of(table()).getOrDefault(drop.name(), 0);
        PartitionCopies.requireOwn(
                table(), oid, SqlState.INVALID_TABLE_DEFINITION, "drop constraint " + Errors.quote(drop.name()));
        switch (find(drop.name())) {
            case Index key -> editor.dropPart(Part.Kind.INDEX, key.oid(), drop.cascade());
            case Table.Check check -> editor.dropPart(Part.Kind.CHECK, check.oid(), drop.cascade());
            case ForeignKey key -> {
                Table referenced = context.table(key.referencedTableOid());
                PartitionTrees.family(context.catalog(), referenced)
                        .forEach(each -> new Names(context).requireNotInUse(each, "ALTER TABLE"));
                editor.dropPart(Part.Kind.FOREIGN_KEY, key.oid(), drop.cascade());
            }
            case Integer position -> setNotNull(position, false);
            case null, default -> Errors.failOrSkip(context, drop.ifExists(), missing(drop.name(), "of relation"));
        }
    }

    void rename(AlterAction.RenameConstraint rename) {
        Object found = find(rename.name());
        if (found == null) {
            throw missing(rename.name(), "for table");
        }
        String name = rename.newName();
        if (found instanceof Index key) {
            editor.inCatalog(() -> new Renames(context).rename(new TableIndex(table(), key), name));
            return;
        }
        editor.constraints().requireFreeName(name);
        switch (found) {
            case Table.Check check -> editor.replace(table().withCheck(check.withName(name)));
            case ForeignKey key -> editor.replace(table().withForeignKey(key.withName(name)));
            default -> {
                Column column = editor.column((Integer) found);
                editor.setColumn(
                        (Integer) found,
                        column.withNotNull(Objects.requireNonNull(column.notNullConstraint())
                                .withName(name)));
            }
        }
    }

    void validate(String name) {
        switch (require(name)) {
            case Table.Check check
            when !check.enforced() ->
                throw new DatabaseException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "cannot validate NOT ENFORCED constraint");
            case Table.Check check -> {
                if (!check.validated()) {
                    rows.requireSatisfied(table(), check);
                    editor.replace(table().withCheck(check.asValidated()));
                }
            }
            case ForeignKey key -> editor.inCatalog(() -> new ForeignKeys(context).validate(key));
            case Index key -> throw wrongKind(name, "a foreign key, check or not-null");
            case Object position -> validateNotNull((Integer) position);
        }
    }

    void alter(AlterAction.AlterConstraint alter) {
        requireNoShare(alter.name(), SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "alter");
        Object found = require(alter.name());
        if (alter.noInherit() != null && found instanceof Integer position) {
            Column column = editor.column(position);
            if (alter.noInherit() && Parentage.inheritsNotNull(context, table(), column.name())) {
                throw new DatabaseException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                        "cannot alter inherited constraint " + Errors.quote(alter.name()) + " on relation "
                                + Errors.quote(table().name()));
            }
            editor.setLineage(table().lineage()
                    .withUnsharedNotNull(
                            Objects.requireNonNull(column.notNullConstraint()).oid(), alter.noInherit()));
            return;
        }
        if (!(found instanceof ForeignKey key) || alter.noInherit() != null) {
            throw wrongKind(alter.name(), alter.noInherit() == null ? "a foreign key" : "a not-null");
        }
        PartitionCopies.requireOwn(
                table(),
                key.oid(),
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                "alter constraint " + Errors.quote(key.name()));
        editor.inCatalog(() -> new ForeignKeys(context).alter(key, alter));
    }

    private DatabaseException wrongKind(String name, String kind) {
        return new DatabaseException(
                SqlState.WRONG_OBJECT_TYPE,
                "constraint " + Errors.quote(name) + " of relation " + Errors.quote(table().name()) + " is not " + kind
                        + " constraint");
    }

    private Object require(String name) {
        Object found = find(name);
        if (found == null) {
            throw missing(name, "of relation");
        }
        return found;
    }

    /** An index, a check, a foreign key, or for NOT NULL its column's position. */
    private @Nullable Object find(String name) {
        Map<String, Object> byName = new HashMap<>();
        table().checks().forEach(check -> byName.put(check.name(), check));
        table().foreignKeys().forEach(key -> byName.put(key.name(), key));
        for (Index index : table().indexes()) {
            if (index.purpose() != Index.Purpose.INDEX) {
                byName.put(index.name(), index);
            }
        }
        for (int position = 0; position < table().columns().size(); position++) {
            if (name.equals(editor.column(position).notNullName())) {
                return position;
            }
        }
        return byName.get(name);
    }

    private DatabaseException missing(String name, String connective) {
        return Errors.missing(
                SqlState.UNDEFINED_OBJECT, "constraint " + Errors.quote(name) + " " + connective, table().name());
    }
}
