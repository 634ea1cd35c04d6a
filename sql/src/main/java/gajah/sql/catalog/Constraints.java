package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The constraints of a table or domain, whatever their kind. */
public final class Constraints {
    private Constraints() {}

    /** Their OIDs by name. A key's is that of its entry in {@code pg_constraint}. */
    public static Map<String, Integer> of(CatalogObject holder) {
        Map<String, Integer> oids = new HashMap<>();
        visit(holder, oids::put);
        return oids;
    }

    /** With those of a partition's shares of the keys that point to the tables above it. */
    static List<String> names(CatalogObject holder) {
        List<String> names = new ArrayList<>();
        visit(holder, (name, oid) -> names.add(name));
        if (holder instanceof Table table) {
            table.referrals().forEach(referral -> names.add(referral.name()));
        }
        return names;
    }

    private static void visit(CatalogObject holder, ObjIntConsumer<String> visitor) {
        if (holder instanceof UserType domain) {
            visitNotNull(domain.rules().notNull(), visitor);
            domain.rules().checks().forEach(check -> visitor.accept(check.name(), check.oid()));
        } else if (holder instanceof Table table) {
            table.columns().forEach(column -> visitNotNull(column.notNullConstraint(), visitor));
            table.checks().forEach(check -> visitor.accept(check.name(), check.oid()));
            table.foreignKeys().forEach(key -> visitor.accept(key.name(), key.oid()));
            for (Index index : table.indexes()) {
                if (index.purpose() != Index.Purpose.INDEX) {
                    visitor.accept(index.name(), index.constraintOid());
                }
            }
            for (Trigger trigger : table.triggers()) {
                if (trigger.constraint()) {
                    visitor.accept(trigger.name(), trigger.oid());
                }
            }
        }
    }

    private static void visitNotNull(Column.@Nullable NotNull constraint, ObjIntConsumer<String> visitor) {
        if (constraint != null) {
            visitor.accept(constraint.name(), constraint.oid());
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
