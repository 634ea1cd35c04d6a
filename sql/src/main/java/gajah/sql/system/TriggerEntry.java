package gajah.sql.system;

import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import java.util.Map;
import java.util.TreeMap;

/** A trigger, with the table or view that it is on. */
public record TriggerEntry(Tabular relation, Trigger trigger) {
    /** By OID. */
    public static Map<Integer, TriggerEntry> all(Context context) {
        return CatalogCache.get(context, "triggers", () -> {
            Map<Integer, TriggerEntry> entries = new TreeMap<>();
            for (Tabular relation : context.catalog().all(Tabular.class)) {
                relation.triggers().forEach(trigger -> entries.put(trigger.oid(), new TriggerEntry(relation, trigger)));
            }
            return entries;
        });
    }
}
