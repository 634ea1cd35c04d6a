package gajah.jdbc;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.query.ResultColumn;
import gajah.sql.session.Portal;
import gajah.sql.session.Session;
import gajah.sql.syntax.Keywords;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Reads the followed tables as a new slot's snapshot sees them, a row at a time. The session is in that transaction.
 */
final class InitialRows {
    private record Source(String query, Change.Table shownAs) {}

    private final Session session;
    private final Queue<Source> sources = new ArrayDeque<>();

    private @Nullable Portal portal;
    private @Nullable Cursor cursor;

    InitialRows(Session session, TableChoice choice) {
        this.session = session;
        Context context = session.commandContext();
        Catalog catalog = context.catalog();
        for (Table table : catalog.all(Table.class)) {
            Change.Table shownAs = choice.shownAs(catalog, table);
            if (shownAs != null && table.partitionKey() == null) {
                String name = Keywords.quoteIdentifier(catalog.schemaName(table.schemaOid())) + "."
                        + Keywords.quoteIdentifier(table.name());
                // A TRUNCATE or a rewrite would take rows from the snapshot before it gets to them.
                run(session, "lock table only " + name + " in access share mode");
                sources.add(new Source("select * from only " + name, shownAs));
            }
        }
    }

    /** For a statement that returns no rows. */
    static void run(Session session, String sql) {
        Portal statement = Objects.requireNonNull(session.script(sql).next());
        Objects.requireNonNull(statement.execute()).drain();
        statement.complete();
    }

    /** Null, having ended the transaction, after the last. */
    Change.@Nullable Insert next() {
        while (!sources.isEmpty()) {
            if (portal == null) {
                portal = Objects.requireNonNull(
                        session.script(sources.element().query()).next());
                cursor = portal.execute();
            }
            Cursor rows = Objects.requireNonNull(cursor);
            if (rows.next()) {
                return new Change.Insert(sources.element().shownAs(), row(rows));
            }
            portal.complete();
            portal = null;
            sources.remove();
        }
        run(session, "commit");
        return null;
    }

    private Map<String, @Nullable Object> row(Cursor rows) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        int next = 0;
        for (ResultColumn column : Objects.requireNonNull(rows.columns())) {
            values.put(
                    column.name(),
                    JavaValues.of(column.type(), rows.values(), rows.slots()[next++], session.environment()));
        }
        return Collections.unmodifiableMap(values);
    }
}
