package gajah.sql.catalog;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The constraints of a table or domain, whatever their kind. */
public final class Constraints {
    private Constraints() {}

    /** Their OIDs by name. A key's is that of its entry in {@code pg_constraint}. */
    public static Map<String, Integer> of(CatalogObject holder) {
        Map<String, Integer> oids = new HashMap<>();
        if (holder instanceof UserType domain) {
            addNotNull(domain.rules().notNull(), oids);
            domain.rules().checks().forEach(check -> oids.put(check.name(), check.oid()));
        } else if (holder instanceof Table table) {
            table.columns().forEach(column -> addNotNull(column.notNullConstraint(), oids));
            table.checks().forEach(check -> oids.put(check.name(), check.oid()));
            table.foreignKeys().forEach(key -> oids.put(key.name(), key.oid()));
            for (Index index : table.indexes()) {
                if (index.purpose() != Index.Purpose.INDEX) {
                    oids.put(index.name(), index.constraintOid());
                }
            }
            for (Trigger trigger : table.triggers()) {
                if (trigger.constraint()) {
                    oids.put(trigger.name(), trigger.oid());
                }
            }
        }
        return oids;
    }

    private static void addNotNull(Column.@Nullable NotNull constraint, Map<String, Integer> oids) {
        if (constraint != null) {
            oids.put(constraint.name(), constraint.oid());
        }
    }

    /** The name of a constraint that the holder has. */
    public static String nameOf(CatalogObject holder, int oid) {
        for (Map.Entry<String, Integer> constraint : of(holder).entrySet()) {
            if (constraint.getValue() == oid) {
                return constraint.getKey();
            }
        }
        throw new AssertionError("no constraint " + oid);
    }
}
