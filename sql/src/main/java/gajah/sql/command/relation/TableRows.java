package gajah.sql.command.relation;

import gajah.sql.analyze.Formulas;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.format.CatalogFormat;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.RowScan;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.command.common.TableFiles;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.setting.ValueParser;
import gajah.sql.table.IndexBuilder;
import gajah.sql.table.TableWriter;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.ReadView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes an exclusively locked table's rows agree with its new definition, or finds that they cannot. */
public final class TableRows {
    private final Context context;

    public TableRows(Context context) {
        this.context = context;
    }

    public void requireNoNulls(Table table, int position) {
        try (RowScan scan = new RowScan(context, table, List.of(RowScan.column(table, position)))) {
            while (scan.next()) {
                if (scan.values().nulls[scan.slots()[0]]) {
                    throw containsNulls(table, position);
                }
            }
        }
    }

    void requireSatisfied(Table table, Table.Check check) {
        if (isFalseForSome(
                table, new StoredExpressions(context).analyzeCheck(check, table).expr())) {
            String message = "check constraint " + Errors.quote(check.name()) + " of relation "
                    + Errors.quote(table.name()) + " is violated by some row";
            throw about(table, new DatabaseException(SqlState.CHECK_VIOLATION, message))
                    .with(DatabaseException.Field.CONSTRAINT, check.name());
        }
    }

    public boolean isFalseForSome(Table table, Expr condition) {
        try (RowScan scan = new RowScan(context, table, List.of(condition))) {
            int slot = scan.slots()[0];
            while (scan.next()) {
                if (!scan.values().nulls[slot] && scan.values().longs[slot] == 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Tests again the constraints on columns that have new values. The table is in the catalog as it is given. */
    void requireConstraintsHold(Table table, Set<Integer> changed) {
        for (Table.Check check : table.checks()) {
            if (check.validated() && !Collections.disjoint(check.condition().columns(), changed)) {
                requireSatisfied(table, check);
            }
        }
        new ForeignKeys(context).revalidate(table.oid(), changed);
    }

    /** Returns the new definition with new files, which hold the old rows with some columns computed anew. */
    Table rewrite(Table before, Table after, Map<Integer, Expr> computed) {
        String catalogMark = "user_catalog_table=";
        for (String option : before.options()) {
            if (option.startsWith(catalogMark)
                    && Boolean.TRUE.equals(ValueParser.parseSwitch(option.substring(catalogMark.length())))) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "cannot rewrite table " + Errors.quote(before.name()) + " used as a catalog table");
            }
        }
        List<Expr> row = new ArrayList<>();
        for (int n = 0; n < after.columns().size(); n++) {
            Column column = after.columns().get(n);
            if (column.dropped() || (column.isVirtual() && !column.notNull())) {
                row.add(new Expr.Constant(column.type(), column.typmod(), null));
            } else if (column.isVirtual()) {
                row.add(Formulas.of(context, after, n, after, 0));
            } else {
                row.add(computed.getOrDefault(n, RowScan.column(after, n)));
            }
        }
        Table target = TableFiles.create(
                context,
                after.withColumns(after.columns().stream()
                        .map(column -> column.withMissingValue(null))
                        .toList()));
        // Only for a decoder that was asked for rewrites: it must know the new files before their rows.
        context.transaction().log(CatalogFormat.encode(new Difference.Put(context.databaseOid(), target)));
        TableWriter writer = TableWriter.forRewrite(context, withoutUnvalidatedNotNulls(target));
        int[] required = computed.keySet().stream()
                .mapToInt(Integer::intValue)
                .filter(n -> after.columns().get(n).hasNoNulls())
                .toArray();
        try (RowScan scan = new RowScan(context, before, row);
                ReadView view = context.transaction().openLatestView()) {
            writer.begin(view);
            while (scan.next()) {
                for (int position : required) {
                    if (scan.values().nulls[scan.slots()[position]]) {
                        throw containsNulls(after, position);
                    }
                }
                writer.insert(scan.values(), scan.slots());
            }
            writer.flush();
        }
        IndexBuilder.buildAll(context, target);
        TableFiles.dropAtCommit(context, after);
        return target;
    }

    private static Table withoutUnvalidatedNotNulls(Table table) {
        return table.withColumns(table.columns().stream()
                .map(column -> column.hasNoNulls() ? column : column.withNotNull(null))
                .toList());
    }

    private DatabaseException containsNulls(Table table, int position) {
        String column = table.columns().get(position).name();
        String message = "column " + Errors.quote(column) + " of relation " + Errors.quote(table.name())
                + " contains null values";
        return about(table, new DatabaseException(SqlState.NOT_NULL_VIOLATION, message))
                .with(DatabaseException.Field.COLUMN, column);
    }

    private DatabaseException about(Table table, DatabaseException error) {
        return error.with(DatabaseException.Field.SCHEMA, context.catalog().schemaName(table.schemaOid()))
                .with(DatabaseException.Field.TABLE, table.name());
    }
}
