package gajah.sql.command;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.SourceExpression;
import gajah.sql.table.IndexBuilder;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * The actions of ALTER TABLE on one locked table. Each is carried out in full before the next, so the catalog and the
 * rows agree between any two.
 */
final class AlterTableCommand {
    private enum Pass {
        DROP,
        CHANGE_TYPES,
        ADD_COLUMNS,
        OTHER
    }

    private final Context context;
    private final StoredExpressions expressions;
    private final TableEditor editor;

    private AlterTableCommand(Context context, Table table) {
        this.context = context;
        expressions = new StoredExpressions(context);
        editor = new TableEditor(context, table);
    }

    static void run(Context context, Definition.AlterTable alter) {
        Names names = new Names(context);
        boolean onlyParameters = alter.actions().stream().allMatch(AlterAction.SetParameters.class::isInstance);
        Relation relation = names.findAndLock(
                alter.name(), onlyParameters ? LockMode.SHARE_UPDATE_EXCLUSIVE : LockMode.ACCESS_EXCLUSIVE);
        if (relation == null) {
            Errors.failOrSkip(context, alter.ifExists(), names.missingRelation(alter.name()));
            return;
        }
        String kind = alter.kind().name().toLowerCase(Locale.ROOT);
        if (alter.kind() != Definition.ObjectKind.TABLE && !kind.equals(ObjectDescriptions.kindOf(relation))) {
            throw Errors.isNot(relation.name(), DropCommand.withArticle(kind));
        }
        names.requireNotInUse(relation, "ALTER TABLE");
        // As in PostgreSQL: first what is dropped, then all changes of type at once, then new columns, then the rest.
        TypeChanges typeChanges =
                relation instanceof Table table ? new TypeChanges(context, table, alter.actions()) : null;
        for (Pass pass : Pass.values()) {
            if (pass == Pass.CHANGE_TYPES && typeChanges != null) {
                typeChanges.apply();
                continue;
            }
            for (AlterAction action : alter.actions()) {
                if (passOf(action) == pass) {
                    apply(context, Objects.requireNonNull(context.catalog().relation(relation.oid())), action);
                }
            }
        }
    }

    private static Pass passOf(AlterAction action) {
        return switch (action) {
            case AlterAction.DropColumn drop -> Pass.DROP;
            case AlterAction.DropConstraint drop -> Pass.DROP;
            case AlterAction.SetDefault set when set.value() == null -> Pass.DROP;
            case AlterAction.SetNotNull set when !set.notNull() -> Pass.DROP;
            case AlterAction.SetType set -> Pass.CHANGE_TYPES;
            case AlterAction.AddColumn add -> Pass.ADD_COLUMNS;
            default -> Pass.OTHER;
        };
    }

    private static void apply(Context context, Relation relation, AlterAction action) {
        if (action instanceof AlterAction.Rename(String name)) {
            new Renames(context).rename(relation, name);
        } else if (action instanceof AlterAction.SetSchema(String schema)) {
            new Renames(context).move(relation, schema);
        } else if (relation instanceof Table table) {
            new AlterTableCommand(context, table).apply(action);
        } else if (relation instanceof TableIndex(Table table, Index index)
                && action instanceof AlterAction.SetParameters set) {
            context.sessionCatalog().put(table.withIndex(index.withOptions(options(index.options(), set, true))));
        } else {
            throw Errors.isNot(relation.name(), "a table");
        }
    }

    private static List<String> options(List<String> existing, AlterAction.SetParameters set, boolean forIndex) {
        return set.reset()
                ? StorageParameters.reset(existing, set.parameters())
                : StorageParameters.set(existing, set.parameters(), forIndex);
    }

    private void apply(AlterAction action) {
        switch (action) {
            case AlterAction.AddColumn add -> addColumn(add);
            case AlterAction.DropColumn drop -> dropColumn(drop);
            case AlterAction.RenameColumn rename -> renameColumn(rename);
            case AlterAction.SetDefault(String column, SourceExpression value) ->
                editor.setDefault(editor.position(column), value == null ? null : value.expression());
            case AlterAction.SetNotNull set -> setNotNull(editor.position(set.column()), set.notNull());
            case AlterAction.SetType set -> throw new AssertionError("has a pass of its own");
            case AlterAction.SetStorage set -> editor.setStorage(editor.position(set.column()), set.storage());
            case AlterAction.AddConstraint add -> addConstraint(add.constraint());
            case AlterAction.DropConstraint drop -> dropConstraint(drop);
            case AlterAction.RenameConstraint rename -> renameConstraint(rename);
            case AlterAction.SetReplicaIdentity set -> setReplicaIdentity(set);
            case AlterAction.SetParameters set ->
                editor.replace(table().withOptions(options(table().options(), set, false)));
            case AlterAction.Rename rename -> throw new AssertionError("not only for tables");
            case AlterAction.SetSchema set -> throw new AssertionError("not only for tables");
            default -> throw DatabaseException.unsupported("this action of ALTER TABLE");
        }
        save();
    }

    private Table table() {
        return editor.table();
    }

    @SuppressWarnings("ReferenceEquality")
    private void save() {
        if (context.catalog().table(table().oid()) != table()) {
            context.sessionCatalog().put(table());
        }
    }

    /** Runs a change that works on the catalog, and not on the editor's copy. */
    private void inCatalog(Runnable change) {
        save();
        change.run();
        editor.replace(Objects.requireNonNull(context.catalog().table(table().oid())));
    }

    private void addColumn(AlterAction.AddColumn add) {
        Table before = table();
        if (before.columnPosition(add.column().name()) >= 0) {
            Errors.failOrSkip(
                    context, add.ifNotExists(), duplicateColumn(add.column().name()));
            return;
        }
        List<ConstraintDefinition> constraints = editor.addColumn(add.column());
        editor.replace(TableFiles.withRoomForLargeValues(context, table()));
        int position = before.columns().size();
        Column column = editor.column(position);
        Expr value = column.defaultValue() == null
                ? null
                : expressions.analyzeDefault(column.defaultValue(), column).expr();
        if (value != null && Exprs.volatility(value) == Volatility.VOLATILE) {
            editor.replace(new TableRows(context).rewrite(before, table(), Map.of(position, value)));
        } else {
            byte[] missingValue = value == null ? null : RowScan.storedValue(context, value);
            editor.setColumn(position, column.withMissingValue(missingValue));
            if (missingValue == null && column.notNull()) {
                new TableRows(context).requireNoNulls(table(), position);
            }
        }
        CreateTableCommand.inOrderOfCreation(constraints).forEach(this::addConstraint);
    }

    private DatabaseException duplicateColumn(String name) {
        return Errors.duplicate(
                SqlState.DUPLICATE_COLUMN, "column " + Errors.quote(name) + " of relation", table().name());
    }

    private void dropColumn(AlterAction.DropColumn drop) {
        if (table().columnPosition(drop.column()) < 0 && !TableEditor.isSystemColumn(drop.column())) {
            Errors.failOrSkip(context, drop.ifExists(), Errors.missingColumn(table(), drop.column()));
            return;
        }
        int position = editor.position(drop.column());
        inCatalog(() -> Removal.dropParts(
                context, List.of(new Part(table().oid(), Part.Kind.COLUMN, position)), drop.cascade()));
    }

    private void renameColumn(AlterAction.RenameColumn rename) {
        if (table().columnPosition(rename.column()) < 0 && !TableEditor.isSystemColumn(rename.column())) {
            throw Errors.missing(SqlState.UNDEFINED_COLUMN, "column", rename.column());
        }
        int position = editor.position(rename.column());
        TableEditor.requireUserColumnName(rename.newName());
        if (table().columnPosition(rename.newName()) >= 0) {
            throw duplicateColumn(rename.newName());
        }
        Table renamed = table().withColumn(position, editor.column(position).withName(rename.newName()));
        inCatalog(() -> expressions.renaming(
                List.of(renamed.oid()), () -> context.sessionCatalog().put(renamed)));
    }

    private void setNotNull(int position, boolean notNull) {
        Column column = editor.column(position);
        if (notNull) {
            new TableRows(context).requireNoNulls(table(), position);
            editor.setNotNull(position, null);
            return;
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
    }

    private void addConstraint(ConstraintDefinition constraint) {
        Table before = table();
        editor.addConstraint(constraint);
        TableRows rows = new TableRows(context);
        for (Index index : table().indexes()) {
            if (before.index(index.oid()) == null) {
                IndexBuilder.build(context, table(), index);
            }
        }
        for (int position = 0; position < before.columns().size(); position++) {
            if (editor.column(position).notNull()
                    && !before.columns().get(position).notNull()) {
                rows.requireNoNulls(table(), position);
            }
        }
        for (Table.Check check : table().checks()) {
            if (!before.checks().contains(check)) {
                rows.requireSatisfied(table(), check);
            }
        }
    }

    private void dropConstraint(AlterAction.DropConstraint drop) {
        Index key = editor.keyNamed(drop.name());
        int notNullColumn = editor.notNullNamed(drop.name());
        if (key != null) {
            inCatalog(() -> Removal.drop(context, List.of(key.oid()), drop.cascade()));
        } else if (notNullColumn >= 0) {
            setNotNull(notNullColumn, false);
        } else if (editor.checkNamed(drop.name()) != null) {
            editor.replace(table().withoutCheck(editor.checkNamed(drop.name()).oid()));
        } else {
            Errors.failOrSkip(context, drop.ifExists(), missingConstraint(drop.name(), "of relation"));
        }
    }

    private void renameConstraint(AlterAction.RenameConstraint rename) {
        Index key = editor.keyNamed(rename.name());
        Table.Check check = editor.checkNamed(rename.name());
        int notNullColumn = editor.notNullNamed(rename.name());
        if (key != null) {
            inCatalog(() -> new Renames(context).rename(new TableIndex(table(), key), rename.newName()));
        } else if (check != null) {
            editor.requireFreeConstraintName(rename.newName());
            editor.replace(table().withCheck(check.withName(rename.newName())));
        } else if (notNullColumn >= 0) {
            editor.requireFreeConstraintName(rename.newName());
            editor.setColumn(
                    notNullColumn,
                    editor.column(notNullColumn)
                            .withNotNull(new Column.NotNull(
                                    Objects.requireNonNull(
                                                    editor.column(notNullColumn).notNullConstraint())
                                            .oid(),
                                    rename.newName())));
        } else {
            throw missingConstraint(rename.name(), "for table");
        }
    }

    private DatabaseException missingConstraint(String name, String connective) {
        return Errors.missing(
                SqlState.UNDEFINED_OBJECT, "constraint " + Errors.quote(name) + " " + connective, table().name());
    }

    private void setReplicaIdentity(AlterAction.SetReplicaIdentity set) {
        int indexOid = set.index() == null ? 0 : identityIndex(set.index()).oid();
        editor.replace(table().withReplicaIdentity(
                        Table.ReplicaIdentity.valueOf(set.kind().name()), indexOid));
    }

    private Index identityIndex(String name) {
        Relation relation = context.catalog().relation(table().schemaOid(), name);
        if (relation == null) {
            throw Errors.missing(
                    SqlState.UNDEFINED_OBJECT, "index " + Errors.quote(name) + " for table", table().name());
        }
        Index index = table().index(relation.oid());
        if (index == null) {
            throw Errors.isNot(name, "an index for table " + Errors.quote(table().name()));
        }
        if (!index.unique()) {
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "cannot use non-unique index " + Errors.quote(name) + " as replica identity");
        }
        for (Index.Key key : index.keys()) {
            Column column = editor.column(key.column());
            if (!column.notNull()) {
                throw new DatabaseException(
                        SqlState.WRONG_OBJECT_TYPE,
                        "index " + Errors.quote(name) + " cannot be used as replica identity because column "
                                + Errors.quote(column.name()) + " is nullable");
            }
        }
        return index;
    }
}
