package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.SystemView;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The catalogs of constraints and triggers. */
public final class ConstraintViews {
    // The bits of tgtype.
    private static final int FOR_EACH_ROW = 1;
    private static final int BEFORE = 2;
    private static final int INSERT = 4;
    private static final int DELETE = 8;
    private static final int UPDATE = 16;
    private static final int TRUNCATE = 32;
    private static final int INSTEAD_OF = 64;

    private ConstraintViews() {}

    @SystemView("pg_constraint(oid oid, conname name, connamespace oid, contype char, condeferrable bool,"
            + " condeferred bool, conenforced bool, convalidated bool, conrelid oid, contypid oid, conindid oid,"
            + " conparentid oid, confrelid oid, confupdtype char, confdeltype char, confmatchtype char,"
            + " conislocal bool, coninhcount int2, connoinherit bool, conperiod bool, conkey int2[],"
            + " confkey int2[], conpfeqop oid[], conppeqop oid[], conffeqop oid[], confdelsetcols int2[],"
            + " conexclop oid[], conbin pg_node_tree) #2606")
    public static RowSource constraints(Context context) {
        return ViewRows.cached(
                context,
                "pg_constraint",
                rows -> ConstraintEntry.all(context).values().stream()
                        .filter(entry -> rows.isAbout(entry.holder()))
                        .forEach(entry -> addConstraint(rows, entry, context.catalog())));
    }

    private static void addConstraint(ViewRows rows, ConstraintEntry entry, Catalog catalog) {
        rows.add(entry.oid(), entry.name(), entry.schemaOid(), entry.kind())
                .set("condeferrable", entry.deferral().isDeferrable())
                .set("condeferred", entry.deferral() == Deferral.DEFERRED)
                .set("conenforced", entry.enforced())
                .set("convalidated", entry.validated())
                .set(
                        entry.holder() instanceof Table ? "conrelid" : "contypid",
                        entry.holder().oid())
                .set("confupdtype", ' ', ' ', ' ')
                .set("conislocal", true)
                .set("connoinherit", entry.kind() != 'n')
                .set("conkey", columnNumbers(entry.columns()));
        if (entry.source() instanceof Table.Check check) {
            rows.set("connoinherit", check.noInherit()).set("conbin", NodeTrees.of(NodeTrees.Kind.CHECK, check.oid()));
        } else if (entry.source() instanceof Index index) {
            rows.set("conindid", index.oid()).set("conperiod", index.isTemporal());
        } else if (entry.source() instanceof ForeignKey key) {
            rows.set("conindid", key.indexOid())
                    .set("conperiod", key.period())
                    .set("confrelid", key.referencedTableOid())
                    .set("confupdtype", letter(key.onUpdate()))
                    .set("confdeltype", letter(key.onDelete()))
                    .set("confmatchtype", key.matchFull() ? 'f' : 's')
                    .set("confkey", columnNumbers(key.referencedColumns()))
                    .set("confdelsetcols", columnNumbers(key.onDeleteColumns()));
        }
        if (entry.holder() instanceof Table table) {
            setInheritance(rows, entry, table, catalog);
        }
    }

    private static void setInheritance(ViewRows rows, ConstraintEntry entry, Table table, Catalog catalog) {
        boolean local = !table.lineage().borrowedConstraints().contains(entry.oid());
        if (entry.kind() == 'c') {
            rows.set(
                    "conislocal",
                    local,
                    RelationViews.countParents(
                            catalog,
                            table,
                            parent -> parent.checks().stream()
                                    .anyMatch(check -> check.name().equals(entry.name()) && !check.noInherit())));
        } else if (entry.kind() == 'n') {
            String column = table.columns().get(entry.columns().getFirst()).name();
            rows.set(
                    "conislocal",
                    local,
                    RelationViews.countParents(catalog, table, parent -> parent.sharedNotNull(column) != null),
                    table.lineage().unsharedNotNulls().contains(entry.oid()));
        } else {
            int origin = entry.parentOid();
            if (entry.source() instanceof Index && ConstraintEntry.isPlainIndex(catalog, origin)) {
                origin = 0;
            }
            if (origin != 0) {
                rows.set("conparentid", origin).set("conislocal", false, 1);
            }
            if (origin != 0 || (table.partitionKey() != null && entry.kind() == 'f')) {
                rows.set("connoinherit", false);
            }
        }
    }

    private static @Nullable ArrayValue columnNumbers(List<Integer> positions) {
        return ViewRows.array(Types.INT2, ViewRows.numbers(positions));
    }

    private static char letter(ForeignKey.Action action) {
        return switch (action) {
            case NO_ACTION -> 'a';
            case RESTRICT -> 'r';
            case CASCADE -> 'c';
            case SET_NULL -> 'n';
            case SET_DEFAULT -> 'd';
        };
    }

    @SystemView("pg_trigger(oid oid, tgrelid oid, tgparentid oid, tgname name, tgfoid oid, tgtype int2,"
            + " tgenabled char, tgisinternal bool, tgconstrrelid oid, tgconstrindid oid, tgconstraint oid,"
            + " tgdeferrable bool, tginitdeferred bool, tgnargs int2, tgattr int2vector, tgargs bytea,"
            + " tgqual pg_node_tree, tgoldtable name, tgnewtable name) #2620")
    public static RowSource triggers(Context context) {
        return ViewRows.cached(context, "pg_trigger", rows -> {
            ConstraintEntry.all(context).values().forEach(entry -> InternalTriggers.add(rows, entry));
            TriggerEntry.all(context).values().forEach(entry -> addTrigger(rows, entry.relation(), entry.trigger()));
        });
    }

    private static void addTrigger(ViewRows rows, Tabular relation, Trigger trigger) {
        StringBuilder arguments = new StringBuilder();
        trigger.arguments().forEach(argument -> arguments.append(argument).append('\0'));
        rows.add(
                        trigger.oid(),
                        relation.oid(),
                        relation instanceof Table table ? PartitionViews.originOf(table, trigger.oid()) : 0,
                        trigger.name(),
                        trigger.routineOid(),
                        typeBits(trigger))
                .set("tgenabled", trigger.firing().name().charAt(0))
                .set("tgconstrrelid", trigger.fromTableOid())
                .set("tgconstraint", trigger.constraint() ? trigger.oid() : 0)
                .set("tgdeferrable", trigger.deferral().isDeferrable())
                .set("tginitdeferred", trigger.deferral() == Deferral.DEFERRED)
                .set("tgnargs", trigger.arguments().size())
                .set("tgattr", ViewRows.vector(Types.INT2, ViewRows.numbers(trigger.updateColumns())))
                .set("tgargs", arguments.toString())
                .set("tgqual", trigger.when() == null ? null : NodeTrees.of(NodeTrees.Kind.WHEN, trigger.oid()))
                .set("tgoldtable", trigger.oldTable())
                .set("tgnewtable", trigger.newTable());
    }

    private static int typeBits(Trigger trigger) {
        int bits = switch (trigger.timing()) {
            case BEFORE -> BEFORE;
            case AFTER -> 0;
            case INSTEAD_OF -> INSTEAD_OF;
        };
        for (Trigger.Event event : trigger.events()) {
            bits |= switch (event) {
                case INSERT -> INSERT;
                case DELETE -> DELETE;
                case UPDATE -> UPDATE;
                case TRUNCATE -> TRUNCATE;
            };
        }
        return trigger.forEachRow() ? bits | FOR_EACH_ROW : bits;
    }
}
