package gajah.sql.command;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Expression;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The ALTER COLUMN TYPE actions of one statement. They share one rewrite, in which each USING reads the row as it was
 * before the statement, even the columns that the statement drops.
 */
final class TypeChanges {
    private record Change(String column, SizedType type, Expr conversion) {}

    private final Context context;
    private final Table original;
    private final Map<Integer, Change> byPosition = new TreeMap<>();

    TypeChanges(Context context, Table original, List<AlterAction> actions) {
        this.context = context;
        this.original = original;
        for (AlterAction action : actions) {
            if (action instanceof AlterAction.SetType set) {
                add(set);
            }
        }
    }

    private void add(AlterAction.SetType set) {
        int position = new TableEditor(context, original).position(set.column());
        SizedType type = Analyzer.type(context, set.type());
        TableEditor.requireStorable(set.column(), type.type());
        TableEditor.checkCollation(set.collation(), type.type());
        Expression using = set.using() == null ? null : set.using().expression();
        Expr conversion = Analyzer.columnConversion(context, using, original, position, type)
                .expr();
        if (byPosition.put(position, new Change(set.column(), type, conversion)) != null) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot alter type of column " + Errors.quote(set.column()) + " twice");
        }
    }

    /** The table must still have its original files. */
    void apply() {
        if (byPosition.isEmpty()) {
            return;
        }
        TableEditor editor = new TableEditor(
                context, Objects.requireNonNull(context.catalog().table(original.oid())));
        Map<Integer, Expr> conversions = new HashMap<>();
        byPosition.forEach((position, change) -> {
            redefine(editor, change);
            conversions.put(position, change.conversion());
        });
        TableRows rows = new TableRows(context);
        StoredExpressions expressions = new StoredExpressions(context);
        Table table = rows.rewrite(original, editor.table(), conversions);
        for (Table.Check old : table.checks()) {
            if (!Collections.disjoint(old.condition().columns(), byPosition.keySet())) {
                Table.Check check = old.withCondition(expressions.store(expressions.analyzeCheck(old, table), table));
                table = table.withCheck(check);
                rows.requireSatisfied(table, check);
            }
        }
        context.sessionCatalog().put(table);
    }

    private static void redefine(TableEditor editor, Change change) {
        int position = editor.position(change.column());
        Column old = editor.column(position);
        SizedType type = change.type();
        editor.setColumn(
                position, Column.of(old.name(), type.type(), type.typmod()).withNotNull(old.notNullConstraint()));
        if (old.defaultSql() != null) {
            editor.setDefault(position, Parser.parseExpression(old.defaultSql()));
        }
        if (editor.table().indexes().stream().anyMatch(index -> index.covers(position))) {
            Indexes.requireOrdered(type.type());
        }
    }
}
