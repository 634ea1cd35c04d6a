package gajah.sql.catalog;

import gajah.sql.type.CompositeType;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table or a view. It takes three OIDs in a row: its own, its row type's and that type's array type's. */
public sealed interface Tabular extends CatalogObject, Relation permits Table, View {
    int OIDS = 3;

    List<Column> columns();

    /** In order of name, which is the order that they fire in. */
    List<Trigger> triggers();

    /** The storage parameters, each as {@code name=value}. */
    List<String> options();

    /** The same object for as long as the name and the columns' names and types stay the same. */
    CompositeType rowType();

    /** The query of a view or a materialized view. */
    @Nullable
    StoredQuery query();

    Tabular withName(int newSchemaOid, String newName);

    Tabular withColumns(List<Column> newColumns);

    Tabular withTriggers(List<Trigger> newTriggers);

    Tabular withQuery(StoredQuery newQuery);

    /** The position of the column with that name, from 0; -1 if there is none. */
    default int columnPosition(String columnName) {
        List<Column> columns = columns();
        for (int position = 0; position < columns.size(); position++) {
            Column column = columns.get(position);
            if (!column.dropped() && column.name().equals(columnName)) {
                return position;
            }
        }
        return -1;
    }

    /** The value of a storage parameter, if it is set. */
    default @Nullable String option(String optionName) {
        for (String option : options()) {
            if (option.startsWith(optionName + "=")) {
                return option.substring(optionName.length() + 1);
            }
        }
        return null;
    }

    default @Nullable Trigger trigger(String triggerName) {
        for (Trigger trigger : triggers()) {
            if (trigger.name().equals(triggerName)) {
                return trigger;
            }
        }
        return null;
    }

    /** Replaces the column at the position, or adds one after the last. */
    default Tabular withColumn(int position, Column column) {
        return withColumns(Parts.set(columns(), position, column));
    }

    /** Adds the trigger, or replaces the one with its OID. */
    default Tabular withTrigger(Trigger trigger) {
        return withTriggers(Parts.put(triggers(), trigger, Trigger::oid, Comparator.comparing(Trigger::name)));
    }

    default Tabular withoutTrigger(int triggerOid) {
        return withTriggers(Parts.without(triggers(), triggerOid, Trigger::oid));
    }
}
