package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Referral;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A constraint of any kind, as {@code pg_constraint} lists it.
 *
 * @param holder its table or domain
 * @param kind its {@code contype}
 * @param parentOid the constraint that this one is a partition's copy or share of, or 0
 * @param columns positions in the table
 * @param source the {@code Column.NotNull}, {@code Table.Check}, {@code Index}, {@code ForeignKey} or {@code Trigger}
 */
public record ConstraintEntry(
        int oid, String name, CatalogObject holder, char kind, List<Integer> columns, Object source, int parentOid) {
    ConstraintEntry(int oid, String name, CatalogObject holder, char kind, List<Integer> columns, Object source) {
        this(
                oid,
                name,
                holder,
                kind,
                columns,
                source,
                holder instanceof Table table ? parentOf(table, oid, source) : 0);
    }

    private static int parentOf(Table table, int oid, Object source) {
        int origin = PartitionViews.originOf(table, source instanceof Index index ? index.oid() : oid);
        return origin == 0 ? 0 : source instanceof Index index ? origin + index.constraintOid() - index.oid() : origin;
    }

    /** By OID. */
    public static Map<Integer, ConstraintEntry> all(Context context) {
        return CatalogCache.get(context, "constraints", () -> {
            Map<Integer, ConstraintEntry> entries = new TreeMap<>();
            Consumer<ConstraintEntry> out = entry -> entries.put(entry.oid(), entry);
            context.catalog().all(Table.class).forEach(table -> {
                list(table, out);
                listReferrals(context.catalog(), table, out);
            });
            for (UserType domain : context.catalog().all(UserType.class)) {
                listNotNull(domain, domain.rules().notNull(), List.of(), out);
                listChecks(domain, domain.rules().checks(), out);
            }
            return entries;
        });
    }

    private static void list(Table table, Consumer<ConstraintEntry> out) {
        for (int position = 0; position < table.columns().size(); position++) {
            listNotNull(table, table.columns().get(position).notNullConstraint(), List.of(position), out);
        }
        listChecks(table, table.checks(), out);
        for (Index index : table.indexes()) {
            if (index.purpose() != Index.Purpose.INDEX) {
                char kind = index.purpose() == Index.Purpose.PRIMARY_KEY
                        ? 'p'
                        : index.purpose() == Index.Purpose.EXCLUSION ? 'x' : 'u';
                List<Integer> columns = Definitions.keysAsWritten(index).stream()
                        .map(Index.Key::column)
                        .toList();
                out.accept(new ConstraintEntry(index.constraintOid(), index.name(), table, kind, columns, index));
            }
        }
        for (ForeignKey key : table.foreignKeys()) {
            out.accept(new ConstraintEntry(key.oid(), key.name(), table, 'f', key.columns(), key));
        }
        for (Trigger trigger : table.triggers()) {
            if (trigger.constraint()) {
                out.accept(new ConstraintEntry(trigger.oid(), trigger.name(), table, 't', List.of(), trigger));
            }
        }
    }

    private static void listReferrals(Catalog catalog, Table partition, Consumer<ConstraintEntry> out) {
        for (Referral referral : partition.referrals()) {
            if (referral.keyInto(partition, catalog) instanceof ForeignKey key
                    && catalog.table(key.tableOid()) instanceof Table holder) {
                out.accept(new ConstraintEntry(
                        referral.oid(), key.name(), holder, 'f', key.columns(), key, referral.parentOid()));
            }
        }
    }

    private static void listNotNull(
            CatalogObject holder, Column.@Nullable NotNull rule, List<Integer> columns, Consumer<ConstraintEntry> out) {
        if (rule != null) {
            out.accept(new ConstraintEntry(rule.oid(), rule.name(), holder, 'n', columns, rule));
        }
    }

    private static void listChecks(CatalogObject holder, List<Table.Check> checks, Consumer<ConstraintEntry> out) {
        for (Table.Check check : checks) {
            out.accept(new ConstraintEntry(
                    check.oid(), check.name(), holder, 'c', check.condition().columns(), check));
        }
    }

    /** Whether the OID is that of the constraint that some index could have, but does not. */
    static boolean isPlainIndex(Catalog catalog, int constraintOid) {
        return catalog.relation(constraintOid - 1) instanceof TableIndex index
                && index.index().purpose() == Index.Purpose.INDEX;
    }

    public int schemaOid() {
        return holder instanceof Table table ? table.schemaOid() : ((UserType) holder).schemaOid();
    }

    public Deferral deferral() {
        return switch (source) {
            case Index index -> index.deferral();
            case ForeignKey key -> key.deferral();
            case Trigger trigger -> trigger.deferral();
            default -> Deferral.NOT_DEFERRABLE;
        };
    }

    public boolean enforced() {
        return source instanceof ForeignKey key
                ? key.enforced()
                : !(source instanceof Table.Check check) || check.enforced();
    }

    boolean validated() {
        if (source instanceof Column.NotNull rule) {
            return rule.validated();
        }
        return source instanceof ForeignKey key
                ? key.validated()
                : !(source instanceof Table.Check check) || check.validated();
    }
}
