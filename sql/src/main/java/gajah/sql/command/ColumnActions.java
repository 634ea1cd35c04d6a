package gajah.sql.command;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The actions of ALTER TABLE on columns, apart from changes of name and type. */
final class ColumnActions {
    private static final int MAX_STATISTICS_TARGET = 10_000;

    private final Context context;
    private final TableEditor editor;
    private final ConstraintActions constraints;

    ColumnActions(Context context, TableEditor editor, ConstraintActions constraints) {
        this.context = context;
        this.editor = editor;
        this.constraints = constraints;
    }

    private Table table() {
        return editor.table();
    }

    void add(AlterAction.AddColumn add) {
        Table before = table();
        if (before.columnPosition(add.column().name()) >= 0) {
            Errors.failOrSkip(
                    context,
                    add.ifNotExists(),
                    Errors.duplicateColumn(before.name(), add.column().name()));
            return;
        }
        List<ConstraintDefinition> others = editor.addColumn(add.column());
        editor.finishColumns();
        fillLast(before);
        if (!context.catalog().dependents(before.rowType().oid()).isEmpty()) {
            editor.inCatalog(() -> Breakage.requireNone(context, before.oid()));
        }
        CreateTableCommand.inOrderOfCreation(others).forEach(constraints::add);
    }

    /** Adds a parent's new column, without its constraints. */
    void borrow(Column column) {
        Table before = table();
        int position = editor.borrowColumn(column);
        editor.setColumn(position, editor.column(position).withGeneration(column.generation(), null));
        editor.setDefault(
                position, column.defaultValue() == null ? null : StoredExpressions.parse(column.defaultValue()));
        fillLast(before);
    }

    /** Gives the rows their value for the column that was just added. */
    private void fillLast(Table before) {
        editor.replace(TableFiles.withRoomForLargeValues(context, table()));
        int position = before.columns().size();
        Column column = editor.column(position);
        Expr value = valueOf(position);
        if (value != null) {
            TypeUses.requireNotStored(context, before.rowType(), "table");
        }
        // A domain's constraints must be tested only if there is a row.
        if (value != null
                && (column.isGenerated()
                        || column.type().containsDomain()
                        || Exprs.volatility(value) == Volatility.VOLATILE)) {
            editor.replace(new TableRows(context).rewrite(before, table(), Map.of(position, value)));
        } else {
            byte[] missingValue = value == null ? null : RowScan.storedValue(context, value);
            editor.setColumn(position, column.withMissingValue(missingValue));
            if (missingValue == null && column.notNull()) {
                new TableRows(context).requireNoNulls(table(), position);
            }
        }
    }

    private @Nullable Expr valueOf(int position) {
        return new StoredExpressions(context).valueOf(table(), position);
    }

    void drop(AlterAction.DropColumn drop) {
        if (table().columnPosition(drop.column()) < 0 && !TableEditor.isSystemColumn(drop.column())) {
            Errors.failOrSkip(context, drop.ifExists(), Errors.missingColumn(table(), drop.column()));
            return;
        }
        editor.dropPart(Part.Kind.COLUMN, editor.position(drop.column()), drop.cascade());
    }

    void setDefault(AlterAction.SetDefault set) {
        int position = editor.position(set.column());
        Column column = editor.column(position);
        if (column.generation() != Column.Generation.NONE) {
            throw problem(
                    SqlState.SYNTAX_ERROR,
                    column,
                    column.isIdentity() ? "is an identity column" : "is a generated column");
        }
        editor.setDefault(position, set.value() == null ? null : set.value().expression());
    }

    void addIdentity(AlterAction.AddIdentity add) {
        int position = editor.position(add.column());
        Column column = editor.column(position);
        TableEditor.requireIdentityType(column.type());
        if (!column.hasNoNulls()) {
            throw notReady(column, "must be declared NOT NULL before identity can be added");
        }
        if (column.defaultValue() != null) {
            throw notReady(
                    column, column.isIdentity() ? "is already an identity column" : "already has a default value");
        }
        editor.makeIdentity(position, add.identity());
    }

    void setIdentity(AlterAction.SetIdentity set) {
        int position = editor.position(set.column());
        Column column = editor.column(position);
        if (!column.isIdentity()) {
            throw notReady(column, "is not an identity column");
        }
        if (set.always() != null) {
            editor.setColumn(
                    position, column.withGeneration(TableEditor.identity(set.always()), column.defaultValue()));
        }
        if (!set.options().isEmpty()) {
            Sequences sequences = new Sequences(context);
            sequences.alter(sequences.lockOfIdentity(column), column.type(), set.options());
        }
    }

    void dropIdentity(AlterAction.DropIdentity drop) {
        int position = editor.position(drop.column());
        Column column = editor.column(position);
        if (!column.isIdentity()) {
            Errors.failOrSkip(context, drop.ifExists(), notReady(column, "is not an identity column"));
            return;
        }
        int sequenceOid = new Sequences(context).lockOfIdentity(column).oid();
        editor.setColumn(position, column.withGeneration(Column.Generation.NONE, null));
        editor.inCatalog(() -> Removal.drop(context, List.of(sequenceOid), false));
    }

    void setExpression(AlterAction.SetExpression set) {
        int position = editor.position(set.column());
        if (!editor.column(position).isGenerated()) {
            throw notReady(editor.column(position), "is not a generated column");
        }
        Table before = table();
        editor.setDefault(position, set.value().expression());
        TableRows rows = new TableRows(context);
        editor.replace(rows.rewrite(before, table(), Map.of(position, Objects.requireNonNull(valueOf(position)))));
        editor.inCatalog(() -> rows.requireConstraintsHold(table(), Set.of(position)));
    }

    void dropExpression(AlterAction.DropExpression drop) {
        int position = editor.position(drop.column());
        Column column = editor.column(position);
        Errors.refuseIf(
                column.generation() == Column.Generation.VIRTUAL, "DROP EXPRESSION for a virtual generated column");
        if (column.isGenerated()) {
            editor.setColumn(position, column.withGeneration(Column.Generation.NONE, null));
        } else {
            Errors.failOrSkip(context, drop.ifExists(), notReady(column, "is not a generated column"));
        }
    }

    void setStatistics(AlterAction.SetStatistics set) {
        if (set.target() < -1) {
            throw Errors.invalidValue("statistics target " + set.target() + " is too low");
        }
        if (set.target() > MAX_STATISTICS_TARGET) {
            context.notice(
                    Context.Severity.WARNING,
                    Errors.invalidValue("lowering statistics target to " + MAX_STATISTICS_TARGET));
        }
        int position = editor.position(set.column());
        editor.setColumn(
                position, editor.column(position).withStatisticsTarget(Math.min(set.target(), MAX_STATISTICS_TARGET)));
    }

    private DatabaseException notReady(Column column, String text) {
        return problem(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, column, text);
    }

    private DatabaseException problem(SqlState state, Column column, String text) {
        return Errors.aboutColumn(state, table().name(), column.name(), text);
    }
}
