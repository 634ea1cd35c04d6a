package gajah.sql.integrity;

import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.sql.context.Prepared;
import gajah.sql.query.Expr;
import gajah.sql.query.Variables;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.Parser;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * CASCADE, SET NULL or SET DEFAULT, as a statement on the referencing table, so that its checks, generated columns
 * and triggers apply. The parameters are the old key and then the new one.
 */
final class KeyAction implements Variables {
    /** They run even if no row refers to the key. */
    final boolean hasStatementTriggers;

    private final Context context;
    private final KeyColumns referencing;
    private final KeyColumns referenced;
    private final int tableOid;
    private final int width;
    private final Prepared statement;

    KeyAction(Context context, ReferencedKeys keys, ForeignKey.Action action, boolean update) {
        this.context = context;
        referencing = keys.referencing;
        referenced = keys.referenced;
        width = referenced.columns.length;
        Table table = referencing.table;
        tableOid = table.oid();
        boolean found = false;
        for (Trigger trigger : table.triggers()) {
            found |= !trigger.forEachRow();
        }
        hasStatementTriggers = found;

        String target = (table.partitionKey() == null ? "ONLY " : "")
                + Keywords.quoteIdentifier(context.catalog().schemaName(table.schemaOid())) + "."
                + Keywords.quoteIdentifier(table.name());
        String sql = action == ForeignKey.Action.CASCADE && !update
                ? "DELETE FROM " + target + condition()
                : "UPDATE " + target + assignments(action, update ? List.of() : keys.key.onDeleteColumns())
                        + condition();
        statement = context.prepare(Parser.parseScript(sql).getFirst().statement(), sql, this);
    }

    private String assignments(ForeignKey.Action action, List<Integer> only) {
        StringJoiner list = new StringJoiner(", ", " SET ", "");
        for (int n = 0; n < width; n++) {
            if (only.isEmpty() || only.contains(referencing.columns[n])) {
                String value = action == ForeignKey.Action.CASCADE
                        ? "$" + (width + n + 1)
                        : action == ForeignKey.Action.SET_NULL ? "NULL" : "DEFAULT";
                list.add(Keywords.quoteIdentifier(referencing.name(n)) + " = " + value);
            }
        }
        return list.toString();
    }

    private String condition() {
        StringJoiner list = new StringJoiner(" AND ", " WHERE ", "");
        for (int n = 0; n < width; n++) {
            String column = Keywords.quoteIdentifier(referencing.name(n));
            Type type = referenced.type(n).baseType();
            if (!ReferencedKeys.haveSameKeys(referencing.type(n), type)) {
                column += "::pg_catalog." + Keywords.quoteIdentifier(type.name());
            }
            list.add(column + " OPERATOR(pg_catalog.=) $" + (n + 1));
        }
        return list.toString();
    }

    void run(Values old, @Nullable Values made, StatementEvents cause) {
        Values parameters = new Values(2 * width);
        for (int n = 0; n < width; n++) {
            parameters.copy(n, old, referenced.columns[n]);
            if (made != null) {
                parameters.copy(width + n, made, referenced.columns[n]);
            }
        }
        context.access().runAsOwner(tableOid, () -> cause.runAction(tableOid, statement, parameters));
    }

    @Override
    public Expr numbered(int number) {
        return new Expr.Parameter(
                number - 1, referenced.type((number - 1) % width).baseType(), Type.NO_TYPMOD);
    }

    @Override
    public boolean bypassesRowSecurity() {
        return true;
    }
}
