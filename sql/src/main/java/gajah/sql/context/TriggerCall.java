package gajah.sql.context;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Relation;
import gajah.sql.routine.RowSource;
import gajah.sql.type.Values;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a trigger function is told. A row has one slot for each of the relation's columns, dropped ones too, and is
 * valid only during the call.
 *
 * @param when BEFORE, AFTER or INSTEAD OF
 * @param oldAddress known only to a trigger that comes before an update or a delete; else -1
 * @param operation INSERT, UPDATE, DELETE or TRUNCATE
 */
public record TriggerCall(
        int triggerOid,
        String name,
        String when,
        boolean forEachRow,
        String operation,
        Relation relation,
        List<Column> columns,
        List<String> arguments,
        long oldAddress,
        @Nullable Values oldRow,
        @Nullable Values newRow,
        List<TransitionTable> transitionTables) {
    /** The old or new rows of the whole statement. They have the relation's columns, without the dropped ones. */
    public record TransitionTable(String name, Supplier<RowSource> rows) {}
}
