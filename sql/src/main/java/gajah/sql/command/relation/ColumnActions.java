package gajah.sql.command.relation;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.UserType;
import gajah.sql.command.common.Breakage;
import gajah.sql.command.common.ColumnRules;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Part;
import gajah.sql.command.common.Removal;
import gajah.sql.command.common.RowScan;
import gajah.sql.command.common.SchemaEvents;
import gajah.sql.command.common.StorageParameters;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.command.common.TableFiles;
import gajah.sql.command.common.TypeUses;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import gajah.sql.type.codec.DataErrors;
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
        List<ConstraintDefinition> others = editor.columns().add(add.column());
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
        Expr value = column.isVirtual() ? null : valueOf(position);
        if (value != null) {
            TypeUses.requireNotStored(context, before.rowType(), "table");
        }
        // A domain's constraints must be tested only if there is a row.
        if (value != null
                && (column.isGenerated()
                        || isConstrained(column.type())
                        || Exprs.volatility(value) == Volatility.VOLATILE)) {
            SchemaEvents.rewriting(context, before, SchemaEvents.NEW_VALUES);
            editor.replace(new TableRows(context).rewrite(before, table(), Map.of(position, value)));
        } else {
            byte[] missingValue = value == null ? null : RowScan.storedValue(context, value);
            editor.setColumn(position, column.withMissingValue(missingValue));
            if (missingValue == null && column.notNull()) {
                new TableRows(context).requireNoNulls(table(), position);
            }
        }
    }

    private boolean isConstrained(Type type) {
        UserType.Rules rules = context.catalog().rules(type);
        return type instanceof DomainType domain
                ? rules.notNull() != null || !rules.checks().isEmpty() || isConstrained(domain.underlying())
                : type.containsDomain();
    }

    private @Nullable Expr valueOf(int position) {
        return new StoredExpressions(context).valueOf(table(), position);
    }

    void drop(AlterAction.DropColumn drop) {
        if (table().columnPosition(drop.column()) < 0 && !ColumnRules.isSystemColumn(drop.column())) {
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
        ColumnRules.requireIdentityType(column.type());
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
                    position, column.withGeneration(ColumnRules.identity(set.always()), column.defaultValue()));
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
        if (editor.column(position).isVirtual()) {
            Errors.refuseIf(
                    !before.checks().isEmpty(),
                    "SET EXPRESSION for a virtual generated column of a table with check constraints");
        } else {
            TypeUses.requireNotStored(context, before.rowType(), "table");
        }
        editor.setDefault(position, set.value().expression());
        TableRows rows = new TableRows(context);
        if (!editor.column(position).isVirtual()) {
            SchemaEvents.rewriting(context, before, SchemaEvents.NEW_VALUES);
            editor.replace(rows.rewrite(before, table(), Map.of(position, Objects.requireNonNull(valueOf(position)))));
        } else if (editor.column(position).hasNoNulls()) {
            rows.requireNoNulls(table(), position);
        }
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

    void setCompression(AlterAction.SetCompression set) {
        int position = editor.position(set.column());
        ColumnRules.checkCompression(set.method(), editor.column(position).type());
        editor.setColumn(position, editor.column(position).with(draft -> draft.compression = ""));
        editor.setCompression(position, set.method());
    }

    void setOptions(AlterAction.SetColumnParameters set) {
        int position = editor.position(set.column());
        Column column = editor.column(position);
        List<String> options = set.reset()
                ? StorageParameters.reset(column.options(), set.parameters())
                : StorageParameters.set(column.options(), set.parameters(), StorageParameters.Owner.COLUMN);
        editor.setColumn(position, column.with(draft -> draft.options = options));
    }

    void setStatistics(AlterAction.SetStatistics set) {
        int target = statisticsTarget(context, set.target());
        int position = editor.position(set.column());
        Errors.refuseIf(
                editor.column(position).generation() == Column.Generation.VIRTUAL,
                "altering statistics on a virtual generated column");
        editor.setColumn(position, editor.column(position).withStatisticsTarget(target));
    }

    static int statisticsTarget(Context context, int wanted) {
        if (wanted < -1) {
            throw DataErrors.invalidParameter("statistics target " + wanted + " is too low");
        }
        if (wanted > MAX_STATISTICS_TARGET) {
            context.notice(
                    Context.Severity.WARNING,
                    DataErrors.invalidParameter("lowering statistics target to " + MAX_STATISTICS_TARGET));
        }
        return Math.min(wanted, MAX_STATISTICS_TARGET);
    }

    private DatabaseException notReady(Column column, String text) {
        return problem(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, column, text);
    }

    private DatabaseException problem(SqlState state, Column column, String text) {
        return Errors.aboutColumn(state, table().name(), column.name(), text);
    }
}
