package gajah.sql.command;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Deparser;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Expression;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Turns defaults and checks into their stored form and back. */
final class StoredExpressions {
    private final Context context;

    StoredExpressions(Context context) {
        this.context = context;
    }

    AnalyzedExpression analyzeDefault(Expression value, Column column) {
        return Analyzer.columnDefault(context, value, column.name(), new SizedType(column.type(), column.typmod()));
    }

    AnalyzedExpression analyzeDefault(StoredExpression stored, Column column) {
        return analyzeDefault(Parser.parseExpression(stored.sql()), column);
    }

    AnalyzedExpression analyzeCheck(Table.Check check, Table table) {
        return Analyzer.check(context, Parser.parseExpression(check.sql()), table);
    }

    /** Locks what the expression names, so that it is neither dropped nor renamed before we commit. */
    StoredExpression store(AnalyzedExpression analyzed, Table table) {
        Names names = new Names(context);
        List<Integer> references = new ArrayList<>();
        for (int oid : analyzed.dependencies()) {
            if (isUserObject(oid)) {
                if (!names.lock(oid, LockMode.ACCESS_SHARE)) {
                    throw new DatabaseException(
                            SqlState.UNDEFINED_OBJECT, "object with OID " + oid + " does not exist");
                }
                references.add(oid);
            }
        }
        return new StoredExpression(
                Deparser.stored(context, analyzed.expr(), table), analyzed.columns(), List.copyOf(references));
    }

    private boolean isUserObject(int oid) {
        return oid >= Catalog.FIRST_USER_OID
                && context.instance().service(Builtins.class).byOid(oid) == null;
    }

    /** Runs a change of the relations' names, or of their columns', and rewrites the stored SQL that mentions them. */
    void renaming(List<Integer> relationOids, Runnable rename) {
        Set<Integer> tableOids = new TreeSet<>();
        for (int oid : relationOids) {
            tableOids.add(oid);
            for (CatalogObject dependent : context.catalog().dependents(oid)) {
                if (dependent instanceof Table && new Names(context).lock(dependent.oid(), LockMode.ACCESS_EXCLUSIVE)) {
                    tableOids.add(dependent.oid());
                }
            }
        }
        List<Runnable> rewrites = new ArrayList<>();
        for (int oid : tableOids) {
            if (context.catalog().object(oid) instanceof Table table) {
                rewrites.add(prepareRewrite(table));
            }
        }
        rename.run();
        rewrites.forEach(Runnable::run);
    }

    /** Analyzes under the present names; the result stores the expressions again under the names of its time. */
    private Runnable prepareRewrite(Table before) {
        Map<Integer, AnalyzedExpression> defaults = new HashMap<>();
        for (int position = 0; position < before.columns().size(); position++) {
            Column column = before.columns().get(position);
            if (column.defaultValue() != null
                    && !column.defaultValue().references().isEmpty()) {
                defaults.put(position, analyzeDefault(column.defaultValue(), column));
            }
        }
        Map<Table.Check, AnalyzedExpression> checks = new HashMap<>();
        for (Table.Check check : before.checks()) {
            checks.put(check, analyzeCheck(check, before));
        }
        return () -> {
            Table table = Objects.requireNonNull(context.catalog().table(before.oid()));
            for (Map.Entry<Integer, AnalyzedExpression> entry : defaults.entrySet()) {
                Column column = table.columns().get(entry.getKey());
                table = table.withColumn(entry.getKey(), column.withDefault(store(entry.getValue(), table)));
            }
            for (Map.Entry<Table.Check, AnalyzedExpression> entry : checks.entrySet()) {
                table = table.withCheck(entry.getKey().withCondition(store(entry.getValue(), table)));
            }
            if (!defaults.isEmpty() || !checks.isEmpty()) {
                context.sessionCatalog().put(table);
            }
        };
    }
}
